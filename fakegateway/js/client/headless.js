// A plugin in Node, with the commands that a Python test can give it.

import { actions, evaluate } from "./actions.js";
import { boot } from "./boot.js";
import { probe } from "./probe.js";

export { describeError } from "./bridge.js";

/** @param {import("./bridge.js").Platform} platform */
export function start(platform) {
  const { bridge, toolzen, load, exit } = boot(platform);
  // No person is here to answer a dialog, so the test has to.
  for (const dialog of ["confirm", "prompt"]) {
    Object.assign(window, { [dialog]: (text = "") => bridge.ask("host", dialog, [text]) });
  }
  window.alert = (text) => bridge.ask("toast", String(text));

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const commands = {
    ...actions,
    exit,
    evaluate: (source) => evaluate(source, toolzen?.api),
    callTool: (name, rawArguments) => toolzen?.callTool(name, rawArguments),
    probe: (name, raw) => probe(async (wrap) => toolzen?.callTool(name, raw, wrap)),
    handlerSource: (id) => String(toolzen?.handlers[id]),
    enter: (props) => toolzen?.enter(props),
  };
  /** @param {string} name @param {string} args JSON, so that the values are this page's own. */
  const run = (name, args) => commands[name](...JSON.parse(args));
  return { bridge, load, run };
}
