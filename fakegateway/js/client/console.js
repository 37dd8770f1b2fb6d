// Sends what a plugin logs to the transcript, as one line of text each time.

import { describeError } from "./bridge.js";

/** @import { Bridge } from "./bridge.js" */

const LEVELS = /** @type {const} */ (["log", "info", "warn", "error", "debug", "table", "dir"]);

/** What JSON would lose, in a form that it keeps. @param {any} value */
function kept(value) {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Element) return `<${value.localName}>`;
  const isLost =
    typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return isLost ? String(value) : value;
}

/** @param {unknown} given @returns {string} */
function printed(given) {
  try {
    const value = kept(given);
    if (typeof value !== "object") return String(value);
    return JSON.stringify(value, (_key, inner) => kept(inner));
  } catch {
    return describeError(given).message;
  }
}

/** @param {Bridge} bridge */
export function recordConsole(bridge) {
  for (const level of LEVELS) {
    const native = console[level];
    console[level] = (/** @type {any[]} */ ...values) => {
      bridge.ask("console", values.map(printed).join(" "), level);
      native(...values);
    };
  }
}
