// The frame in which pasted code runs. Removing it ends all that runs in it.

import { download } from "./engine.js";

/** For each language: the modules of its worker, each after those that it imports, and the files that it is handed. */
const GUESTS = {
  javascript: { modules: ["guest", "console", "library", "node"], parts: ["sandbox/acorn.js"] },
  python: {
    modules: ["guest", "python"],
    parts: [
      "sandbox/launcher.py",
      "python/pyodide.mjs",
      "python/pyodide.asm.mjs",
      "python/pyodide.asm.wasm",
      "python/pyodide-lock.json",
      "python/python_stdlib.zip",
    ],
  },
};

/**
 * @typedef {keyof typeof GUESTS} Language
 * @typedef {{script: string, parts: Record<string, Blob>}} Supplies
 */

/** @type {Map<Language, Supplies>} */
const downloaded = new Map();

/**
 * @param {Language} language
 * @returns {Promise<Supplies>} All that its worker needs, which cannot fetch anything itself.
 */
export async function supplies(language) {
  const known = downloaded.get(language);
  if (known) return known;
  const { modules, parts } = GUESTS[language];
  const texts = await Promise.all(modules.map(async (name) => (await download(`sandbox/${name}.js`)).text()));
  const named = await Promise.all(parts.map(async (path) => [path.replace(/.*\//, ""), await download(path)]));
  // One script holds them all. Its name keeps its frames out of a stack trace, as Node's own are.
  const joined = texts.join("\n").replace(/^import .*|^export /gm, "");
  const script = `(() => {"use strict";\n${joined}\n})();\n//# sourceURL=node:browser`;
  const all = { script, parts: Object.fromEntries(named) };
  downloaded.set(language, all);
  return all;
}

/**
 * @param {Supplies} supplied
 * @returns {{frame: HTMLIFrameElement, port: MessagePort}} A new frame, and the engine's way to it.
 */
export function openSandbox(supplied) {
  const { port1, port2 } = new MessageChannel();
  const frame = Object.assign(document.createElement("iframe"), { src: "sandbox/frame.html", hidden: true });
  frame.sandbox.add("allow-scripts");
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(supplied, "*", [port2]), { once: true });
  document.body.append(frame);
  return { frame, port: port1 };
}
