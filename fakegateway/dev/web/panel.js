// The panel: polls the gateway's state, draws it, and sends the controls' changes.

import { $, ask, element, OWN, post, redraw, setText } from "./dom.js";
import { drawStage, reloadPlugin } from "./stage.js";
import { drawTimeline } from "./timeline.js";

/** @typedef {{name: string, group: string, summary?: string, reach?: string}} Choice */

const POLL_MS = 150;
const RETRY_MS = 1000;
const AI_LEVEL = 8;
const DAY_SECONDS = 86_400;
const LOST =
  "The server is not answering. If it has stopped, start it again: this page will carry on.";

/** @type {any} */
let state = null;
let latestPoll = 0;

async function refresh() {
  const poll = ++latestPoll;
  const fresh = await ask(`${OWN}/state`);
  if (fresh.run !== state?.run) await drawChoices(Boolean(fresh.plugin));
  if (poll !== latestPoll) return;
  state = fresh;
  drawProblems(state.problems);
  drawAccount();
  if (state.plugin) drawStage(state.run, state.plugin, state.rows);
  drawTimeline(state.run, state.rows, state.hidden, (request) =>
    act(() => post("/control/release", { request })),
  );
}

async function keepFresh() {
  try {
    if (!document.hidden || !state) await refresh();
    setTimeout(keepFresh, POLL_MS);
  } catch (error) {
    drawProblems([`${LOST}\n${error}`]);
    setTimeout(keepFresh, RETRY_MS);
  }
}

/** @param {string[]} problems */
function drawProblems(problems) {
  redraw($("#problems"), problems, () => problems.map((text) => element("pre", {}, text)));
}

/** @param {boolean} hasPlugin A plugin never sees the bytes, so faults in them are left out. */
async function drawChoices(hasPlugin) {
  /** @type {{scenarios: Choice[], faults: Choice[]}} */
  const { scenarios, faults } = await ask(`${OWN}/choices`);
  const usable = faults.filter((fault) => !hasPlugin || fault.reach !== "http-stream");
  const sent = element("option", { value: "", disabled: true, hidden: true }, "(uploaded)");
  redraw($("#scenario"), scenarios, () => [sent, ...options(scenarios)]);
  redraw($("#fault"), usable, () => [
    element("option", { value: "" }, "no fault"),
    ...options(usable),
  ]);
}

/** @param {Choice[]} choices @returns {Node[]} */
function options(choices) {
  return [...new Set(choices.map((choice) => choice.group))].flatMap((label) => {
    const members = choices
      .filter((choice) => choice.group === label)
      .map(({ name, summary = "" }) => element("option", { value: name, title: summary }, name));
    return label ? [element("optgroup", { label }, ...members)] : members;
  });
}

function drawAccount() {
  const { toolzen, pluginx, plugin } = state;
  document.body.dataset.platform = plugin?.platform ?? "both";
  choose($("#scenario"), state.scenario ?? "");
  choose($("#fault"), state.nextFault ?? "");
  setText($("#fault-hint"), state.faultHint);
  $("#fault-hint").title = state.faultHint;
  $("#fault").classList.toggle("armed", Boolean(state.nextFault));
  setText(
    $("#quota"),
    toolzen.unlimited ? "unlimited" : `${state.remaining} of ${toolzen.daily_limit}`,
  );
  $("#quota").classList.toggle("spent", !toolzen.unlimited && state.remaining === 0);
  setText($("#wallet"), `${pluginx.balance_points} points`);
  $("#wallet").classList.toggle("spent", pluginx.balance_points <= 0);
  const { spent_points, budget_points = null } = plugin?.budget ?? {};
  $("#budget-figure").hidden = budget_points === null;
  setText($("#budget"), `${spent_points} of ${budget_points}`);
  setText($("#clock"), state.clock);
  $("#clock").title = toolzen.timezone;
  $("#tools-figure").hidden = plugin?.platform !== "toolzen";
  redraw($("#tools"), plugin?.tools ?? [], drawTools);
  $("#url-figure").hidden = Boolean(plugin);
  setText($("#login"), isLoggedIn() ? "Log out" : "Log in");
  $("#old").ariaPressed = String(toolzen.api_level < AI_LEVEL);
  // Not `disabled`, which would throw the keyboard's focus away.
  $("#release").ariaDisabled = String(!state.held.length);
}

