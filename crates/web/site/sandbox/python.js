// Stands in for the command `python3`, with Pyodide. `launcher.py` is the other half.

import { serveRuns } from "./guest.js";

/** No request leaves the sandbox, so this address is only a name for the files that were handed in. */
const INDEX = "https://python.invalid/";

/** The bytes of its own stack that Python may use. A call through C, as of `sum` or a cache, takes some 400. */
const STACK = 200_000;

/** @type {(blob: Blob) => Promise<any>} */
const importBlob = (blob) => import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));

/**
 * @param {Record<string, Blob>} parts
 * @returns {Promise<any>} Pyodide, with no packages but the standard library.
 */
async function loadPython(parts) {
  const headers = { "Content-Type": "application/wasm" };
  // Pyodide takes any worker that has this for one that cannot import modules.
  Object.assign(globalThis, { importScripts: undefined });
  const realFetch = fetch;
  globalThis.fetch = async (address) => new Response(parts[String(address).slice(INDEX.length)], { headers });
  const { loadPyodide } = await importBlob(parts["pyodide.mjs"]);
  const pyodide = await loadPyodide({
    indexURL: INDEX,
    createPyodideModule: (await importBlob(parts["pyodide.asm.mjs"])).default,
    lockFileContents: { ...JSON.parse(await parts["pyodide-lock.json"].text()), packages: {} },
  });
  globalThis.fetch = realFetch;
  return pyodide;
}

serveRuns(async (parts) => {
  const pyodide = await loadPython(parts);
  const { FS } = pyodide;
  const names = pyodide.toPy({ __name__: "launcher" });
  pyodide.runPython(await parts["launcher.py"].text(), { globals: names, filename: "launcher.py" });
  const launch = names.get("launch");

  /** Has Python raise a RecursionError before the browser's stack, which it cannot see, runs out and ends it. */
  function guardStack() {
    const { _PyThreadState_Get: thread, _emscripten_stack_get_current: top } = pyodide._module;
    pyodide._module._PyUnstable_ThreadState_SetStackProtection(thread(), top() - STACK, STACK);
  }

  /** @param {import("./guest.js").Run} run */
  function attach(run) {
    const decoder = new TextDecoder();
    /** @type {(take: (bytes: Uint8Array) => void) => object} */
    const writer = (take) => ({
      write: (/** @type {Uint8Array} */ bytes) => {
        take(bytes.slice());
        return bytes.length;
      },
    });
    pyodide.setStdout(writer((bytes) => run.write(bytes)));
    pyodide.setStderr(writer((bytes) => run.writeError(decoder.decode(bytes, { stream: true }))));
    for (const [path, bytes] of run.start.files) {
      FS.mkdirTree(path.replace(/[^/]*$/, ""));
      FS.writeFile(path, bytes);
    }
  }

  /** @param {Map<string, Uint8Array>} files It gets those that a tool has written beside them. */
  function collect(files) {
    for (const folder of new Set(Array.from(files.keys(), (path) => path.replace(/[^/]*$/, "")))) {
      for (const path of FS.readdir(folder).map((/** @type {string} */ name) => folder + name)) {
        if (FS.isFile(FS.stat(path).mode)) files.set(path, FS.readFile(path));
      }
    }
  }

  return async (run) => {
    const { words, variables, folder, isOpen, isTool, files } = run.start;
    const read = () => run.awaitInput().then(() => run.takeInput());
    try {
      attach(run);
      run.restartClock();
      const command = JSON.stringify({ words, variables, folder, input: isOpen ? null : run.takeInput() });
      const status = await launch.callPromising(command, read, guardStack);
      if (isTool) collect(files);
      run.exit(status, true);
    } catch (/** @type {any} */ error) {
      // Python itself has ended: by `os._exit`, or since the browser's stack or memory has run out.
      if (error.name !== "Exit") run.writeError(`${error}\n`);
      run.exit(error.name === "Exit" ? error.status : 1, false);
    }
  };
});
