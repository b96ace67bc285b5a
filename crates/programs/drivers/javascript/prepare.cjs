// Prints the facts of the user's file, and makes it one script for load.cjs. None of it runs.
//
// Usage: node --expose-internals prepare.cjs TEXT PATH [TEXT PATH...], with the text of a file and its place for the
// user's file, and then for each that it needs. The flag gives us the parsers that come with Node.

"use strict";

const fs = require("node:fs");
const path = require("node:path");
const url = require("node:url");
const modules = require("./modules.cjs");
const { needsPage } = require("./page.cjs");

const JUDGES_NAME = /^((solve|total)(NQueens|_n_queens)|nQueen)$/;
// Calls that only make a value.
const INERT = /^(require|\w*Array|Set|Map|BigInt|Symbol|fill|from|freeze|assign|create|defineProperty|bind)$/;

const PAGE_NOTE = "It is a script for a web page, and ran without a browser. What it does to the page was not checked.";

// The file that is being read, and its text.
let [file, original] = ["", ""];
/** @type {(fact: string) => void} */
const say = (fact) => console.log(`\x1e${fact}`);
/** @type {(name: string) => any} */
const internal = (name) => require(`internal/deps/${name}`);

/** @type {(line: number, message: string) => never} */
const reject = (line, message) => {
  fs.writeSync(2, `${file}:${line}\n${original.split("\n")[line - 1] ?? ""}\nSyntaxError: ${message}\n`);
  process.exit(1);
};

/** @returns {string} The file's own text, or what `tsc` has made of it, or else what Node makes of it. */
function javascript() {
  const plain = file.replace(/ts$/, "js");
  if (fs.existsSync(plain)) return fs.readFileSync(plain, "utf8");
  // Stripping keeps every line in its place, but cannot take enums or parameter properties.
  for (const mode of ["strip-only", "transform"]) {
    try {
      const options = { mode, sourceMap: true, filename: path.basename(file) };
      const { code, map } = internal("amaro/dist/index").transformSync(original, options);
      return map ? `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString("base64")}` : code;
    } catch (/** @type {any} */ error) {
      if (error.code === "InvalidSyntax") reject(error.startLine, error.message);
    }
  }
  say("types");
  process.exit(1);
}

/** @type {(text: string) => any[]} The statements of a script or a module. */
const parse = (text) => {
  const allowed = { allowHashBang: true, allowImportExportEverywhere: true, allowAwaitOutsideFunction: true };
  const options = { ...allowed, allowReturnOutsideFunction: true, ecmaVersion: "latest" };
  try {
    return internal("acorn/acorn/dist/acorn").parse(text, options).body;
  } catch (/** @type {any} */ error) {
    if (!error.loc) throw error;
    return reject(error.loc.line, error.message);
  }
};

/** @type {(node: any) => string | undefined} */
const nameOf = (node) => node?.name ?? node?.property?.name ?? node?.value;
/** @type {(node: any) => any[]} */
const children = (node) => Object.values(node).flat().filter((child) => child?.type);

/** @type {(node: any) => boolean} Whether running it does more than define things. */
const acts = (node) => {
  if (!node.callee) return !node.params && children(node).some(acts);
  const isInert = INERT.test(nameOf(node.callee) ?? "") || (nameOf(node.callee) === "map" && node.arguments[0]?.params);
  return !isInert || children(node).some((child) => acts(child.params ? child.body : child));
};

/** @typedef {{name: string, value: any, owner?: string, isVariable?: boolean}} Definition */

/**
 * All that gets a name outside any function. The owner of a method is its class.
 * @param {any} node
 * @param {string} [owner]
 * @returns {Generator<Definition>}
 */
function* definitions(node, owner) {
  if (node.type === "FunctionExpression") return;
  const target = node.id ?? node.key ?? (node.type === "AssignmentExpression" ? node.left : undefined);
  const name = node.type === "ExportDefaultDeclaration" && !node.declaration.id ? "default" : nameOf(target);
  const value = node.init ?? node.value ?? node.right ?? node.declaration ?? node;
  if (nameOf(target?.object) === "prototype") owner = nameOf(target.object.object);
  if (name && node.kind !== "set" && node.kind !== "get") {
    const isVariable = node.shorthand || (!node.key && target?.type === "Identifier");
    yield node.kind === "constructor" ? { name: `new ${owner}`, value } : { name, value, owner, isVariable };
  }
  if (node.params) return;
  const inner = value.superClass === undefined ? owner : (name ?? owner);
  for (const child of children(node)) yield* definitions(child, inner);
}

