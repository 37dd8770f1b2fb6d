/** @type {Record<string, {celsius: number, sky: string}>} */
const STATIONS = {
  oslo: { celsius: 4, sky: "rain" },
  lima: { celsius: 22, sky: "cloud" },
  北京: { celsius: -3, sky: "sun" },
};
const UNITS = ["celsius", "fahrenheit"];

export const definition = {
  name: "get_weather",
  description: "The weather in a city now. Call it whenever the user asks about the weather.",
  parameters: {
    type: "object",
    properties: {
      city: { type: "string", description: "The city's name, such as Oslo or 北京." },
      unit: { type: "string", enum: UNITS },
    },
    required: ["city"],
  },
};

/**
 * The host does not check the model's arguments, so the handler must.
 * @param {{city?: unknown, unit?: unknown}} args
 * @param {string} defaultUnit
 */
export function getWeather(args, defaultUnit) {
  const unit = args.unit ?? defaultUnit;
  if (typeof args.city !== "string") throw new Error("city must be a string");
  if (typeof unit !== "string" || !UNITS.includes(unit)) {
    throw new Error("unit must be celsius or fahrenheit");
  }
  const key = args.city.trim().toLowerCase();
  const { celsius, sky } = Object.hasOwn(STATIONS, key)
    ? STATIONS[key]
    : { celsius: 15, sky: "sun" };
  const temperature = unit === "celsius" ? celsius : Math.round(celsius * 1.8 + 32);
  return { city: args.city.slice(0, 100), temperature, unit, sky };
}
