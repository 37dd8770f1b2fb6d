// The shape of ToolZen's `api` object. What each call does is decided in Python.

/** @import { Bridge } from "./bridge.js" */

/**
 * @typedef {object} ApiShape
 * @property {Record<string, "sync" | "async">} calls By dotted path, such as "db.get".
 * @property {Record<string, unknown>} values Properties that are not functions.
 * @property {string[]} missing Methods that this client is too old to have.
 */

// What Vue, promises and JSON look for on any object. A stub there would mislead them.
const PROBED = /^(_|then$|toJSON$)/;

/**
 * @param {Bridge} bridge
 * @param {ApiShape} shape
 * @param {Record<string, unknown>} own Methods that the page implements, by dotted path.
 * @param {(event: string) => unknown} subscriber Makes the `on…` method for an event.
 * @returns {any}
 */
export function createApi(bridge, shape, own, subscriber) {
  /** @param {string} path @returns {(...args: unknown[]) => any} */
  const hostCall =
    (path) =>
    (...args) =>
      bridge.ask("host", path, args);

  /**
   * Any name that is not there becomes a call that says it is not simulated.
   * @param {any} target
   * @param {string} prefix
   * @returns {any}
   */
  const withStubs = (target, prefix) =>
    new Proxy(target, {
      get(object, key) {
        if (typeof key === "symbol" || key in object || PROBED.test(key)) return object[key];
        const path = prefix + key;
        if (shape.missing.includes(path)) return undefined;
        return /^on[A-Z]/.test(key) ? subscriber(path) : withStubs(hostCall(path), `${path}.`);
      },
    });

  /** @type {Record<string, unknown>} */
  const members = { ...shape.values };
  for (const [path, timing] of Object.entries(shape.calls)) {
    const call = hostCall(path);
    members[path] =
      timing === "sync" ? call : async (/** @type {any[]} */ ...args) => call(...args);
  }

  /** @type {Record<string, any>} */
  const api = {};
  for (const [path, member] of Object.entries({ ...own, ...members })) {
    if (shape.missing.includes(path)) continue;
    const [name, inner] = path.split(".");
    if (inner) {
      api[name] ??= withStubs({}, `${name}.`);
      api[name][inner] = member;
    } else {
      api[name] = member;
    }
  }
  return withStubs(api, "");
}
