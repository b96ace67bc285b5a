// The visitor's code: an example, or that of a link, with whatever they have made of it.
//
// Each starting point has a draft of its own in the browser's storage. So neither looking at another example nor
// opening a link can cost a visitor their work.

import { locate } from "./dom.js";
import { download } from "./engine.js";
import * as link from "./link.js";

/**
 * @typedef {import("./sandbox.js").Language} Language
 * @typedef {{text: string, language: Language}} Draft
 */

/** The start of each key in the storage. The number is the version of what is stored. */
const STORED = "queens-playground/1/";
const FROM_LINK = "link";

/** @type {(name: unknown) => Language} */
const languageCalled = (name) => (name === "python" ? "python" : "javascript");

/**
 * @param {string} key
 * @returns {any} Nothing, too, if the browser allows no storage.
 */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(STORED + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value It is removed if this is undefined.
 * @returns {boolean} Whether the browser has allowed it.
 */
function remember(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(STORED + key);
    else localStorage.setItem(STORED + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} text
 * @returns {Language | undefined} Its language, if that is plain.
 */
function languageOf(text) {
  const isPython = /^\s*def \w+\(.*:\s*(#.*)?$/m.test(text);
  const isScript = /\bfunction\b.*\(.*\{|=>\s*\{|^\s*(const|let|var) \w+ *=/m.test(text);
  return isPython === isScript ? undefined : languageCalled(isPython && "python");
}

export class Editor {
  #area;
  #numbers;
  #start;
  #languages;
  #reset;
  #notice;
  /** @type {Draft | undefined} */
  #linked;
  /** How many times a text has been asked for. Only the last is shown. */
  #asked = 0;
  /** Settles once that is shown. */
  opened = Promise.resolve();

  /** @param {HTMLElement} part */
  constructor(part) {
    this.#area = locate(part, "textarea", HTMLTextAreaElement);
    this.#numbers = locate(part, ".numbers", HTMLElement);
    this.#start = locate(part, "[name=example]", HTMLSelectElement);
    this.#languages = locate(part, "[name=language]", HTMLSelectElement);
    this.#reset = locate(part, ".reset", HTMLButtonElement);
    this.#notice = locate(part, ".notice", HTMLElement);

    const last = recall("last");
    this.#languages.value = languageCalled(link.text("language") ?? last?.language);
    const text = link.text("code");
    if (text !== undefined) {
      this.#linked = { text, language: this.language };
      this.#start.add(new Option("the link's code", FROM_LINK));
    }
    this.#start.value = this.#linked ? FROM_LINK : (link.text("example") ?? last?.example);
    this.#start.selectedIndex = Math.max(0, this.#start.selectedIndex);

    this.#start.addEventListener("change", () => this.#open());
    this.#languages.addEventListener("change", () => (this.#isExample() ? this.#open() : this.#keep()));
    this.#reset.addEventListener("click", () => {
      if (!confirm("Throw your changes away?")) return;
      remember(this.#key(), undefined);
      this.#area.focus();
      this.#open();
    });
    this.#area.addEventListener("input", (event) => {
      const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
      if (isPasted) this.#languages.value = languageOf(this.text) ?? this.language;
      this.#keep();
    });
    this.#area.addEventListener("keydown", (event) => this.#indent(event));
    this.#area.addEventListener("scroll", () => (this.#numbers.scrollTop = this.#area.scrollTop));
    this.#open();
  }

  get text() {
    return this.#area.value;
  }

  get language() {
    return languageCalled(this.#languages.value);
  }

  #key(start = this.#start.value) {
    return start === FROM_LINK ? `link/${this.#linked?.text}` : `example/${start}`;
  }

  /** Whether it shows an example as that came. */
  #isExample() {
    return this.#reset.hidden && this.#start.value !== FROM_LINK;
  }

  /** Shows the draft of the starting point that is chosen, or else its own text. */
  #open() {
    const asked = ++this.#asked;
    const isLinked = this.#start.value === FROM_LINK;
    /** @type {Draft | undefined} */
    const draft = recall(this.#key());
    const known = draft ?? (isLinked ? this.#linked : undefined);
    this.#languages.value = languageCalled(known?.language ?? this.language);
    this.#reset.hidden = !draft;
    this.#notice.textContent = isLinked ? "This code came with the link. It does not run until you press Run." : "";
    const path = `examples/${this.#start.value}.${this.language === "python" ? "py" : "js"}`;
    const text = known ? Promise.resolve(String(known.text)) : download(path).then((file) => file.text());
    this.#saveChoice();
    this.opened = text.then(
      (text) => {
        if (asked !== this.#asked) return;
        this.#area.value = text;
        this.#number();
      },
      (error) => void (this.#notice.textContent = `${error.message}.`),
    );
  }

  #keep() {
    this.#asked++;
    this.#reset.hidden = false;
    if (!remember(this.#key(), { text: this.text, language: this.language })) {
      this.#notice.textContent = "This browser does not let the page keep your code. Copy it before you leave.";
    }
    this.#number();
    this.#saveChoice();
  }

  #saveChoice() {
    for (const option of this.#start.options) {
      const name = (option.dataset.name ??= option.text);
      option.text = recall(this.#key(option.value)) ? `yours, in place of ${name.replace(/:.*/, "")}` : name;
    }
    const example = this.#start.value;
    if (example === FROM_LINK) return link.save({ code: this.#linked?.text, language: this.#linked?.language });
    link.save({ code: undefined, example, language: this.language });
    remember("last", { example, language: this.language });
  }

  #number() {
    this.#numbers.textContent = Array.from(this.text.split("\n"), (_, line) => line + 1).join("\n");
  }

  /**
   * A new line starts as far in as the last. Tab is left to move the focus.
   * @param {KeyboardEvent} event
   */
  #indent(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const before = this.text.slice(0, this.#area.selectionStart);
    const indent = before.slice(before.lastIndexOf("\n") + 1).match(/^[ \t]*/)?.[0];
    // Nothing else inserts text so that it can be undone.
    if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }
}
