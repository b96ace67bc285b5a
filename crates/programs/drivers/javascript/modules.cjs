// Makes the ES modules of a project ones that Node can load as they stand in the private copy.

"use strict";

const fs = require("node:fs");
const path = require("node:path");

/** @type {(file: string) => string} Where Node finds a file. It would not take JavaScript under a TypeScript name. */
const runnable = (file) => file.replace(/\.[cm]?ts$/, "$&.mjs");

/**
 * The one of the `files` that a module in `file` means. A bundler lets it leave the extension out.
 * @param {any} statement
 * @param {string} file
 * @param {string[]} files
 * @returns {string | undefined}
 */
function imported(statement, file, files) {
  if (!statement.source?.value.startsWith(".")) return undefined;
  const target = path.resolve(path.dirname(file), statement.source.value);
  /** @type {(name: string) => string} */
  const bare = (name) => name.replace(/\.[cm]?[jt]s$/, "").replace(/[/\\]index$/, "");
  return files.find((other) => other === target) ?? files.find((other) => bare(other) === bare(target));
}

/**
 * Writes a module with its imports spelt out. Every line stays where it was.
 * @param {{file: string, text: string, statements: any[]}} module
 * @param {string[]} files All those of the program.
 * @param {string} ending What is added to it.
 * @returns {void}
 */
function write({ file, text, statements }, files, ending) {
  let code = text;
  for (const statement of [...statements].reverse()) {
    const target = imported(statement, file, files);
    if (!target) continue;
    const { start, source } = statement;
    const rest = text.slice(0, start) + text.slice(statement.end);
    /** @type {(specifier: string, name: string) => string} What was only a type is no longer there to import. */
    const ifUsed = (specifier, name) => (rest.includes(name) ? specifier : specifier.replace(/[^\n]/g, ""));
    let head = code.slice(start, source.start);
    if (statement.type === "ImportDeclaration" && runnable(file) !== file) {
      head = head.replace(/\{[^}]*\}/, (names) => names.replace(/(?:\w+\s+as\s+)?(\w+)\s*,?/g, ifUsed));
    }
    const relative = `./${path.relative(path.dirname(file), runnable(target)).replace(/\\/g, "/")}`;
    code = code.slice(0, start) + head + JSON.stringify(relative) + code.slice(source.end);
  }
  fs.writeFileSync(runnable(file), `${code}\n${ending}`);
}

module.exports = { imported, runnable, write };
