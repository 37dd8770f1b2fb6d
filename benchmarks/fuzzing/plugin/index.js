// JavaScript handlers, each with one planted bug. With `config.fixed`, each is its corrected twin.

const TEXT = { type: "string" };
const NUMBER = { type: "number" };
const INTEGER = { type: "integer" };
const SITE = "https://api.example.com";
/** @type {Record<string, number>} */
const METRES = { km: 1000, mile: 1609 };

/** @param {any} value @param {"string" | "number"} type @returns {any} */
function checked(value, type) {
  const actual = typeof value;
  if (actual !== type) throw new TypeError(`Expected a ${type}, got ${value}`);
  return value;
}

/**
 * @param {any} api
 * @param {boolean} fixed
 * @returns {[string, string, object, string[], (args: any) => unknown][]}
 *   Each tool's name, expected kind of finding, properties, required names and handler.
 */
const tools = (api, fixed) => [
  [
    "unchecked_method",
    "crash",
    { city: TEXT },
    ["city"],
    ({ city }) => (fixed ? checked(city, "string") : city).trim(),
  ],
  [
    "list_as_text",
    "crash",
    { tags: { type: "array", items: TEXT } },
    ["tags"],
    ({ tags }) => {
      if (fixed ? !Array.isArray(tags) : !tags?.length) return { error: "tags must be a list" };
      return tags.filter((/** @type {unknown} */ tag) => typeof tag === "string").join(" ");
    },
  ],
  [
    "quoted_number",
    "crash",
    { price: NUMBER },
    ["price"],
    ({ price }) => {
      if (!Number.isFinite(Number(price)) || price === null) throw new Error("Not a price");
      return (fixed ? Number(price) : price).toFixed(2);
    },
  ],
  [
    "negative_count",
    "crash",
    { stars: INTEGER },
    ["stars"],
    ({ stars }) => {
      if (checked(stars, "number") > 5 || (fixed && stars < 0)) throw new RangeError("0 to 5");
      return "★".repeat(stars);
    },
  ],
  [
    "invalid_date",
    "crash",
    { due: { type: "string", description: "When it is due." } },
    ["due"],
    ({ due }) => {
      const date = new Date(checked(due, "string"));
      return fixed && Number.isNaN(date.getTime()) ? "无法识别的日期" : date.toISOString();
    },
  ],
  [
    "undefined_in_url",
    "leak",
    { city: TEXT, lang: TEXT },
    ["city"],
    async ({ city, lang }) => {
      const query = new URLSearchParams({
        city: checked(city, "string"),
        lang: fixed ? checked(lang ?? "en", "string") : lang,
      });
      const reply = await (await api.network.fetch(`${SITE}/weather?${query}`)).json();
      return `${reply.current.celsius} °C`;
    },
  ],
  [
    "nan_as_null",
    "leak",
    { distance: NUMBER, unit: { type: "string", enum: Object.keys(METRES) } },
    ["distance", "unit"],
    ({ distance, unit }) => {
      if (fixed && !Object.keys(METRES).includes(unit)) return { ok: false, unit: String(unit) };
      return { metres: checked(distance, "number") * METRES[unit] };
    },
  ],
  [
    "nan_in_body",
    "leak",
    { sku: TEXT, quantity: INTEGER },
    ["sku"],
    async ({ sku, quantity }) => {
      const count = Number.parseInt(fixed ? checked(quantity ?? 1, "number") : quantity, 10);
      const body = JSON.stringify({ sku: checked(sku, "string"), count });
      return (await fetch(`${SITE}/orders`, { method: "POST", body })).ok;
    },
  ],
  [
    "object_as_text",
    "leak",
    { note: TEXT },
    ["note"],
    ({ note }) => {
      if (!note) throw new Error("note is required");
      return `Saved: ${fixed ? checked(note, "string") : note}`;
    },
  ],
  [
    "missing_await",
    "leak",
    { id: TEXT },
    ["id"],
    async ({ id }) => {
      const name = Promise.resolve(`User ${checked(id, "string")}`);
      return { name: fixed ? await name : name };
    },
  ],
  [
    "big_integer",
    "unserialisable",
    { bits: INTEGER },
    ["bits"],
    ({ bits }) => {
      if (!Number.isInteger(bits) || bits < 0 || bits > 256) return "Error: 0 to 256 bits";
      const values = 2n ** BigInt(bits);
      return { values: fixed ? String(values) : bits < 53 ? Number(values) : values };
    },
  ],
  [
    "never_settles",
    "hang",
    { key: TEXT },
    ["key"],
    ({ key }) =>
      new Promise((resolve, reject) => {
        if (typeof key === "string") setTimeout(() => resolve(key.length), 500);
        else if (fixed) reject(new Error("key must be text"));
      }),
  ],
  [
    "endless_loop",
    "hang",
    { text: TEXT, word: TEXT },
    ["text", "word"],
    ({ text, word }) => {
      if (checked(word, "string") === "" && fixed) throw new Error("word is empty");
      let count = 0;
      for (let at = checked(text, "string").indexOf(word); at >= 0; count++) {
        at = text.indexOf(word, at + word.length);
      }
      return count;
    },
  ],
  [
    "poisoned_storage",
    "crash",
    { title: TEXT },
    ["title"],
    ({ title }) => {
      /** @type {string[]} */
      const earlier = api.db.get("titles") ?? [];
      const letters = earlier.reduce((sum, each) => sum + each.length, 0);
      api.db.put("titles", [...earlier.slice(-9), fixed ? checked(title, "string") : title]);
      return { saved: true, hadText: letters > 0 };
    },
  ],
];

export default {
  props: ["api", "config"],

  /** @param {{api: any, config: {fixed: boolean}}} props */
  setup({ api, config }) {
    const all = tools(api, config.fixed);
    for (const [name, kind, properties, required, handler] of all) {
      const parameters = { type: "object", properties, required };
      const definition = { name, description: `Planted: ${kind}.`, parameters };
      api.registerTool(definition, (/** @type {any} */ context) => handler(context.arguments));
    }
    const listed = all.map(([name, kind, properties, required]) => [
      name,
      { kind, parameters: { type: "object", properties, required } },
    ]);
    Object.assign(window, { planted: Object.fromEntries(listed) });
    return () => null;
  },
};
