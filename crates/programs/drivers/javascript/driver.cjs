// Serves the functions of a JavaScript file over the plug-in protocol.
//
// Usage: driver.cjs NAME PATH LIST COUNT. The first two are for load.cjs.

"use strict";

const fs = require("node:fs");
const { load } = require("./load.cjs");

/** @typedef {(n: number) => unknown} Call */

const MARK = "\x1e";
const FIELD = process.env.QUEENS_FIELD;

/**
 * Keeps standard input for the protocol, and leaves the null device in its place for the user's code.
 * Node has no `dup2`, but a file that is opened gets the lowest free descriptor.
 * @returns {number}
 */
function takeInput() {
  if (process.platform === "win32") return 0;
  const pipe = fs.openSync("/dev/fd/0", "r");
  fs.closeSync(0);
  fs.openSync("/dev/null", "r");
  return pipe;
}

/**
 * A call of the method, if `owner` has it. A class gives a fresh object each time, and its constructor or
 * the method, or both, may take n.
 * @param {any} owner A class, an object or any other value.
 * @param {string} name
 * @returns {Call | undefined}
 */
function method(owner, name) {
  if (owner?.prototype) {
    const code = String(owner);
    const fields = code.startsWith("class") ? /([\w$]+)\s*=/g : /this\.([\w$]+)\s*=/g;
    const isField = Array.from(code.matchAll(fields)).some(([, field]) => field === name);
    if (name in owner.prototype || (isField && !(name in owner))) {
      const mayTakeN = /\bconstructor\s*\(\s*\w/.test(code) && owner.prototype[name]?.length === 0;
      if (owner.length === 0 && !mayTakeN) return (n) => call(new owner(), name, [n]);
      return (n) => {
        const object = new owner(n);
        return call(object, name, object[name].length === 0 ? [] : [n]);
      };
    }
  }
  return typeof owner?.[name] === "function" ? (n) => call(owner, name, [n]) : undefined;
}

/**
 * What a method returns, or else what `QUEENS_FIELD` asks for.
 * @param {any} owner
 * @param {string} name
 * @param {number[]} given
 * @returns {unknown}
 */
function call(owner, name, given) {
  if (!FIELD) return owner[name](...given);
  const fields = () => Object.entries(owner).filter(([, value]) => typeof value === "number" || isCollection(value));
  const before = new Map(FIELD === "*" ? fields().map(([field, value]) => [field, encode(value)]) : []);
  owner[name](...given);
  if (FIELD !== "*") return owner[FIELD];
  const changed = fields().filter(([field, value]) => before.get(field) !== encode(value));
  return changed.map(([field]) => field).join(" ");
}

/**
 * The method of `Solution`, or else the function, or else the method of another class or of an object.
 * @param {Record<string, unknown>} defined
 * @param {string} name
 * @returns {Call | undefined}
 */
function find(defined, name) {
  const values = Object.values(defined);
  const owners = [defined.Solution, defined, ...values.filter((value) => typeof value === "function"), ...values];
  return owners.map((owner) => method(owner, name)).find(Boolean);
}

/**
 * @param {any} value
 * @returns {value is Iterable<unknown>}
 */
function isCollection(value) {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  if (isCollection(value)) return `[${Array.from(value, encode).join(",")}]`;
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  return JSON.stringify(value) ?? "null";
}

/**
 * @param {string} task
 * @param {Call} solve
 * @param {number} n
 * @returns {Promise<string[]>} The reply.
 */
async function answer(task, solve, n) {
  const start = process.hrtime.bigint();
  let result = solve(n);
  if (result instanceof Promise) result = await result;
  // Each board is copied as it comes, since a generator may go on to change it.
  if (isCollection(result) && "next" in result) result = JSON.parse(encode(result));
  const time = `time ${process.hrtime.bigint() - start}`;
  if (task !== "list" || !isCollection(result)) return [time, `returned ${encode(result)}`, "done"];
  return [time, ...Array.from(result, (board) => `rows ${encode(board)}`), "done"];
}

/**
 * Node waits for input without running the user's timers. A browser cannot wait, and gives a promise.
 * @param {number} descriptor
 * @returns {AsyncGenerator<string>}
 */
async function* readLines(descriptor) {
  const buffer = Buffer.alloc(4096);
  let rest = "";
  for (let length; (length = await fs.readSync(descriptor, buffer)) > 0; ) {
    const lines = (rest + buffer.toString("utf8", 0, length)).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** @returns {Promise<never>} */
async function serve() {
  const [list, count] = process.argv.slice(4);
  const requests = takeInput();
  const write = process.stdout.write.bind(process.stdout);
  /** @type {(lines: string[]) => boolean} */
  const send = (lines) => write(lines.map((line) => `${MARK}${line}\n`).join(""));

  const defined = await load([], false);
  /** @type {Record<string, Call | undefined>} */
  const calls = { list: find(defined, list), count: find(defined, count) };
  send(["queens-plugin 1", ["tasks", ...Object.keys(calls).filter((task) => calls[task])].join(" "), "ready"]);
  let n = 0;
  for await (const request of readLines(requests)) {
    const [word, value] = request.split(" ");
    const solve = calls[word];
    if (solve) {
      send(await answer(word, solve, n));
    } else {
      n = Number(value);
    }
  }
  process.exit(0);
}

serve();
