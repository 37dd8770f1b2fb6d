// The plugin's frame, with the title and toasts that its host would draw.

import { $, element, setText } from "./dom.js";

/** @import { Row } from "./timeline.js" */

const PLATFORMS = { toolzen: "ToolZen plugin", pluginx: "PluginX script" };
const TOAST_MS = 3000;

let loadedVersion = "";
/** Null until the first state, whose toasts are old news. @type {Set<string> | null} */
let toasted = null;

/**
 * @param {string} run
 * @param {{name: string, platform: "toolzen" | "pluginx", url: string, saves: number, hasExited: boolean}} plugin
 * @param {Row[]} rows
 */
export function drawStage(run, plugin, rows) {
  $("#stage").hidden = false;
  setText($("#plugin-name"), plugin.name);
  setText($("#plugin-status"), PLATFORMS[plugin.platform] + (plugin.hasExited ? ", exited" : ""));
  document.title = `${plugin.name} · fakegateway`;
  if (loadedVersion !== `${run}:${plugin.saves}`) {
    loadedVersion = `${run}:${plugin.saves}`;
    $("#plugin").dataset.url = plugin.url;
    reloadPlugin();
  }
  const toasts = rows.filter((row) => row.kind === "toast");
  for (const row of toasts) if (toasted && !toasted.has(run + row.id)) toast(row.lines[0].text);
  toasted = new Set(toasts.map((row) => run + row.id));
}

/** The plugin exits first, as it would on its host. */
export function reloadPlugin() {
  const frame = $("#plugin");
  frame.contentDocument?.defaultView.fakegateway?.exit();
  frame.contentWindow.location.replace(frame.dataset.url);
}

/** @param {string} text */
function toast(text) {
  const shown = $("#toasts").appendChild(element("p", {}, text));
  setTimeout(() => shown.remove(), TOAST_MS);
}
