// Loads the user's file. As a script, it runs the file as the program that it is.
//
// Usage: load.cjs NAME PATH [ARGUMENT...], where NAME is the user's path and PATH its absolute form.

"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const url = require("node:url");
const util = require("node:util");
const { needsPage, supplyPage } = require("./page.cjs");

const [name, filename, ...rest] = process.argv.slice(2);

/** @returns {string | null} The next line of standard input, if there is one. */
function readLine() {
  const bytes = [];
  for (const byte = Buffer.alloc(1); fs.readSync(0, byte) > 0; bytes.push(byte[0])) {
    if (byte.toString() === "\n") return Buffer.from(bytes).toString();
  }
  return bytes.length > 0 ? Buffer.from(bytes).toString() : null;
}

/**
 * Stands in for what browsers and JavaScript shells have.
 * @param {string} code
 * @returns {void}
 */
function supplyGlobals(code) {
  Object.assign(globalThis, { print: console.log, alert: console.log, prompt: readLine, readline: readLine });
  if (needsPage(code)) supplyPage();
}

/**
 * Makes a value print in full and on one line at every size, and loses nothing at `process.exit`.
 * @returns {void}
 */
function completeOutput() {
  const unlimited = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };
  Object.assign(util.inspect.defaultOptions, unlimited, { compact: true });
  Reflect.get(process.stdout, "_handle")?.setBlocking(true);
}

/**
 * Ends the process with the trace of `error`, without the frames of Node or the driver.
 * @param {unknown} error
 * @returns {never}
 */
function crash(error) {
  const trace = String(error instanceof Error ? error.stack : error).replace(/^Require stack:(\n- .*)*\n/m, "");
  const theirs = trace.split("\n").filter((line) => !/^ +at /.test(line) || !isInternal(line));
  // A source map names the copy that TypeScript's compiler was given.
  const mapped = path.join(path.dirname(filename), "queens-source-0.ts");
  fs.writeFileSync(2, `${theirs.join("\n").split(mapped).join(name).split(filename).join(name)}\n`);
  process.exit(1);
}

/**
 * @param {string} frame
 * @returns {boolean}
 */
function isInternal(frame) {
  return frame.includes(__dirname) || /node:|[( ]internal\//.test(frame);
}

/**
 * Runs the file as if it were where the user keeps it.
 * @param {string[]} programArguments
 * @param {boolean} isMain
 * @returns {Promise<Record<string, unknown>>} What it exports, and what it defines at the top level.
 */
async function load(programArguments, isMain) {
  const code = fs.readFileSync(path.join(__dirname, "code.cjs"), "utf8");
  supplyGlobals(code);
  completeOutput();
  process.on("uncaughtException", crash).on("unhandledRejection", crash);

  const folder = path.dirname(filename);
  /** @type {any} Node's types leave out the parts of a module that loaders use. */
  const loaded = Object.assign(new Module(filename, isMain ? undefined : require.main), {
    filename,
    paths: Reflect.get(Module, "_nodeModulePaths")(folder),
    meta: { url: url.pathToFileURL(filename).href, filename, dirname: folder, main: isMain },
  });
  process.argv = [process.argv[0], isMain ? filename : __filename, ...programArguments];
  if (isMain) process.mainModule = loaded;
  const run = loaded._compile(code, filename);
  const defined = await run();
  return { exports: loaded.exports, ...loaded.exports, ...defined };
}

module.exports = { load };

if (require.main === module) load(rest, true);
