// Runs the jobs of the page in the compiled crates. The page stops one by ending this worker.

import { Machine } from "./machine.js";

const machine = new Machine((news) => postMessage(news));
Object.assign(globalThis, { machine });
// The bindings take this for granted, though only pasted code needs it.
if (!("Suspending" in WebAssembly)) Object.assign(WebAssembly, { Suspending: Object });

/** @type {Promise<{run: (job: string) => void, runAndWait: (job: string) => Promise<void>}> | undefined} */
let crates;

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  // wasm-bindgen writes this file.
  const bindings = await import(new URL("queens.js", location.href).href);
  await bindings.default({ module_or_path: module });
  return bindings;
}

addEventListener("message", async (event) => {
  /** @type {{module: WebAssembly.Module, job: import("./jobs.js").Job}} */
  const { module, job } = event.data;
  const [sandbox] = event.ports;
  try {
    const { run, runAndWait } = await (crates ??= instantiate(module));
    if (sandbox) machine.connect(sandbox);
    await (sandbox ? runAndWait : run)(JSON.stringify(job));
  } catch (error) {
    const words = error instanceof Error ? error.message : String(error);
    // A panic is a trap, and so is running out of memory.
    postMessage({ error: error instanceof WebAssembly.RuntimeError ? `queens itself has failed (${words})` : words });
  }
  postMessage({ done: true });
});
