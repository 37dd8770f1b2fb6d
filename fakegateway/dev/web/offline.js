// The ways out of a real page that `fetch` and the Content-Security-Policy leave open or unexplained.

/** @import { Bridge } from "../../js/client/bridge.js" */

/** @param {string} url */
const isElsewhere = (url) => /^https?:/.test(url) && new URL(url).origin !== location.origin;

/** @param {Bridge} bridge @param {string} bridgeUrl */
export function keepOffline(bridge, bridgeUrl) {
  addEventListener("securitypolicyviolation", (event) => bridge.ask("blocked", event.blockedURI));

  // Following a link is recorded as `window.open` is.
  addEventListener("click", (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link && isElsewhere(link.href) && !event.defaultPrevented) {
      event.preventDefault();
      bridge.ask("open", link.href);
    }
  });
  Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
    if (isElsewhere(event.destination.url)) {
      event.preventDefault();
      bridge.ask("open", event.destination.url);
    }
  });

  // Python answers XMLHttpRequest as it answers fetch.
  window.XMLHttpRequest = class extends XMLHttpRequest {
    /** @param {string} method @param {string | URL} url @param {any[]} rest */
    open(method, url, ...rest) {
      const { href } = new URL(url, document.baseURI);
      const target = isElsewhere(href) ? `${bridgeUrl}/${encodeURIComponent(href)}` : url;
      super.open(method, target, .../** @type {[boolean]} */ (rest));
    }
  };
}
