// Loads ES modules and scripts into a page, by a browser's rules.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import vm from "node:vm";

/** Decoded as a browser decodes a module: UTF-8, less any BOM. @param {string} file */
const read = (file) => new TextDecoder().decode(readFileSync(file));

/** An error with no stack: its message already says where. @param {string} message */
const failure = (message) => ({ message });

/**
 * Node keeps a module's syntax error position to itself, but prints it when run with --check.
 * @param {string} file
 * @param {string} input
 * @param {unknown} error
 */
function syntaxFailure(file, input, error) {
  const checked = spawnSync(process.execPath, ["--input-type=module", "--check"], { input });
  const line = /^\[stdin\]:(\d+)/m.exec(String(checked.stderr))?.[1];
  const hint = input.includes("\0") ? " Save the file as UTF-8." : "";
  return failure(`${file}${line ? `:${line}` : ""}: ${error}${hint}`);
}

export class Modules {
  /** @type {Map<string, vm.SourceTextModule>} */
  #loaded = new Map();
  /** Linking must not overlap, because modules are shared. @type {Promise<unknown>} */
  #linking = Promise.resolve();

  /** @param {any} window @param {string} root Nothing outside this folder can be imported. */
  constructor(window, root) {
    this.window = window;
    this.root = root;
  }

  /** @param {string} entry Relative to the root. @returns {Promise<any>} */
  async importModule(entry) {
    return (await this.#evaluate(this.#module(path.join(this.root, entry)))).namespace;
  }

  /** @param {string} entry @param {string} source The function, with its body on its first line. */
  compileScript(entry, source) {
    const filename = path.join(this.root, entry);
    try {
      return new vm.Script(source, { filename }).runInContext(this.window);
    } catch (error) {
      throw failure(`${String(Object(error).stack).split("\n")[0]}: ${error}`);
    }
  }

  /** @param {vm.SourceTextModule} module */
  async #evaluate(module) {
    const link = async () => {
      if (module.status !== "unlinked") return;
      await module.link((specifier, parent) => this.#resolve(specifier, parent.identifier));
    };
    this.#linking = this.#linking.then(link, link);
    await this.#linking;
    await module.evaluate();
    return module;
  }

  /** @param {string} specifier @param {string} parent */
  #resolve(specifier, parent) {
    const refuse = (/** @type {string} */ why) =>
      failure(`${parent}: cannot import "${specifier}": ${why}`);
    if (!/^\.\.?\//.test(specifier)) {
      throw refuse("a plugin imports only its own files. Bundle it, and take Vue from window.Vue.");
    }
    const file = fileURLToPath(new URL(specifier, pathToFileURL(parent)));
    if (!file.startsWith(this.root + path.sep)) throw refuse("it is outside the plugin's folder.");
    try {
      return this.#module(file);
    } catch (error) {
      throw Object(error).syscall ? refuse("there is no such file.") : error;
    }
  }

  /** @param {string} file @returns {vm.SourceTextModule} */
  #module(file) {
    const module = this.#loaded.get(file) ?? this.#compile(file, read(file));
    this.#loaded.set(file, module);
    return module;
  }

  /** @param {string} file @param {string} source */
  #compile(file, source) {
    try {
      return new vm.SourceTextModule(source, {
        context: this.window,
        identifier: file,
        initializeImportMeta: (meta) => {
          meta.url = new URL(path.relative(this.root, file), this.window.location.href).href;
        },
        importModuleDynamically: async (specifier) => {
          try {
            return await this.#evaluate(this.#resolve(specifier, file));
          } catch (error) {
            throw Object(error).stack ? error : new this.window.TypeError(Object(error).message);
          }
        },
      });
    } catch (error) {
      throw syntaxFailure(file, source, error);
    }
  }
}
