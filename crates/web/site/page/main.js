// Shows one part of the page at a time, and sets each up when it is first shown.

import { setUpCode } from "./code.js";
import { copyLink, sentence } from "./controls.js";
import { locate } from "./dom.js";
import { Engine } from "./engine.js";
import * as link from "./link.js";
import { setUpPlay } from "./play.js";
import { setUpRace } from "./race.js";
import { setUpWatch } from "./watch.js";

/** @typedef {import("../engine/jobs.js").About} About */

/** @type {Map<string, (part: HTMLElement, about: About) => void>} Those that are not set up yet, by their ids. */
const waiting = new Map([
  ["watch", setUpWatch],
  ["play", setUpPlay],
  ["race", setUpRace],
  ["code", setUpCode],
]);
const names = [...waiting.keys()];
const tabs = names.map((name) => locate(document, `#${name}-tab`, HTMLButtonElement));
const banner = locate(document, "#banner", HTMLElement);

/**
 * @param {string} wanted
 * @param {About} about
 */
function show(wanted, about) {
  names.forEach((name, index) => {
    locate(document, `#${name}`, HTMLElement).hidden = name !== wanted;
    tabs[index].ariaSelected = String(name === wanted);
    tabs[index].tabIndex = name === wanted ? 0 : -1;
  });
  waiting.get(wanted)?.(locate(document, `#${wanted}`, HTMLElement), about);
  waiting.delete(wanted);
}

/** @param {About} about */
function begin(about) {
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      link.save({ part: names[index] });
      show(names[index], about);
    });
    tab.addEventListener("keydown", ({ key }) => {
      const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
      const next = target === undefined ? undefined : tabs.at(target);
      next?.focus();
      next?.click();
    });
  });
  copyLink(locate(document, "#share", HTMLButtonElement), () => ({}));
  banner.textContent = "This link is from a later version of the playground, and may not open as it was meant to.";
  banner.hidden = !link.isTooNew;
  show(names.find((name) => name === link.text("part")) ?? names[0], about);
}

const engine = new Engine();
engine
  .run("about", ({ about }) => about && begin(about))
  .catch((error) => (banner.textContent = sentence(`the playground could not start: ${error.message}`)))
  .finally(() => engine.stop());
