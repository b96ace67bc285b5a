// The frame in which pasted code runs. Removing it ends all that runs in it.

import { download } from "./engine.js";

/** For each language: the modules of its worker, each after those that it imports, and the files that it is handed. */
const GUESTS = {
  javascript: { modules: ["guest", "console", "streams", "library", "node"], parts: ["sandbox/acorn.js"] },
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

/** The milliseconds after which a frame that does not answer is taken for dead. */
const SILENCE = 3000;

/**
 * @param {Supplies} supplied
 * @returns {{element: HTMLIFrameElement, port: MessagePort}} A new frame, and the way to it.
 */
function newFrame(supplied) {
  const { port1, port2 } = new MessageChannel();
  const element = Object.assign(document.createElement("iframe"), { src: "sandbox/frame.html", hidden: true });
  element.sandbox.add("allow-scripts");
  element.addEventListener("load", () => element.contentWindow?.postMessage(supplied, "*", [port2]), { once: true });
  document.body.append(element);
  return { element, port: port1 };
}

/**
 * @param {MessagePort} port
 * @returns {Promise<boolean>} Whether the frame at its other end is there.
 */
function answers(port) {
  port.postMessage({ ping: true });
  return new Promise((resolve) => {
    port.onmessage = () => resolve(true);
    setTimeout(resolve, SILENCE, false);
  });
}

/**
 * @param {Supplies} supplied
 * @param {AbortSignal} stopped Ends it.
 * @returns {MessagePort} The way by which the engine starts and ends workers.
 */
export function openSandbox(supplied, stopped) {
  const { port1, port2 } = new MessageChannel();
  let frame = newFrame(supplied);
  let wasUsed = false;
  stopped.addEventListener("abort", () => frame.element.remove());
  port1.onmessage = async ({ data, ports }) => {
    // A worker that runs out of memory takes the process of its frame with it.
    if (ports.length > 0 && wasUsed && !(await answers(frame.port)) && !stopped.aborted) {
      frame.element.remove();
      frame = newFrame(supplied);
    }
    wasUsed = true;
    frame.port.postMessage(data, [...ports]);
  };
  return port2;
}
