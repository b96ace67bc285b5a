// The page's side of a worker that runs jobs.

/** @typedef {import("../engine/jobs.js").News} News */

/**
 * @param {string} path Within the site.
 * @returns {Promise<Blob>}
 */
export async function download(path) {
  const response = await fetch(path).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} could not be downloaded; check the connection, and try again`);
  return response.blob();
}

/** @type {Promise<WebAssembly.Module> | undefined} It is compiled once, so that a new worker starts at once. */
let compiled;

/** Runs one job at a time. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((isDone: boolean) => void) | undefined} Ends the job that is under way. */
  #finish;

  /**
   * Stops any job that is under way, and starts this one.
   * @param {import("../engine/jobs.js").Job} job
   * @param {(news: News) => void} hear
   * @param {MessagePort} [sandbox] For a job that runs programs.
   * @returns {Promise<boolean>} Whether it came to its end. It fails with the job's error.
   */
  run(job, hear, sandbox) {
    if (this.#finish) this.stop();
    const worker = (this.#worker ??= new Worker("engine/worker.js", { type: "module" }));
    // Not every server gives the type that streaming needs.
    const module = (compiled ??= download("engine/queens_bg.wasm").then(async (blob) =>
      WebAssembly.compile(await blob.arrayBuffer()),
    ));
    return new Promise((resolve, reject) => {
      /** @param {Error} error */
      const fail = (error) => {
        reject(error);
        // What has failed may have left the module in any state.
        if (this.#worker === worker) this.stop();
      };
      this.#finish = resolve;
      worker.onerror = () => fail(new Error("a worker could not be started; check the connection, and try again"));
      worker.onmessage = (/** @type {MessageEvent<News>} */ { data: news }) => {
        if (news.error !== undefined) return fail(new Error(news.error));
        if (!news.done) return hear(news);
        this.#finish = undefined;
        resolve(true);
      };
      module.then((module) => worker.postMessage({ module, job }, sandbox ? [sandbox] : []), fail);
    });
  }

  /** Ends the worker, whatever it is doing. */
  stop() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#finish?.(false);
    this.#worker = this.#finish = undefined;
  }
}
