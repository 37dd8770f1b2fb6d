// `fetch` that Python answers, so that no request leaves the machine.

/** @import { Bridge } from "./bridge.js" */

const NO_BODY = new Set([204, 205, 304]);

/** Bytes cross the bridge as one character each. @param {ArrayBuffer} buffer */
const toText = (buffer) =>
  Array.from(new Uint8Array(buffer), (b) => String.fromCharCode(b)).join("");
/** @param {string} text */
const toBytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

/**
 * @param {Bridge} bridge
 * @param {"fetch" | "network.fetch"} via
 * @param {typeof fetch} nativeFetch For data: and blob: URLs, which reach no network.
 * @returns {typeof fetch}
 */
export function createFetch(bridge, via, nativeFetch) {
  return async (input, init) => {
    const request = new Request(input, init);
    const url = new URL(request.url);
    if (url.protocol === "data:" || url.protocol === "blob:") return nativeFetch(request);
    const body = toText(await request.arrayBuffer());
    await new Promise((resolve) => bridge.platform.schedule(null, () => resolve(undefined)));
    if (request.signal.aborted) throw request.signal.reason;

    const headers = Object.fromEntries(request.headers);
    // The host's own fetch may send headers that a page may not, such as Cookie.
    if (via === "network.fetch")
      Object.assign(headers, Object.fromEntries(new Headers(init?.headers)));
    const ownFile = url.origin === location.origin ? url.pathname : null;
    const sent = { method: request.method, url: request.url, headers, body, ownFile };
    const reply = bridge.ask("fetch", via, sent);

    const response = new Response(NO_BODY.has(reply.status) ? null : toBytes(reply.body), reply);
    return Object.defineProperty(response, "url", { value: request.url });
  };
}

/** @param {Bridge} bridge @param {string[]} names Constructors that would open a real connection. */
export function refuseConnections(bridge, names) {
  for (const name of names) {
    const refused = class {
      constructor() {
        bridge.ask("host", name, []);
      }
    };
    Object.assign(window, { [name]: refused });
  }
}
