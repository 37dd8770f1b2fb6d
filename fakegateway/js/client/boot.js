// Starts a plugin in the current page.

import { Bridge } from "./bridge.js";
import { prepareEnvironment } from "./environment.js";
import { createLFModel } from "./pluginx.js";
import { ToolZenPlugin } from "./toolzen.js";

/** @import { Platform } from "./bridge.js" */
/** @typedef {import("./toolzen.js").Spec | import("./pluginx.js").Spec} Spec */

/**
 * @typedef {object} Loader
 * @property {(entry: string) => Promise<{default?: unknown}>} importModule
 * @property {(entry: string) => Promise<() => Promise<unknown>>} compileScript
 *   A PluginX script is the body of an async function.
 */

/** @param {Platform} platform */
export function boot(platform) {
  const bridge = new Bridge(platform);
  /** @type {Spec} */
  const spec = bridge.ask("spec");
  const { hostFetch } = prepareEnvironment(bridge, spec.seed);
  const toolzen = spec.platform === "toolzen" ? new ToolZenPlugin(bridge, spec, hostFetch) : null;
  if (spec.platform === "pluginx" && spec.methods.length) {
    Object.assign(window, { LFModel: createLFModel(bridge, spec.methods) });
  }

  return {
    bridge,
    toolzen,

    /** Rejects if the code cannot be loaded or mounted. @param {Loader} loader */
    async load(loader) {
      if (toolzen) return toolzen.mount((await loader.importModule(spec.entry)).default);
      const script = await loader.compileScript(spec.entry);
      platform.track(script).catch((thrown) => bridge.reportUncaught(thrown));
    },

    exit: () => (toolzen ?? bridge).exit(),
  };
}
