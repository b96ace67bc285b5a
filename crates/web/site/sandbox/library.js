// The modules of Node that the drivers use, and those with which a script reads n and prints its answer.

import { format, inspect } from "./console.js";
import { Bytes, createInterface, emitter, makeInput } from "./streams.js";

/** @typedef {import("./guest.js").Run} Run */

const path = {
  /** @type {(...parts: string[]) => string} */
  join: (...parts) => parts.join("/").replace(/\/(\.?\/)+/g, "/"),
  /** @type {(...parts: string[]) => string} */
  resolve: (...parts) => path.join(...parts),
  /** @type {(file: string) => string} */
  dirname: (file) => file.replace(/\/[^/]*$/, ""),
  /** @type {(file: string) => string} */
  basename: (file) => file.replace(/.*\//, ""),
};

/** @returns {any} The module `assert`. Two values are deeply equal if they print alike. */
function makeAssert() {
  /** @type {(holds: unknown, message?: string) => void} */
  const assert = (holds, message = "The expression evaluated to a falsy value") => {
    if (!holds) throw Object.assign(new Error(message), { name: "AssertionError" });
  };
  /** @type {(isSame: (a: any, b: any) => boolean, wanted: boolean) => (a: any, b: any, message?: string) => void} */
  const comparing = (isSame, wanted) => (a, b, message) =>
    assert(isSame(a, b) === wanted, message ?? `${inspect(a)} ${wanted ? "!==" : "==="} ${inspect(b)}`);
  /** @type {(a: unknown, b: unknown) => boolean} */
  const isAlike = (a, b) => inspect(a) === inspect(b);
  const [equal, notEqual, deepEqual] = [comparing(Object.is, true), comparing(Object.is, false), comparing(isAlike, true)];
  const strictly = { strictEqual: equal, notStrictEqual: notEqual, deepStrictEqual: deepEqual };
  return Object.assign(assert, { ok: assert, strict: assert, equal, notEqual, deepEqual, ...strictly });
}

/**
 * @param {Run} run
 * @returns {any} The module `fs`. Standard input is descriptor 0, until the driver moves it.
 */
function makeFiles(run) {
  const { files, folder } = run.start;
  const encoder = new TextEncoder();
  const MOVED = 3;
  let input = 0;
  /** @type {(file: string) => string} */
  const placed = (file) => (file.startsWith("/") ? file : path.join(folder ?? "", file));
  /** @type {(file: number | string, data: unknown) => void} */
  const write = (file, data) => {
    if (file === 1 || file === "/dev/stdout") run.write(encoder.encode(String(data)));
    else if (typeof file === "number") run.writeError(String(data));
    else files.set(placed(file), encoder.encode(String(data)));
  };
  /** @type {(descriptor: number, buffer: Uint8Array) => number | Promise<number>} */
  const readSync = (descriptor, buffer) => {
    if (descriptor !== input) return 0;
    if (run.start.isOpen && run.start.input === "") return run.awaitInput().then(() => readSync(descriptor, buffer));
    return encoder.encodeInto(run.takeInput(buffer.length), buffer).written;
  };
  /** @type {(file: number | string, encoding?: unknown) => Uint8Array | string} */
  const readFileSync = (file, encoding) => {
    const isInput = typeof file === "number" || file === "/dev/stdin";
    const data = isInput ? (input === 0 ? run.takeInput() : "") : files.get(placed(file));
    if (data === undefined) throw new Error(`ENOENT: no such file or directory, open '${file}'`);
    return encoding ? Bytes.from(data).toString() : Bytes.from(data);
  };
  return {
    readSync,
    readFileSync,
    writeSync: write,
    writeFileSync: write,
    existsSync: (/** @type {string} */ file) => files.has(placed(file)),
    openSync: (/** @type {string} */ file) => (file === "/dev/fd/0" ? (input = MOVED) : 0),
    closeSync: () => {},
  };
}

/**
 * @param {Run} run
 * @param {(status?: number) => never} exit
 * @returns {Record<string, any>} The modules by their names.
 */
export function makeLibrary(run, exit) {
  const fs = makeFiles(run);
  const now = performance.now.bind(performance);
  const hrtime = ([seconds, nanoseconds] = [0, 0]) => {
    const since = Math.round(now() * 1e6) - seconds * 1e9 - nanoseconds;
    return [Math.floor(since / 1e9), since % 1e9];
  };
  /** @type {(descriptor: number) => object} */
  const stream = (descriptor) => ({ write: (/** @type {unknown} */ data) => (fs.writeSync(descriptor, data), true) });
  const { words } = run.start;
  const process = Object.assign(emitter(), {
    // The flags before the script are Node's own.
    argv: [words[0], ...words.slice(words.findIndex((word) => word.startsWith("/")))],
    env: run.start.variables,
    platform: "browser",
    exitCode: 0,
    exit,
    hrtime: Object.assign(hrtime, { bigint: () => BigInt(Math.round(now() * 1e6)) }),
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0 }),
    uptime: () => now() / 1000,
    cwd: () => run.start.folder,
    nextTick: queueMicrotask.bind(globalThis),
    stdin: makeInput(fs),
    stdout: stream(1),
    stderr: stream(2),
  });
  const readline = { createInterface };
  const assert = makeAssert();
  return {
    assert,
    "assert/strict": assert,
    fs,
    path,
    process,
    readline,
    "readline/promises": readline,
    os: { EOL: "\n" },
    perf_hooks: { performance },
    url: {
      pathToFileURL: (/** @type {string} */ file) => new URL(`file://${file}`),
      fileURLToPath: (/** @type {string} */ address) => new URL(address).pathname,
    },
    util: { format, inspect: Object.assign((/** @type {unknown} */ value) => inspect(value), { defaultOptions: {} }) },
  };
}
