// ToolZen's `ai` and `registerTool`: runs the plugin's functions when the Python loop asks.

import { describeError } from "./bridge.js";

/** @import { Bridge, Operation, Step } from "./bridge.js" */
/** @typedef {(context: {arguments: object}) => unknown} Handler */
/** @typedef {(handler: Handler) => Handler} Wrapper */

/** JavaScript's own conversion, which only JavaScript can do. @param {unknown} value */
export function resultText(value) {
  if (value === undefined || value === null) return "";
  if (typeof value === "string" || typeof value === "number") return String(value);
  const text = JSON.stringify(value);
  if (text === undefined) throw new TypeError(`A ${typeof value} cannot be serialised as JSON`);
  return text;
}

/** @param {Bridge} bridge */
export function createAi(bridge) {
  /** @type {Handler[]} */
  const handlers = [];

  /** @param {Operation} operation @param {Step & {kind: "tool"}} step @param {Wrapper} wrap */
  async function runHandler(operation, step, wrap) {
    const handler = wrap(handlers[step.handler]);
    try {
      const value = await handler({ arguments: JSON.parse(step.rawArguments ?? "{}") });
      bridge.ask("succeed", operation.id, resultText(value));
    } catch (thrown) {
      bridge.ask("fail", operation.id, describeError(thrown));
    }
  }

  /**
   * @param {Operation} operation
   * @param {(chunk: {delta: string}) => void} [onChunk]
   * @param {Wrapper} [wrap]
   */
  async function play(operation, onChunk, wrap = (handler) => handler) {
    for (;;) {
      const step = await operation.pull(async (step) => {
        if (step.kind === "chunk") bridge.guard(() => onChunk?.({ delta: step.delta }));
        if (step.kind === "tool") {
          await operation.unlessAborted(() => runHandler(operation, step, wrap));
        }
        return step;
      });
      if (step.kind === "end") return step.value;
    }
  }

  return {
    /** @param {unknown} options @param {(chunk: {delta: string}) => void} [onChunk] */
    ai(options, onChunk) {
      try {
        const operation = bridge.start("ai", options, typeof onChunk === "function");
        return Object.assign(play(operation, onChunk), { abort: () => operation.abort() });
      } catch (unsendable) {
        return Object.assign(Promise.reject(unsendable), { abort() {} });
      }
    },

    /** @param {unknown} definition @param {Handler} handler @returns {boolean} */
    registerTool(definition, handler) {
      const id = typeof handler === "function" ? handlers.push(handler) - 1 : null;
      try {
        return bridge.ask("registerTool", definition, id);
      } catch {
        return bridge.ask("registerTool", null, id);
      }
    },

    /** @param {string} name @param {string} rawArguments @param {Wrapper} [wrap] */
    callTool: (name, rawArguments, wrap) =>
      play(bridge.start("callTool", name, rawArguments), undefined, wrap),

    handlers,
  };
}