/** @param {{name: string, description?: string}[]} tools */
function drawTools(tools) {
  const chips = tools.map(({ name, description = "" }) =>
    element("code", { title: description }, name),
  );
  return chips.length ? chips : [element("span", { className: "muted" }, "none")];
}

/** Only when the server's choice changes, so that an open list is left alone. @param {any} select @param {string} value */
function choose(select, value) {
  if (select.dataset.chosen !== value) select.value = select.dataset.chosen = value;
}

const platforms = () => (state.plugin ? [state.plugin.platform] : ["toolzen", "pluginx"]);
const isLoggedIn = () => platforms().every((platform) => state[platform].logged_in);
/** @param {object} changes */
const changeAccount = (changes) => post("/control/account", changes);

/** @param {string} text @param {string} [tone] */
function notify(text, tone = "plain") {
  Object.assign($("#notice"), { hidden: !text, className: tone });
  setText($("#notice p"), text);
}

/** @param {() => unknown} action */
async function act(action) {
  try {
    notify("");
    await action();
    await refresh();
  } catch (/** @type {any} */ error) {
    notify(error.message, "bad");
  }
}

async function save() {
  const { name, text, steps } = await ask(`${OWN}/replay`);
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  notify([`Downloaded ${name}.`, ...steps].join("\n"));
}

async function openFile() {
  const [body] = $("#file").files;
  $("#file").value = "";
  const headers = {
    "content-type": body.name.endsWith(".json") ? "application/json" : "text/yaml",
  };
  await ask("/control/scenario", { method: "POST", headers, body }).catch((error) => {
    // The server does not know the file's name.
    throw new Error(error.message.replace(/^scenario:/gm, () => `${body.name}:`));
  });
}

/** @param {HTMLSelectElement} select Its id is also the name of its route. */
function sendChoice(select) {
  // The server may be back at its old choice by the next poll, as when a fault lands at once.
  return post(`${OWN}/${select.id}`, select.value).finally(() => delete select.dataset.chosen);
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = $("#plugin").dataset.theme = isDark ? "dark" : "light";
  $("#dark").ariaPressed = String(isDark);
}

/** @type {Record<string, () => unknown>} */
const CLICKS = {
  "#open": () => $("#file").click(),
  "#restart": () => post("/control/reset"),
  "#dark": () => setTheme($("#dark").ariaPressed !== "true"),
  "#save": save,
  "#reload": reloadPlugin,
  "#spend": () => changeAccount({ toolzen: { unlimited: false, used: state.toolzen.daily_limit } }),
  "#empty": () => changeAccount({ pluginx: { balance_points: 0 } }),
  "#next-day": () => post("/control/clock", { advance_seconds: DAY_SECONDS }),
  "#login": () =>
    changeAccount(
      Object.fromEntries(platforms().map((name) => [name, { logged_in: !isLoggedIn() }])),
    ),
  "#old": async () => {
    const isOld = state.toolzen.api_level < AI_LEVEL;
    await changeAccount({ toolzen: { api_level: isOld ? AI_LEVEL : AI_LEVEL - 1 } });
    if (state.plugin) reloadPlugin();
  },
  "#release": () => post("/control/release"),
  "#notice button": () => notify(""),
};

for (const [selector, action] of Object.entries(CLICKS)) {
  $(selector).addEventListener("click", () => $(selector).ariaDisabled !== "true" && act(action));
}
for (const select of [$("#scenario"), $("#fault")]) {
  select.addEventListener("change", () => act(() => sendChoice(select)));
}
// An arrow key on a closed list chooses at once, which here would throw the timeline away.
$("#scenario").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  $("#scenario").showPicker();
});
$("#file").addEventListener("change", () => act(openFile));
setText($("#base-url"), `${location.origin}/v1`);
setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
keepFresh();
