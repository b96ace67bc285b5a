// One run of a program in a guest. Pasted code can forge whatever its guest says, so all of that is checked.

/**
 * @typedef {{words: string[], folder: string | null, variables: Record<string, string>, isTool: boolean}} Command
 * @typedef {import("./guests.js").Guest} Guest
 */

/** After these milliseconds a read returns with nothing, so that the crates can look at their timeouts. */
const TICK = 50;
/** The milliseconds that Python has to end by itself. That is far cheaper than starting it again. */
const GRACE = 150;
/** The characters that are kept of standard error. */
const MOST_ERRORS = 40_000;

/** @type {(value: unknown, most: number) => number} */
const whole = (value, most) => (typeof value === "number" && value > 0 ? Math.min(Math.round(value), most) : 0);

export class Process {
  /** @type {Guest | undefined} */
  guest;
  /** @type {[status: number, microseconds: number, errors: string] | undefined} */
  exit;
  #isFit = false;
  #isOpen = true;
  #input = "";
  /** @type {Uint8Array[]} */
  #output = [];
  #wake = () => {};
  #files;

  /**
   * @param {Command} command
   * @param {Map<string, Uint8Array>} files The scratch folder, which a tool may add to.
   */
  constructor(command, files) {
    this.command = command;
    this.#files = files;
  }

  /** @param {Guest} guest */
  start(guest) {
    this.guest = guest;
    const { words, folder } = this.command;
    const script = words.find((word) => word.startsWith("/"));
    const folders = [script?.replace(/\/[^/]*$/, ""), folder];
    const files = new Map([...this.#files].filter(([path]) => folders.some((it) => path.startsWith(`${it}/`))));
    guest.port.onmessage = ({ data }) => this.#hear(data ?? {});
    guest.port.postMessage({ run: { ...this.command, files, input: this.#input, isOpen: this.#isOpen } });
  }

  /** @param {string} input */
  send(input) {
    if (this.guest) this.guest.port.postMessage({ input });
    else this.#input += input;
  }

  close() {
    if (this.#isOpen) this.guest?.port.postMessage({ close: true });
    this.#isOpen = false;
  }

  /** @returns {Promise<Uint8Array | undefined>} A chunk, which may be empty, or nothing at the end. */
  async read() {
    if (this.#output.length === 0 && !this.exit) await this.#next(TICK);
    return this.#output.shift() ?? (this.exit ? undefined : new Uint8Array());
  }

  /** @returns {Promise<boolean>} Whether its guest can run another program. */
  async end() {
    this.close();
    const deadline = performance.now() + (this.command.words[0] === "node" ? 0 : GRACE);
    while (!this.exit && performance.now() < deadline) await this.#next(deadline - performance.now());
    return this.#isFit;
  }

  /** @param {number} milliseconds How long to wait at most for a message. */
  async #next(milliseconds) {
    let timer;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      timer = setTimeout(this.#wake, milliseconds);
    });
    clearTimeout(timer);
  }

  /** @param {{output?: unknown, exit?: Record<string, unknown>}} message */
  #hear({ output, exit }) {
    if (this.exit) return;
    if (output instanceof Uint8Array) this.#output.push(output);
    if (exit) {
      const errors = typeof exit.errors === "string" ? exit.errors.slice(-MOST_ERRORS) : "";
      // Encoding mends any half of a surrogate pair, which JSON would pass on.
      const mended = new TextDecoder().decode(new TextEncoder().encode(errors));
      this.exit = [whole(exit.status, 255), whole(exit.microseconds, 1e12), mended];
      this.#isFit = exit.isFit === true;
      // A tool runs none of the pasted code.
      if (this.command.isTool && exit.files instanceof Map) {
        exit.files.forEach((bytes, path) => this.#files.set(path, bytes));
      }
    }
    this.#wake();
  }
}
