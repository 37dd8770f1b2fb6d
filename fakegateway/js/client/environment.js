// What every plugin's page has, on either platform.

import { describeError } from "./bridge.js";
import { followClock, followSeed } from "./determinism.js";
import { createFetch, refuseConnections } from "./network.js";

/** @import { Bridge } from "./bridge.js" */

const CONSOLE_LEVELS = /** @type {const} */ (["log", "info", "warn", "error", "debug"]);

/** @param {unknown} value @returns {string} */
function printed(value) {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  try {
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  } catch {
    return describeError(value).message;
  }
}

/** @param {Bridge} bridge @param {number} seed */
export function prepareEnvironment(bridge, seed) {
  followClock(bridge.platform.now);
  followSeed(seed);
  const nativeFetch = window.fetch.bind(window);
  window.fetch = createFetch(bridge, "fetch", nativeFetch);
  refuseConnections(bridge, ["WebSocket", "EventSource"]);
  window.open = (url) => {
    bridge.ask("open", String(url ?? ""));
    return null;
  };
  for (const level of CONSOLE_LEVELS) {
    const native = console[level];
    console[level] = (...values) => {
      bridge.ask("console", values.map(printed).join(" "));
      native(...values);
    };
  }
  addEventListener("error", (event) => bridge.reportUncaught(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => bridge.reportUncaught(event.reason));
  return { hostFetch: createFetch(bridge, "network.fetch", nativeFetch) };
}
