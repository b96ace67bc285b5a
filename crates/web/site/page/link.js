// The settings of every part, which are kept in the address after its `#`. That is never sent to the server.
//
// A link may have been cut short or edited, so what cannot be read gets its default.

/** @typedef {import("../engine/jobs.js").Place} Place */

const VERSION = "1";
/** Some browsers refuse to change the address more than a few times a second. */
const DELAY = 250;

const settings = new URLSearchParams(location.hash.slice(1));
/** Whether the link was made by a later playground, and so may mean something else. */
export const isTooNew = (settings.get("v") ?? VERSION) !== VERSION;
/** @type {number | undefined} */
let timer;

/**
 * @param {Record<string, string>} [more]
 * @returns {string} The link to the page as it is now, with `more` settings.
 */
export function address(more = {}) {
  const all = new URLSearchParams({ v: VERSION, ...Object.fromEntries(settings), ...more });
  return `${location.href.replace(/#.*/, "")}#${String(all).replaceAll("%2C", ",")}`;
}

/** @param {Record<string, string | number | string[] | Place[] | undefined>} changes One that is undefined goes. */
export function save(changes) {
  for (const [name, value] of Object.entries(changes)) {
    const items = Array.isArray(value) ? value.map((item) => (Array.isArray(item) ? item.join("-") : item)) : [value];
    if (value === undefined) settings.delete(name);
    else settings.set(name, items.join(","));
  }
  timer ??= window.setTimeout(write, DELAY);
}

/** Brings the address up to date now. */
export function write() {
  clearTimeout(timer);
  timer = undefined;
  history.replaceState(null, "", address());
}

/** @param {string} name */
export function text(name) {
  return settings.get(name) ?? undefined;
}

/**
 * @param {string} name
 * @returns {string[] | undefined}
 */
export function list(name) {
  return text(name)?.split(",").filter(Boolean);
}

/**
 * @param {string} name
 * @param {number} size
 * @returns {Place[]} Its squares that are on a board of this size, each once.
 */
export function places(name, size) {
  const found = Array.from(new Set(list(name)), (item) => item.match(/^(0|[1-9]\d*)-(0|[1-9]\d*)$/));
  return found.flatMap((it) => (it && Math.max(+it[1], +it[2]) < size ? [/** @type {Place} */ ([+it[1], +it[2]])] : []));
}

// Another link has been opened in this tab.
addEventListener("hashchange", () => {
  clearTimeout(timer);
  location.reload();
});
