// The code in the editor: an example, that of a link, or a draft of the visitor's.
//
// A change to an example or to a link's code begins a new draft. So nothing that is opened can replace their work.

import { locate } from "./dom.js";
import { Drafts, languageCalled } from "./drafts.js";
import { download } from "./engine.js";
import * as link from "./link.js";

/** @typedef {import("./sandbox.js").Language} Language */

const FROM_LINK = "link";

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
  /** Its value is the name of an example, the id of a draft, or `FROM_LINK`. */
  #choice;
  #yours;
  #languages;
  #delete;
  #notice;
  #drafts = new Drafts((id) => {
    this.#listDrafts(this.#choice.value);
    if (id === this.#choice.value) this.#open();
  });
  /** @type {{text: string, language: Language} | undefined} */
  #linked;
  /** How many times a text has been asked for. Only the last is shown. */
  #asked = 0;
  /** Settles once that is shown. */
  opened = Promise.resolve();

  /** @param {HTMLElement} part */
  constructor(part) {
    this.#area = locate(part, "textarea", HTMLTextAreaElement);
    this.#numbers = locate(part, ".numbers", HTMLElement);
    this.#choice = locate(part, "[name=example]", HTMLSelectElement);
    this.#yours = locate(part, ".yours", HTMLOptGroupElement);
    this.#languages = locate(part, "[name=language]", HTMLSelectElement);
    this.#delete = locate(part, ".delete", HTMLButtonElement);
    this.#notice = locate(part, ".notice", HTMLElement);

    this.#languages.value = languageCalled(link.text("language"));
    const text = link.text("code");
    if (text !== undefined) {
      this.#linked = { text, language: this.language };
      this.#choice.add(new Option("the link's code", FROM_LINK));
    }
    const [latest] = this.#drafts.all.keys();
    this.#listDrafts(this.#linked ? FROM_LINK : (link.text("draft") ?? link.text("example") ?? latest));
    this.#open();

    this.#choice.addEventListener("change", () => this.#open());
    this.#languages.addEventListener("change", () => (this.#held() ? this.#keep() : this.#open()));
    this.#delete.addEventListener("click", () => {
      if (!confirm("Delete this code of yours?")) return;
      this.#drafts.put(this.#choice.value, undefined);
      this.#listDrafts();
      this.#choice.focus();
      this.#open();
    });
    this.#area.addEventListener("input", (event) => {
      const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
      if (isPasted) this.#languages.value = languageOf(this.text) ?? this.language;
      this.#keep();
    });
    this.#area.addEventListener("keydown", (event) => this.#indent(event));
    this.#area.addEventListener("scroll", () => (this.#numbers.scrollTop = this.#area.scrollTop));
  }

  get text() {
    return this.#area.value;
  }

  get language() {
    return languageCalled(this.#languages.value);
  }

  /** The code that is chosen, unless it is an example. */
  #held() {
    return this.#choice.value === FROM_LINK ? this.#linked : this.#drafts.all.get(this.#choice.value);
  }

  /** @param {string} [chosen] The first example is, if there is no such choice. */
  #listDrafts(chosen = "") {
    const options = Array.from(this.#drafts.all.keys(), (id) => {
      const begun = new Date(Number(id)).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" });
      return new Option(`yours, of ${begun}`, id);
    });
    this.#yours.replaceChildren(...options);
    this.#yours.hidden = options.length === 0;
    this.#choice.value = chosen;
    this.#choice.selectedIndex = Math.max(0, this.#choice.selectedIndex);
  }

  /** Shows what is chosen. */
  #open() {
    const asked = ++this.#asked;
    const held = this.#held();
    this.#languages.value = held?.language ?? this.language;
    const path = `examples/${this.#choice.value}.${this.language === "python" ? "py" : "js"}`;
    const text = held ? Promise.resolve(held.text) : download(path).then((file) => file.text());
    this.#showChoice();
    this.opened = text.then(
      (text) => {
        if (asked !== this.#asked) return;
        this.#area.value = text;
        this.#number();
      },
      (error) => void (this.#notice.textContent = `${error.message}.`),
    );
  }

  /** Saves the text as the draft that is chosen, or else as a new one. */
  #keep() {
    this.#asked++;
    const isNew = !this.#drafts.all.has(this.#choice.value);
    const id = isNew ? String(Date.now()) : this.#choice.value;
    const isSafe = this.#drafts.put(id, { text: this.text, language: this.language, changed: Date.now() });
    if (isNew) this.#listDrafts(id);
    this.#number();
    this.#showChoice();
    if (!isSafe) this.#notice.textContent = "This browser does not let the page keep your code. Copy it before you leave.";
  }

  /** Has the address and the controls agree with what is chosen. */
  #showChoice() {
    const { value } = this.#choice;
    const [isDraft, isLinked] = [this.#drafts.all.has(value), value === FROM_LINK];
    const wasDraft = !this.#delete.hidden;
    this.#delete.hidden = !isDraft;
    this.#notice.textContent = isLinked ? "This code came with the link. It does not run until you press Run." : "";
    link.save({
      code: isLinked ? this.#linked?.text : undefined,
      draft: isDraft ? value : undefined,
      example: isDraft || isLinked ? undefined : value,
      language: this.language,
    });
    // A reload may follow the first change at once.
    if (isDraft && !wasDraft) link.write();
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
