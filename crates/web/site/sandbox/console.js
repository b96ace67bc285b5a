// Prints values as Node does under the drivers: in full, and on one line.

/** @type {(items: string[], open: string, close: string) => string} */
const enclosed = (items, open, close) => (items.length ? `${open} ${items.join(", ")} ${close}` : open + close);

/**
 * @param {any} value
 * @param {unknown[]} outer The objects that hold it.
 * @returns {string}
 */
export function inspect(value, outer = []) {
  if (typeof value === "string") return `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"')}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function: ${value.name}]`;
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (outer.includes(value)) return "[Circular]";
  /** @type {(item: unknown) => string} */
  const inner = (item) => inspect(item, [...outer, value]);
  const kind = value.constructor?.name ?? "Object";
  if (Array.isArray(value)) return enclosed(Array.from(value, inner), "[", "]");
  if (value instanceof Set) return enclosed(Array.from(value, inner), `Set(${value.size}) {`, "}");
  if (value instanceof Map) {
    return enclosed(Array.from(value, (pair) => pair.map(inner).join(" => ")), `Map(${value.size}) {`, "}");
  }
  if (ArrayBuffer.isView(value)) {
    const items = Object.values(value).map(inner);
    return enclosed(items, `${kind}(${items.length}) [`, "]");
  }
  const fields = Object.entries(value).map(([key, item]) => `${/^\d/.test(key) ? `'${key}'` : key}: ${inner(item)}`);
  return enclosed(fields, kind === "Object" ? "{" : `${kind} {`, "}");
}

/**
 * @param {...unknown} values The first may have places such as `%d` for the others.
 * @returns {string}
 */
export function format(...values) {
  /** @type {(value: unknown) => string} */
  const shown = (value) => (typeof value === "string" ? value : inspect(value));
  const [first, ...rest] = values;
  if (typeof first !== "string" || rest.length === 0) return values.map(shown).join(" ");
  /** @type {(place: string) => string} */
  const fill = (place) => {
    if (place === "%%") return "%";
    if (rest.length === 0) return place;
    const value = rest.shift();
    return place === "%c" ? "" : place === "%j" ? JSON.stringify(value) : shown(value);
  };
  return [first.replace(/%[sdifjoOc%]/g, fill), ...rest.map(shown)].join(" ");
}

/**
 * @param {{stdout: {write: Function}, stderr: {write: Function}}} process
 * @returns {object} A console that writes to its streams.
 */
export function makeConsole({ stdout, stderr }) {
  /** @type {(stream: {write: Function}) => (...values: unknown[]) => void} */
  const printer = (stream) => (...values) => void stream.write(`${format(...values)}\n`);
  const [log, error] = [printer(stdout), printer(stderr)];
  const silent = Object.fromEntries(Object.keys(console).map((name) => [name, () => {}]));
  /** @type {(...label: unknown[]) => void} */
  const group = (...label) => (label.length ? log(...label) : undefined);
  return { ...silent, group, groupCollapsed: group, log, info: log, debug: log, dir: log, table: log, error, warn: error };
}
