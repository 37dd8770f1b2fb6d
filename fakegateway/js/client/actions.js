// What a test does to a page, as a person would.

/** @type {Record<string, string>} */
const MODIFIERS = {
  Control: "ctrlKey",
  Ctrl: "ctrlKey",
  Shift: "shiftKey",
  Alt: "altKey",
  Meta: "metaKey",
  Cmd: "metaKey",
};
/** @type {Record<string, number>} */
const KEY_CODES = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  " ": 32,
  ArrowUp: 38,
  ArrowDown: 40,
};
const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/** A problem with what the test asked for, so it has no stack worth showing. @param {string} message */
const refusal = (message) => ({ message });

/** @param {string} selector @returns {any} */
function find(selector) {
  const element = document.querySelector(selector);
  if (element) return element;
  const page = document.body.innerHTML;
  const shown = page.length > 2000 ? `${page.slice(0, 2000)}...` : page;
  throw refusal(`Nothing matches ${JSON.stringify(selector)}. The page is:\n${shown}`);
}

/** @param {any} element */
const isDisabled = (element) =>
  Boolean(element.closest("button[disabled], fieldset[disabled]") || element.disabled);

/** By `v-show` or the attribute. Style sheets are not consulted. @param {any} element @returns {boolean} */
const isHidden = (element) =>
  element !== null &&
  (element.hidden || element.style?.display === "none" || isHidden(element.parentElement));

/** @param {string} selector */
function focusOn(selector) {
  const element = find(selector);
  if (isDisabled(element)) {
    throw refusal(`${JSON.stringify(selector)} is disabled. To assert that, use is_disabled().`);
  }
  if (isHidden(element)) throw refusal(`${JSON.stringify(selector)} is hidden.`);
  element.focus();
  return element;
}

/** @param {Element} element @param {string[]} types */
function fire(element, ...types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {any} element @param {string} text */
function type(element, text) {
  const typed = element.maxLength > 0 ? text.slice(0, element.maxLength) : text;
  element[element.matches("input, textarea") ? "value" : "textContent"] = typed;
  element.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText" }));
}

/** What a browser does with a key that the plugin did not prevent. @param {any} element @param {string} key */
function defaultAction(element, key) {
  if (element.matches("button, a[href], [type=checkbox]") && (key === "Enter" || key === " ")) {
    element.click();
  } else if (element.matches("input") && key === "Enter") {
    const submitter = element.form?.querySelector("button:not([type]), [type=submit]");
    if (submitter) submitter.click();
    else element.form?.requestSubmit();
  } else if (element.matches("input, textarea") && !element.readOnly) {
    if (key === "Backspace") type(element, [...element.value].slice(0, -1).join(""));
    else if (key === "Enter") type(element, `${element.value}\n`);
    else if ([...key].length === 1) type(element, element.value + key);
  }
}

export const actions = {
  /** @param {string} selector @param {string} text */
  fill(selector, text) {
    const element = focusOn(selector);
    const isField = element.matches("input, textarea, [contenteditable]");
    if (!isField || element.readOnly || element.matches("[type=checkbox], [type=radio]")) {
      throw refusal(`${JSON.stringify(selector)} is a <${element.localName}> that takes no text.`);
    }
    type(element, text);
    fire(element, "change");
  },

  /** @param {string} selector */
  click(selector) {
    const element = focusOn(selector);
    for (const name of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
      element.dispatchEvent(new PointerEvent(name, BUBBLING));
    }
    const proceeds = element.dispatchEvent(new PointerEvent("click", BUBBLING));
    // happy-dom submits a form only when the button itself is the target.
    const around = element.parentElement?.closest("button");
    if (proceeds && around?.type === "submit") around.form?.requestSubmit(around);
  },

  /** @param {string} selector @param {string} chord Such as "Enter" or "Control+Enter". */
  press(selector, chord) {
    const held = chord.split(/\+(?=.)/);
    const key = String(held.pop()).replace(/^Space$/, " ");
    const unknown = held.find((name) => !MODIFIERS[name]);
    if (unknown) throw refusal(`${unknown} is not a modifier. Use Control, Shift, Alt or Meta.`);
    const modifiers = Object.fromEntries(held.map((name) => [MODIFIERS[name], true]));
    const init = { ...BUBBLING, ...modifiers, key, code: key, keyCode: KEY_CODES[key] ?? 0 };
    const element = focusOn(selector);
    const proceeds = ["keydown", "keypress"].every((name) =>
      element.dispatchEvent(new KeyboardEvent(name, init)),
    );
    if (proceeds && held.every((name) => name === "Shift")) defaultAction(element, key);
    element.dispatchEvent(new KeyboardEvent("keyup", init));
  },

  /** @param {string} selector @param {string} choice An option's value or label. */
  select(selector, choice) {
    const element = focusOn(selector);
    /** @type {HTMLOptionElement[]} */
    const options = [...element.querySelectorAll("option")];
    const chosen =
      options.find((option) => option.value === choice) ??
      options.find((option) => option.text.trim() === choice);
    if (!chosen) {
      const values = JSON.stringify(options.map((option) => option.value));
      throw refusal(`${JSON.stringify(selector)} has no option ${choice}. It has ${values}.`);
    }
    if (chosen.disabled) throw refusal(`The option ${choice} is disabled.`);
    element.selectedIndex = options.indexOf(chosen);
    fire(element, "input", "change");
  },

  /** @param {string} selector @returns {string} */
  text(selector) {
    const element = find(selector);
    return element.matches("input, textarea, select") ? element.value : element.textContent.trim();
  },

  /** @param {string} selector */
  count: (selector) => document.querySelectorAll(selector).length,

  /** @param {string} selector */
  isDisabled: (selector) => isDisabled(find(selector)),
};

const AsyncFunction = Object.getPrototypeOf(async () => {}).constructor;

/** The first reading of the source that parses. @param {string} source @returns {Function} */
function compile(source) {
  const readings = [
    // An expression comes first, so that braces make an object.
    () => new AsyncFunction("api", `return (${source}\n)`),
    () => {
      // Parses the statements where neither `await` nor `return` is allowed, as in eval.
      new Function(`(class { static { ${source}\n} })`);
      return new Function("api", `return eval(${JSON.stringify(source)})`);
    },
    // With an `await` among them, the last statement has to be returned.
    ...[...source.replace(/[;\s]+$/, "").matchAll(/;/g)].reverse().map(({ index, input }) => () => {
      const [head, last] = [input.slice(0, index), input.slice(index + 1)];
      return new AsyncFunction("api", `${head}; return (${last}\n)`);
    }),
  ];
  for (const read of readings) {
    try {
      return read();
    } catch {}
  }
  return new AsyncFunction("api", source);
}

/**
 * Runs an expression or statements, with `api` in scope, and calls the result if it is a function.
 * @param {string} source
 * @param {unknown} api
 */
export async function evaluate(source, api) {
  const value = await compile(source)(api);
  return typeof value === "function" ? value() : value;
}
