// What a visitor has typed, in the browser's storage. Each draft is known by the time at which it was begun.

/**
 * @typedef {import("./sandbox.js").Language} Language
 * @typedef {{text: string, language: Language, changed: number}} Draft
 */

/** The start of each key. The number is the version of what is stored. */
const STORED = "queens-playground/1/";

/** @type {(name: unknown) => Language} */
export const languageCalled = (name) => (name === "python" ? "python" : "javascript");

/** @returns {Map<string, Draft>} Those that are stored, the one that was changed last first. */
function stored() {
  /** @type {[string, Draft][]} */
  const all = [];
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(STORED))) {
      const { text, language, changed } = JSON.parse(localStorage[key]);
      all.push([key.slice(STORED.length), { text: String(text), language: languageCalled(language), changed }]);
    }
  } catch {
    // The browser allows no storage, which the visitor is told when they type.
  }
  return new Map(all.sort(([, one], [, other]) => other.changed - one.changed));
}

export class Drafts {
  all = stored();

  /** @param {(id: string) => void} hear Is told of each that another tab has changed. */
  constructor(hear) {
    addEventListener("storage", ({ key }) => {
      const id = key?.slice(STORED.length) ?? "";
      const draft = stored().get(id);
      if (!key?.startsWith(STORED) || !draft) return;
      this.all.set(id, draft);
      hear(id);
    });
  }

  /**
   * @param {string} id
   * @param {Draft | undefined} draft It is deleted if this is undefined.
   * @returns {boolean} Whether that will outlast the page.
   */
  put(id, draft) {
    if (draft) this.all.set(id, draft);
    else this.all.delete(id);
    try {
      if (draft) localStorage.setItem(STORED + id, JSON.stringify(draft));
      else localStorage.removeItem(STORED + id);
      return true;
    } catch {
      return false;
    }
  }
}
