// Turns a TypeScript file into JavaScript with Node's own means.
//
// Usage: strip.cjs FROM TO. It fails in silence if this Node cannot do it, and prints a syntax error.

"use strict";

const fs = require("node:fs");
const Module = require("node:module");

const [from, to] = process.argv.slice(2);
const strip = Reflect.get(Module, "stripTypeScriptTypes");

// Stripping keeps every line in its place, but cannot take enums or parameter properties.
for (const options of [{ mode: "strip" }, { mode: "transform", sourceMap: true, sourceUrl: "queens-source.ts" }]) {
  try {
    fs.writeFileSync(to, strip(fs.readFileSync(from, "utf8"), options));
    process.exit(0);
  } catch (error) {
    if (error instanceof SyntaxError && Reflect.get(error, "code") === "ERR_INVALID_TYPESCRIPT_SYNTAX") {
      console.error(String(error.stack).replace(/^:/, "queens-source.ts:"));
      break;
    }
  }
}
process.exitCode = 1;
