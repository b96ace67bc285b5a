// The modules of Node that the drivers use, and those with which a script reads n and prints its answer.

import { format, inspect } from "./console.js";

/** @typedef {import("./guest.js").Run} Run */

/** Node's `Buffer`, as far as it holds text. */
export class Bytes extends Uint8Array {
  /** @param {number} length */
  static alloc = (length) => new Bytes(length);

  /** @type {any} */
  static from = (/** @type {any} */ data) => new Bytes(typeof data === "string" ? new TextEncoder().encode(data) : data);

  toString(encoding = "utf8", start = 0, end = this.length) {
    return new TextDecoder(encoding).decode(this.subarray(start, end));
  }
}

/** @returns {any} Node's `EventEmitter`. */
function emitter() {
  /** @type {Map<string, Function[]>} */
  const listeners = new Map();
  const events = {
    /** @type {(name: string, listener: Function) => object} */
    on(name, listener) {
      listeners.set(name, [...(listeners.get(name) ?? []), listener]);
      return events;
    },
    /** @type {(name: string, value?: unknown) => boolean} */
    emit(name, value) {
      listeners.get(name)?.forEach((listener) => listener(value));
      return listeners.has(name);
    },
  };
  return Object.assign(events, { once: events.on });
}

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
 * @param {any} fs
 * @returns {any} `process.stdin`. It starts to flow when someone listens for its data.
 */
function makeInput(fs) {
  const stdin = Object.assign(emitter(), { fd: 0, setEncoding: () => stdin, resume: () => stdin, pause: () => stdin });
  const flow = async () => {
    const buffer = Bytes.alloc(4096);
    for (let length; (length = await fs.readSync(0, buffer)) > 0; ) stdin.emit("data", buffer.toString("utf8", 0, length));
    stdin.emit("end");
  };
  const listen = stdin.on;
  /** @type {Promise<void> | undefined} */
  let flowing;
  /** @type {(name: string, listener: Function) => object} */
  stdin.on = stdin.once = (name, listener) => {
    if (name === "data") flowing ??= flow();
    return listen(name, listener);
  };
  return stdin;
}

/**
 * @param {{input: any, output?: any}} streams
 * @returns {any} What `readline.createInterface` gives, in both its forms.
 */
function createInterface({ input, output }) {
  const reader = emitter();
  /** @type {Function[]} The questions that wait for a line. */
  const askers = [];
  let [rest, isClosed] = ["", false];
  /** @type {(line: string) => void} */
  const hear = (line) => isClosed || (askers.shift() ?? reader.emit.bind(null, "line"))(line);
  reader.close = () => {
    if (!isClosed) queueMicrotask(() => reader.emit("close"));
    isClosed = true;
  };
  reader.question = (/** @type {string} */ prompt, /** @type {Function=} */ answer) => {
    output?.write(prompt);
    return new Promise((resolve) => askers.push(answer ?? resolve));
  };
  reader[Symbol.asyncIterator] = async function* () {
    /** @type {string[]} */
    const lines = [];
    await new Promise((resolve) => reader.on("line", lines.push.bind(lines)).on("close", resolve));
    yield* lines;
  };
  input.on("data", (/** @type {string} */ text) => {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(hear);
  });
  input.on("end", () => {
    if (rest) hear(rest);
    reader.close();
  });
  return reader;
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
    nextTick: queueMicrotask.bind(globalThis),
    stdin: makeInput(fs),
    stdout: stream(1),
    stderr: stream(2),
  });
  const readline = { createInterface };
  return {
    fs,
    path,
    process,
    readline,
    "readline/promises": readline,
    os: { EOL: "\n" },
    perf_hooks: { performance },
    url: { pathToFileURL: (/** @type {string} */ file) => new URL(`file://${file}`) },
    util: { format, inspect: Object.assign((/** @type {unknown} */ value) => inspect(value), { defaultOptions: {} }) },
  };
}
