// Stands in for the command `node`, as far as the drivers and a pasted solution use it. Each run has a new worker.

import { makeConsole } from "./console.js";
import { serveRuns } from "./guest.js";
import { makeLibrary } from "./library.js";
import { Bytes } from "./streams.js";

/** What ends the running code after `process.exit`. */
const EXITED = Symbol("exited");
/** The frames of a stack trace that Node shows. */
const MOST_FRAMES = 10;

/**
 * Gives `error` a stack trace in the form of Node's, which only Chromium shares.
 * @param {unknown} error
 */
function withNodeTrace(error) {
  if (!(error instanceof Error) || /^\s+at /m.test(error.stack ?? "")) return error;
  const frames = Array.from((error.stack ?? "").matchAll(/^(.*)@(.*)$/gm)).slice(0, MOST_FRAMES);
  const lines = frames.map(([, name, place]) => `    at ${name.replace(/.*\*|\/?<.*/g, "") || "<anonymous>"} (${place})`);
  return Object.assign(error, { stack: [String(error), ...lines].join("\n") });
}

/**
 * Replaces the timers by ones that are counted.
 * @returns {Set<number>} Those that are still to fire.
 */
function countTimers() {
  const pending = new Set();
  const [timeout, interval, clear] = [setTimeout, setInterval, clearTimeout];
  /** @type {(set: typeof setTimeout) => Function} */
  const counted = (set) => (/** @type {Function} */ call, delay = 0, /** @type {unknown[]} */ ...rest) => {
    const timer = set(() => {
      if (set === timeout) pending.delete(timer);
      call(...rest);
    }, delay);
    pending.add(timer);
    return timer;
  };
  /** @type {(timer: number) => void} */
  const cancel = (timer) => {
    pending.delete(timer);
    clear(timer);
  };
  const timers = { setTimeout: counted(timeout), setInterval: counted(interval), setImmediate: counted(timeout) };
  Object.assign(globalThis, timers, { clearTimeout: cancel, clearInterval: cancel, clearImmediate: cancel });
  return pending;
}

/**
 * @param {Record<string, any>} library
 * @param {(path: string) => string | undefined} textOf The code of a file, or of a part of Node.
 * @returns {any} The class of CommonJS modules.
 */
function makeModules(library, textOf) {
  /** @type {Map<string, Module>} */
  const loaded = new Map();
  class Module {
    exports = {};

    static _nodeModulePaths = () => [];

    /** @param {string} path */
    static load(path) {
      const module = loaded.get(path) ?? new Module();
      const text = loaded.has(path) ? null : textOf(path);
      if (text === undefined) throw new Error(`Cannot find module '${path}'`);
      if (text === null) return module.exports;
      loaded.set(path, module);
      library.process.mainModule ??= module;
      module._compile(text, path);
      return module.exports;
    }

    /**
     * @param {string} code
     * @param {string} path
     */
    _compile(code, path) {
      const folder = library.path.dirname(path);
      /** @type {(name: string) => any} */
      const require = (name) =>
        library[name.replace(/^node:/, "")] ?? Module.load(name.startsWith(".") ? library.path.join(folder, name) : name);
      /** @type {(name: string) => object} */
      const imported = (name) => ({ ...require(name), default: require(name) });
      Object.assign(require, { main: library.process.mainModule, imported });
      // This is how `prepare.cjs` writes an import.
      const body = code.replaceAll("(await import(", "(await require.imported(");
      const wrapper = `(function (exports, require, module, __filename, __dirname) {${body}\n})\n//# sourceURL=${path}`;
      return (0, eval)(wrapper).call(this.exports, this.exports, require, this, path, folder);
    }
  }
  return Module;
}

/**
 * @param {import("./guest.js").Run} run
 * @param {string} acorn The parser that Node has built in.
 */
async function runNode(run, acorn) {
  /** @type {(status?: number) => never} */
  const exit = (status = library.process.exitCode) => {
    run.exit(Number(status), false);
    throw EXITED;
  };
  const library = makeLibrary(run, exit);
  const { process, fs } = library;
  /** @type {(path: string) => string | undefined} */
  const textOf = (path) =>
    path.endsWith("/dist/acorn") ? acorn : fs.existsSync(path) ? fs.readFileSync(path, "utf8") : undefined;
  library.module = makeModules(library, textOf);

  /** @param {unknown} error */
  const crash = (error) => {
    if (error === EXITED) return;
    const traced = withNodeTrace(error);
    if (process.emit("uncaughtException", traced)) return;
    run.writeError(`${traced instanceof Error ? traced.stack : traced}\n`);
    run.exit(1, false);
  };
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, (/** @type {any} */ event) => {
      event.preventDefault();
      // What `crash` throws would come back here.
      Promise.resolve(event.error ?? event.reason).then(crash).catch(() => run.exit(1, false));
    });
  }

  // The driver puts a stand-in here for the script of a page.
  Object.defineProperty(globalThis, "location", { value: undefined, writable: true });
  const pause = setTimeout.bind(globalThis);
  const timers = countTimers();
  Object.assign(globalThis, { process, Buffer: Bytes, global: globalThis, console: makeConsole(process) });
  if (run.start.words.includes("--version")) console.log("v20.0 in a browser");
  else queueMicrotask(() => library.module.load(process.argv[1]));
  // Node ends when nothing is left to wait for. A rejection is reported a task or two after it happens.
  for (let quiet = 0; quiet < 2; quiet = timers.size > 0 || run.start.isOpen ? 0 : quiet + 1) {
    await new Promise((resolve) => pause(resolve, quiet || run.start.isOpen ? 4 : 0));
  }
  run.exit(Number(process.exitCode), false);
}

serveRuns(async (parts) => {
  const acorn = await parts["acorn.js"].text();
  return (run) => runNode(run, acorn);
});
