// The controls and the outputs that several parts have.

import { element, locate } from "./dom.js";
import * as link from "./link.js";

/** What the player needs no room for, or cannot offer, within this page. */
const PLAYER_STYLE = `<style>
  h1 { font-size: 1.1rem; }
  .advice { display: none; }
  @media (hover: none) { .keys { display: none; } }
</style>`;

/**
 * Fills a list with the numbers between its `data-from` and `data-to`, and keeps its choice in the link.
 * @param {HTMLSelectElement} select Its name is that of the setting, and its `data-usual` the default.
 */
export function chooseNumber(select) {
  const { from, to, usual = "" } = select.dataset;
  for (let number = Number(from); number <= Number(to); number++) select.add(new Option(String(number)));
  select.value = link.text(select.name) ?? usual;
  select.value ||= usual;
  select.addEventListener("change", () => link.save({ [select.name]: select.value }));
  return select;
}

/**
 * Gives each strategy a box, and keeps those that are ticked in the link.
 * @param {HTMLFieldSetElement} group Its name is that of the setting, and its `data-usual` the default.
 * @param {import("../engine/jobs.js").Strategy[]} strategies
 * @returns {() => string[]} The names that are ticked.
 */
export function chooseStrategies(group, strategies) {
  const wanted = link.list(group.name) ?? group.dataset.usual?.split(",") ?? [];
  const boxes = strategies.map(({ name, idea }) => {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", value: name });
    box.checked = wanted.includes(name);
    box.ariaDescription = idea;
    group.append(Object.assign(element("label", box, name), { title: idea }));
    return box;
  });
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  group.addEventListener("change", () => link.save({ [group.name]: ticked() }));
  const ideas = strategies.flatMap(({ name, idea }) => [element("dt", name), element("dd", idea)]);
  group.after(element("details", element("summary", "What are these?"), element("dl", ...ideas)));
  return ticked;
}

/**
 * @param {string} words As the crates write them, with no capital and no full stop.
 * @returns {string}
 */
export function sentence(words) {
  return words.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.…])$/, ".");
}

/**
 * Has a `button` copy the link to the page.
 * @param {HTMLButtonElement} button
 * @param {() => Record<string, string>} more The settings that the address does not have.
 */
export function copyLink(button, more) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const address = link.address(more());
    try {
      await navigator.clipboard.writeText(address);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 2000);
    } catch {
      // A page that does not come by HTTPS has no clipboard.
      prompt("Copy this link:", address);
    }
  });
}

/**
 * Shows a trace page. Its script gets no origin, and so cannot reach this page.
 * @param {HTMLElement} holder
 * @param {string} page
 */
export function showPlayer(holder, page) {
  // A new frame adds nothing to the history, as a new address in an old one would.
  const frame = Object.assign(document.createElement("iframe"), { title: "The search, step by step" });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = page + PLAYER_STYLE;
  holder.replaceChildren(frame);
}

/**
 * Has the button `to-player` of a `part` lead to its player, which may be out of sight.
 * @param {HTMLElement} part
 */
export function leadToPlayer(part) {
  locate(part, ".to-player", HTMLButtonElement).addEventListener("click", () => {
    const player = locate(part, ".player", HTMLElement);
    player.scrollIntoView();
    player.querySelector("iframe")?.focus({ preventScroll: true });
  });
}

/**
 * Shows the HTML of a benchmark in place of the last, whose table may have been opened.
 * @param {HTMLElement} holder
 * @param {string} html
 */
export function showTimes(holder, html) {
  const isOpen = holder.querySelector("details")?.open;
  holder.innerHTML = html;
  locate(holder, "details", HTMLDetailsElement).open = Boolean(isOpen);
}

/** The buttons that start and stop a long job, and the lines that say how it stands. */
export class Runner {
  #start;
  #stop;
  #status;
  #doing;
  /** @type {AbortController | undefined} */
  #running;

  /**
   * @param {HTMLElement} part
   * @param {(stopped: AbortSignal) => Promise<string>} job It gives the last word on how it went.
   */
  constructor(part, job) {
    this.#start = locate(part, ".start", HTMLButtonElement);
    this.#stop = locate(part, ".stop", HTMLButtonElement);
    this.#status = locate(part, ".status", HTMLElement);
    this.#doing = locate(part, ".doing", HTMLElement);
    this.#start.addEventListener("click", () => this.#run(job));
    this.#stop.addEventListener("click", () => this.#end("Stopped."));
  }

  /** @param {string} words They are read out. */
  say(words) {
    this.#status.textContent = words;
  }

  /** @param {string} words They change too often to be read out. */
  doing(words) {
    this.#doing.textContent = `${words}…`;
  }

  /** @param {(stopped: AbortSignal) => Promise<string>} job */
  async #run(job) {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    this.#stop.disabled = false;
    this.#status.classList.remove("failure");
    this.say("Running.");
    // On a phone it is below the settings.
    this.#status.scrollIntoView({ block: "nearest" });
    const ending = await job(signal).catch((/** @type {Error} */ error) => error);
    if (signal.aborted) return;
    this.#status.classList.toggle("failure", ending instanceof Error);
    this.#end(ending instanceof Error ? sentence(ending.message) : ending);
  }

  /** @param {string} words */
  #end(words) {
    this.#running?.abort();
    if (document.activeElement === this.#stop) this.#start.focus();
    this.#stop.disabled = true;
    this.#doing.textContent = "";
    this.say(words);
  }
}
