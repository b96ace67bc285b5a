// Serves a LeetCode-style JavaScript file over the plug-in protocol.
//
// Usage: driver.cjs COPY NAME, where COPY holds the source in UTF-8 and NAME is the user's path.

"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

/** @typedef {(n: number) => unknown} Method */

const METHODS = { list: "solveNQueens", count: "totalNQueens" };

/**
 * Keeps a pipe for the protocol, and leaves the null device in its place for the user's code. Node
 * has no `dup2`, but a file that is opened gets the lowest free descriptor.
 * @param {number} descriptor
 * @param {"r" | "w"} mode
 * @returns {number}
 */
function take(descriptor, mode) {
  if (process.platform === "win32") {
    console.log = console.info = console.debug = () => {};
    return descriptor;
  }
  const pipe = fs.openSync(`/dev/fd/${descriptor}`, mode);
  fs.closeSync(descriptor);
  fs.openSync("/dev/null", mode);
  return pipe;
}

/**
 * Runs the file as a module that is not the main one, and finds what it defines.
 * @param {string} copy
 * @param {string} filename
 * @returns {Map<string, Method>} The function for each task.
 */
function load(copy, filename) {
  const source = fs.readFileSync(copy, "utf8").replace(/^export (default )?/gm, "");
  const parameters = ["require", "module", "exports"];
  // Alone first, so that a missing brace is not blamed on the line that is added below.
  vm.compileFunction(source, parameters, { filename });
  const names = ["Solution", ...Object.values(METHODS)];
  const lookups = names.map((name) => `${name}: typeof ${name} === "function" ? ${name} : exports.${name}`);
  const body = `${source}\n;exports = module.exports; return { ${lookups.join(", ")} };`;
  const module = { exports: {} };
  const run = vm.compileFunction(body, parameters, { filename });
  const defined = run(createRequire(path.resolve(filename)), module, module.exports);

  /** @type {Map<string, Method>} */
  const functions = new Map();
  const { Solution } = defined;
  for (const [task, method] of Object.entries(METHODS)) {
    if (Solution && new Solution()[method]) {
      functions.set(task, (n) => new Solution()[method](n));
    } else if (Solution?.[method]) {
      functions.set(task, (n) => Solution[method](n));
    } else if (defined[method]) {
      functions.set(task, defined[method]);
    }
  }
  return functions;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  return JSON.stringify(ArrayBuffer.isView(value) ? Object.values(value) : value) ?? "null";
}

/**
 * @param {string} task
 * @param {Method} method
 * @param {number} n
 * @returns {string} The reply.
 */
function answer(task, method, n) {
  const start = process.hrtime.bigint();
  const result = method(n);
  const time = process.hrtime.bigint() - start;
  const listed = task === "list" && Array.isArray(result);
  const lines = listed ? Array.from(result, (board) => `rows ${encode(board)}`) : [`returned ${encode(result)}`];
  return [`time ${time}`, ...lines, "done\n"].join("\n");
}

/**
 * @param {number} descriptor
 * @returns {Generator<string>}
 */
function* readLines(descriptor) {
  const buffer = Buffer.alloc(4096);
  let rest = "";
  for (let length; (length = fs.readSync(descriptor, buffer)) > 0; ) {
    const lines = (rest + buffer.toString("utf8", 0, length)).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** @returns {void} */
function serve() {
  const requests = take(0, "r");
  const replies = take(1, "w");
  const functions = load(process.argv[2], process.argv[3]);
  fs.writeFileSync(replies, `queens-plugin 1\ntasks ${[...functions.keys()].join(" ")}\nready\n`);
  let n = 0;
  for (const request of readLines(requests)) {
    const [word, value] = request.split(" ");
    const method = functions.get(word);
    if (method) {
      fs.writeFileSync(replies, answer(word, method, n));
    } else {
      n = Number(value);
    }
  }
}

try {
  serve();
} catch (error) {
  const lines = String(error instanceof Error ? error.stack : error).split("\n");
  const theirs = lines.filter((line) => !line.includes(__filename) && !/^ +at .*node:/.test(line));
  fs.writeFileSync(2, `${theirs.join("\n")}\n`);
  process.exit(1);
}
