// Draws the rows that dev/timeline.py makes.

import { $, ask, element, OWN, redraw, setText } from "./dom.js";

/**
 * @typedef {{label: string, text: string, isCode: boolean}} Line
 * @typedef {{text: string, tone: string}} Badge
 * @typedef {{id: string, kind: string, group: string, tone: string, lines: Line[],
 *   title?: string, subtitle?: string, badges?: Badge[], request?: number, isHeld?: boolean}} Row
 */

const NEAR_THE_END = 40;

/** @type {Map<string, HTMLElement>} */
let items = new Map();

/** @param {string} run @param {Row[]} rows @param {number} hidden @param {(request: number) => void} release */
export function drawTimeline(run, rows, hidden, release) {
  const [scroller, list] = [$("#scroller"), $("#rows")];
  const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  const heightBefore = scroller.scrollHeight;
  const before = items;
  items = new Map();
  for (const row of rows) {
    const item = before.get(run + row.id) ?? list.appendChild(newItem(row));
    items.set(run + row.id, item);
    item.dataset.tone = row.tone;
    if (row.title) redraw(item.children[0], { ...row, lines: [] }, () => heading(row, release));
    redraw(item.children[1], row.lines, (lines) => lines.flatMap(line));
  }
  for (const [key, item] of before) if (!items.has(key)) item.remove();

  $("#empty-timeline").hidden = rows.length > 0;
  $("#hidden").hidden = !hidden;
  setText($("#hidden"), `${hidden} earlier entries are not shown.`);
  setText($("#problem-count"), String(rows.filter((row) => row.tone === "bad").length || ""));
  // Follow the newest entry, unless the reader has scrolled away from it.
  if (below < NEAR_THE_END && scroller.scrollHeight !== heightBefore) {
    scroller.scrollTop = scroller.scrollHeight;
  }
}

/** @param {Row} row @returns {HTMLElement} */
function newItem(row) {
  const item = element("li", {}, element("header"), element("dl"));
  Object.assign(item.dataset, { kind: row.kind, group: row.group });
  if (row.request) item.append(requestBody(row.request));
  return item;
}

/** Fetched when opened, since a history can be long. @param {number} number */
function requestBody(number) {
  const body = element("pre", { tabIndex: 0 });
  const details = element("details", {}, element("summary", {}, "Request body"), body);
  const fill = async () => {
    const sent = await ask(`${OWN}/request/${number}`).catch(String);
    body.textContent = JSON.stringify(sent, null, 2);
  };
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** @param {Row} row @param {(request: number) => void} release */
function heading({ title = "", subtitle = "", badges = [], isHeld, request = 0 }, release) {
  return [
    element("h3", {}, title),
    element("span", { className: "muted" }, subtitle),
    ...badges.map(({ text, tone }) => element("span", { className: `badge ${tone}` }, text)),
    ...(isHeld ? [element("button", { onclick: () => release(request) }, "Release")] : []),
  ];
}

/** @param {Line} line */
function line({ label, text, isCode }) {
  // Without a language, a browser may draw Chinese in Japanese letterforms.
  const lang = /\p{sc=Han}/u.test(text) && !/[\p{sc=Hira}\p{sc=Kana}]/u.test(text) ? "zh" : "en";
  return [element("dt", {}, label), element("dd", { className: isCode ? "code" : "", lang }, text)];
}
