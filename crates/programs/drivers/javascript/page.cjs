// Stands in for a browser, as far as a page's script needs one to define its functions.

"use strict";

/** @type {Record<string | symbol, unknown>} What ends a loop over an element, or a wait for it. */
const ENDS = {
  [Symbol.iterator]: () => [].values(),
  [Symbol.toPrimitive]: () => "",
  then: undefined,
  length: 0,
  firstChild: null,
  lastChild: null,
  hasChildNodes: () => false,
};

/** @type {any} Any part of a page. It has every property and method, and none does anything. */
const inert = new Proxy(function () {}, {
  get: (target, name) => (name in ENDS ? ENDS[name] : name === "prototype" ? target.prototype : inert),
  set: () => true,
  apply: () => inert,
  construct: () => inert,
});

/**
 * @param {string} code
 * @returns {boolean} Whether it takes a page for granted. Other code asks whether there is one.
 */
function needsPage(code) {
  return /\bdocument\.write/.test(code) || (/\b(window|document)\.\w/.test(code) && !/typeof (window|document)/.test(code));
}

/** @returns {void} */
function supplyPage() {
  /** @type {(...parts: unknown[]) => boolean} */
  const write = (...parts) => process.stdout.write(parts.join("").replace(/<br\s*\/?>/gi, "\n"));
  /** @type {Record<string | symbol, unknown>} */
  const written = { write, writeln: (text = "") => write(text, "\n") };
  const document = new Proxy(written, { get: (_, name) => written[name] ?? inert });
  const others = ["addEventListener", "requestAnimationFrame", "location", "Image", "Audio", "$"];
  Object.assign(globalThis, { window: globalThis, document }, Object.fromEntries(others.map((name) => [name, inert])));
}

module.exports = { needsPage, supplyPage };
