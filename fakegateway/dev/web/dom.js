// The panel's only ways to write to the page and to ask the server. Text never becomes HTML.

export const OWN = "/__fakegateway__";

/** @param {string} selector @returns {any} */
export const $ = (selector) => document.querySelector(selector);

/**
 * @param {string} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {any}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, so that a selection survives. @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Redraw a node's children only when their data has changed.
 * @template T
 * @param {Element} node
 * @param {T} data
 * @param {(data: T) => (Node | string)[]} draw
 */
export function redraw(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(node) !== key) node.replaceChildren(...draw(data));
  drawn.set(node, key);
}

/** @param {string} path @param {RequestInit} [init] @returns {Promise<any>} */
export async function ask(path, init) {
  const response = await fetch(path, init);
  const data = await response.json();
  if (!response.ok) throw new Error(data.error.message);
  return data;
}

/** @param {string} path @param {unknown} data */
export const post = (path, data = {}) => ask(path, { method: "POST", body: JSON.stringify(data) });
