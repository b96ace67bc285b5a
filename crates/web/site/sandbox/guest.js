// What every worker in the sandbox does: it takes a command from the engine, and passes its input and output on.

/**
 * @typedef {import("../engine/process.js").Command & {files: Map<string, Uint8Array>, input: string,
 *   isOpen: boolean}} Start
 * @typedef {(run: Run) => void} Interpreter It ends the run with `exit`.
 */

/** Output is sent once there are this many bytes, or the last was sent this many milliseconds ago. */
const BATCH = { bytes: 1 << 15, milliseconds: 20 };
/** But the first bytes after a request go at once, since the program may then hang. */
const URGENT = 200;
/** Nothing holds a worker's messages back. After this many bytes for one request, it stalls as at a full pipe. */
const MOST_OUTPUT = 1 << 27;
/** The characters that are kept of each end of standard error. */
const ERRORS_KEPT = 1 << 14;

// The pasted code may replace these.
const clock = performance.now.bind(performance);
const send = Function.prototype.call.bind(MessagePort.prototype.postMessage);

export class Run {
  /** @type {Uint8Array[]} */
  #output = [];
  #unsent = 0;
  #sentAt = clock();
  #sinceInput = 0;
  #errors = "";
  #startedAt = clock();
  #hasEnded = false;
  #wake = () => {};
  #port;

  /**
   * @param {Start} start
   * @param {MessagePort} port
   */
  constructor(start, port) {
    /** Its `input` is what has not been read, and `isOpen` says whether more may come. */
    this.start = start;
    this.#port = port;
  }

  /** Leaves the time so far out of its time. */
  restartClock() {
    this.#startedAt = clock();
  }

  /** @param {{input?: string, close?: true}} message */
  hear({ input = "", close }) {
    this.start.input += input;
    this.start.isOpen &&= !close;
    this.#wake();
  }

  /** @returns {Promise<void>} It waits until there is input, or can be no more. */
  async awaitInput() {
    this.#flush();
    this.#sinceInput = 0;
    while (this.start.isOpen && this.start.input === "") {
      await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    }
  }

  /** @returns {string} The input that has come. */
  takeInput(most = Infinity) {
    const taken = this.start.input.slice(0, most);
    this.start.input = this.start.input.slice(taken.length);
    return taken;
  }

  /** @param {Uint8Array} bytes They are not changed afterwards. */
  write(bytes) {
    if (this.#hasEnded) return;
    this.#output.push(bytes);
    this.#unsent += bytes.length;
    this.#sinceInput += bytes.length;
    const isDue = this.#unsent >= BATCH.bytes || clock() - this.#sentAt >= BATCH.milliseconds;
    if (isDue || this.#sinceInput <= URGENT) this.#flush();
    while (this.#sinceInput > MOST_OUTPUT) clock();
  }

  /** @param {string} text */
  writeError(text) {
    this.#errors += text;
    if (this.#errors.length <= 2 * ERRORS_KEPT) return;
    this.#errors = this.#errors.slice(0, ERRORS_KEPT) + this.#errors.slice(-ERRORS_KEPT);
  }

  /**
   * @param {number} status
   * @param {boolean} isFit Whether this worker can run another program.
   */
  exit(status, isFit) {
    if (this.#hasEnded) return;
    this.#flush();
    this.#hasEnded = true;
    const microseconds = 1000 * (clock() - this.#startedAt);
    const files = this.start.isTool ? this.start.files : undefined;
    send(this.#port, { exit: { status: status & 255, microseconds, errors: this.#errors, isFit, files } });
  }

  #flush() {
    if (this.#unsent === 0) return;
    const output = new Uint8Array(this.#unsent);
    let filled = 0;
    for (const bytes of this.#output.splice(0)) {
      output.set(bytes, filled);
      filled += bytes.length;
    }
    send(this.#port, { output }, [output.buffer]);
    this.#unsent = 0;
    this.#sentAt = clock();
  }
}

/** @param {(parts: Record<string, Blob>) => Promise<Interpreter>} boot Makes the interpreter of these files. */
export function serveRuns(boot) {
  // The frame must stay free to end this worker, and one program gets one core.
  for (const name of ["postMessage", "Worker"]) Reflect.deleteProperty(globalThis, name);

  /** @param {MessageEvent} event */
  const begin = async ({ data: parts, ports: [port] }) => {
    try {
      const interpret = await boot(parts);
      /** @type {Run | undefined} */
      let run;
      port.onmessage = ({ data }) => (data.run ? interpret((run = new Run(data.run, port))) : run?.hear(data));
      send(port, { isReady: true });
    } catch (error) {
      send(port, { failure: String(error) });
    }
  };
  addEventListener("message", begin, { once: true });
}
