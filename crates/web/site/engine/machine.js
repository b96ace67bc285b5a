// What the crates take for an operating system: a clock, a scratch folder and processes. The other half is
// `crates/sys/src/host.rs`.

import { Guests } from "./guests.js";
import { Process } from "./process.js";

/** The characters that are shown of what pasted code prints. */
const MOST_PRINTED = 4000;

export class Machine {
  /** @type {Map<string, Uint8Array>} */
  #files = new Map();
  /** @type {Process[]} By their numbers. */
  #processes = [];
  /** @type {Guests | undefined} */
  #guests;
  /** The milliseconds spent on starting interpreters. The clock stands still for that, so no program is charged. */
  #paused = 0;
  /** @type {{process: Process, text: string, decoder: TextDecoder} | undefined} The first run that printed. */
  #printed;
  #tell;

  /** @param {(news: import("./jobs.js").News) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** @param {MessagePort} sandbox The way to the frame that starts workers for programs. */
  connect(sandbox) {
    this.#guests = new Guests(sandbox);
  }

  /** @param {string} news */
  post(news) {
    this.#tell(JSON.parse(news));
  }

  now() {
    return performance.timeOrigin + performance.now() - this.#paused;
  }

  tick() {
    const steps = Array.from({ length: 5 }, () => {
      const start = performance.now();
      let now = start;
      while (now === start) now = performance.now();
      return now - start;
    });
    return Math.min(...steps);
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  write(path, text) {
    this.#files.set(path, new TextEncoder().encode(text));
  }

  /** @param {string} command */
  spawn(command) {
    return this.#processes.push(new Process(JSON.parse(command), this.#files)) - 1;
  }

  /**
   * @param {number} process
   * @param {string} text
   */
  send(process, text) {
    this.#processes[process].send(text);
  }

  /** @param {number} process */
  close(process) {
    this.#processes[process].close();
  }

  /**
   * A process starts when it is first read, since only then is it known whether its input is complete.
   * @param {number} number
   * @returns {Promise<Uint8Array | undefined>}
   */
  async read(number) {
    const process = this.#processes[number];
    if (!process.guest && this.#guests) {
      const start = performance.now();
      process.start(await this.#guests.take());
      this.#paused += performance.now() - start;
    }
    const chunk = await process.read();
    if (chunk?.length && !process.command.isTool) this.#overhear(process, chunk);
    return chunk;
  }

  /** @param {number} process */
  exit(process) {
    return JSON.stringify(this.#processes[process].exit);
  }

  /** @param {number} number */
  kill(number) {
    const process = this.#processes[number];
    if (process?.guest) this.#guests?.release(process.guest, process.end());
    delete this.#processes[number];
  }

  /**
   * Passes on what the pasted code prints, from the first run in which it does. The textbook has no folder.
   * @param {Process} process
   * @param {Uint8Array} chunk
   */
  #overhear(process, chunk) {
    const printed = this.#printed ?? { process, text: "", decoder: new TextDecoder() };
    if (printed.process !== process || printed.text.length >= MOST_PRINTED || !process.command.folder) return;
    // A driver starts each line of its own with a mark, and no chunk ends within one.
    const [first, ...marked] = printed.decoder.decode(chunk, { stream: true }).split("\x1e");
    const text = first + marked.map((part) => part.replace(/^[^\n]*\n?/, "")).join("");
    if (text.trim() === "") return;
    printed.text = (printed.text + text).slice(0, MOST_PRINTED);
    this.#printed = printed;
    this.#tell({ printed: printed.text + (printed.text.length < MOST_PRINTED ? "" : "…") });
  }
}
