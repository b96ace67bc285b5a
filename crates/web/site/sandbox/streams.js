// Node's buffers and events, standard input, and `readline`.

/** Node's `Buffer`, as far as it holds text. */
export class Bytes extends Uint8Array {
  /** @param {number} length */
  static alloc = (length) => new Bytes(length);

  /** @type {any} */
  static from = (/** @type {any} */ data) => new Bytes(typeof data === "string" ? new TextEncoder().encode(data) : data);

  /** @param {unknown[]} chunks */
  static concat = (chunks) => Bytes.from(chunks.join(""));

  toString(encoding = "utf8", start = 0, end = this.length) {
    return new TextDecoder(encoding).decode(this.subarray(start, end));
  }
}

/** @returns {any} Node's `EventEmitter`. */
export function emitter() {
  /** @type {Map<string, Function[]>} */
  const listeners = new Map();
  const events = {
    /** @type {(name: string, listener: Function) => object} */
    on(name, listener) {
      listeners.set(name, [...(listeners.get(name) ?? []), listener]);
      return events;
    },
    /** @type {(name: string, value?: unknown) => boolean} */
    emit(name, value) {
      listeners.get(name)?.forEach((listener) => listener(value));
      return listeners.has(name);
    },
  };
  return Object.assign(events, { once: events.on });
}

/**
 * @param {any} fs
 * @returns {any} `process.stdin`. It starts to flow when someone listens for its data.
 */
export function makeInput(fs) {
  const stdin = Object.assign(emitter(), { fd: 0, read: () => fs.readFileSync(0, "utf8") || null });
  for (const name of ["setEncoding", "resume", "pause", "destroy", "unref"]) stdin[name] = () => stdin;
  stdin[Symbol.asyncIterator] = async function* () {
    yield fs.readFileSync(0, "utf8");
  };
  const flow = async () => {
    const buffer = Bytes.alloc(4096);
    for (let length; (length = await fs.readSync(0, buffer)) > 0; ) stdin.emit("data", buffer.toString("utf8", 0, length));
    stdin.emit("end");
  };
  const listen = stdin.on;
  /** @type {Promise<void> | undefined} */
  let flowing;
  /** @type {(name: string, listener: Function) => object} */
  stdin.on = stdin.once = (name, listener) => {
    if (name === "data") flowing ??= flow();
    if (name === "readable") flowing ??= Promise.resolve().then(() => stdin.emit(name)).then(flow);
    return listen(name, listener);
  };
  return stdin;
}

/**
 * @param {any} options They, or the input alone.
 * @param {any} [ownOutput]
 * @returns {any} What `readline.createInterface` gives, in both its forms.
 */
export function createInterface(options, ownOutput) {
  const { input = options, output = ownOutput } = options;
  const reader = emitter();
  let prompt = options.prompt ?? "> ";
  reader.setPrompt = (/** @type {string} */ text) => (prompt = text);
  reader.prompt = () => output?.write(prompt);
  /** @type {Function[]} The questions that wait for a line. */
  const askers = [];
  let [rest, isClosed] = ["", false];
  /** @type {(line: string) => void} */
  const hear = (line) => isClosed || (askers.shift() ?? reader.emit.bind(null, "line"))(line);
  reader.close = () => {
    if (!isClosed) queueMicrotask(() => reader.emit("close"));
    isClosed = true;
  };
  reader.question = (/** @type {string} */ question, /** @type {Function=} */ answer) => {
    output?.write(question);
    return new Promise((resolve) => askers.push(answer ?? resolve));
  };
  reader[Symbol.asyncIterator] = async function* () {
    /** @type {string[]} */
    const lines = [];
    await new Promise((resolve) => reader.on("line", lines.push.bind(lines)).on("close", resolve));
    yield* lines;
  };
  input.on("data", (/** @type {string} */ text) => {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(hear);
  });
  input.on("end", () => {
    if (rest) hear(rest);
    reader.close();
  });
  return reader;
}