/** @type {(parameter: any) => boolean} TypeScript's `?` and types are only in the original. */
const isOptional = ({ name, type }) => /Assignment|Rest/.test(type) || original.includes(`${name}?:`);

/** @type {(definition: Definition) => boolean} */
const takesN = ({ name, value }) => {
  const [first, ...rest] = value.params ?? [];
  const n = (first?.left ?? first?.argument ?? first)?.name;
  const heads = original.matchAll(/([\w$]+)\W*\(\s*(\w+)\s*:\s*([^,)=]+)/g);
  const type = Array.from(heads).find((head) => head[1] === name && head[2] === n)?.[3];
  return n && !/\[|^(?!number|any)/.test(type ?? "any") && rest.every(isOptional);
};

/** @type {(node: any, code: string) => string} What stands for a statement's `code` in a script. */
const asScript = (node, code) => {
  if (node.type === "ExportDefaultDeclaration") {
    return code.replace(/export\s+default/, node.declaration.id ? "" : "exports.default =");
  }
  if (node.declaration) return code.replace("export", "");
  if (!/^(Import|Export)/.test(node.type)) return code;
  let script = "";
  if (node.type === "ImportDeclaration") {
    const value = `(await import(${node.source.raw}))`;
    script = `;${value};`;
    for (const { type, local, imported } of node.specifiers) {
      const part = type === "ImportNamespaceSpecifier" ? "" : `.${nameOf(imported) ?? "default"}`;
      script += `const ${local.name} = ${value}${part};`;
    }
  }
  return script + code.replace(/[^\n]/g, "");
};

/**
 * @param {string} copy
 * @param {string} place
 * @returns {{file: string, text: string, statements: any[]}}
 */
function read(copy, place) {
  [file, original] = [copy, fs.readFileSync(copy, "utf8")];
  const text = javascript();
  const statements = parse(text);
  if (/["'](node:)?(worker_threads|cluster)["']/.test(text)) say("threads");
  if (text.includes("//# sourceMappingURL=data:")) say("flag --enable-source-maps");
  return { file: place, text, statements };
}

const words = process.argv.slice(2);
const places = words.filter((_, index) => index % 2 === 1);
const others = places.slice(1).map((place, index) => read(words[2 * index + 2], place));
const main = read(words[0], places[0]);
const { text, statements } = main;
const defined = statements.flatMap((statement) => [...definitions(statement)]);

const sized = defined.filter(takesN).map(({ name }) => name);
for (const { name, value, owner } of defined) {
  const isGivenN = owner && [owner, `new ${owner}`].some((it) => sized.includes(it)) && value.params?.every(isOptional);
  const isAlias = !value.params && (JUDGES_NAME.test(name) || sized.includes(value.name));
  if ((takesN({ name, value }) || isGivenN || isAlias) && /^[\p{L}\w$]+$/u.test(name)) {
    if (!defined.some((other) => other.owner === name)) say(`function ${name}`);
  }
}
const isForPage = needsPage(text) && !text.includes("document.write");
if (isForPage) say(`note ${PAGE_NOTE}`);
if (statements.some(acts) && (!isForPage || /console\.log|alert\(/.test(text))) say("main");
if (defined.some(({ owner }) => owner === "Solution")) say("judge");

const variables = new Set(defined.filter(({ isVariable }) => isVariable).map(({ name }) => name));
const values = Array.from(variables, (name) => `...(typeof ${name} !== "undefined" && { ${name} })`);
// The script keeps every line where it was. It returns a function that runs the file and gives its names.
let body = text;
if (statements.some((statement) => modules.imported(statement, main.file, places))) {
  // Only as modules do the files see each other's variables change.
  others.forEach((other) => modules.write(other, places, ""));
  modules.write(main, places, `export const queensDefined = { ${values} };`);
  body = `const main = await import(${JSON.stringify(url.pathToFileURL(modules.runnable(main.file)))});`;
  values.splice(0, Infinity, "...main", "...main.queensDefined");
} else {
  for (const node of statements.reverse()) {
    body = body.slice(0, node.start) + asScript(node, body.slice(node.start, node.end)) + body.slice(node.end);
  }
  body = body.replace(/^#!/, "//").replace(/import\.meta/g, "module.meta");
}
fs.writeFileSync(path.join(__dirname, "code.cjs"), `return async () => { ${body}\n;return { ${values} }; };`);
