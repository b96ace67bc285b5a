// Watch: a board to set up, and the searches of it side by side.

import { BoardView, has, without } from "./board.js";
import { chooseNumber, chooseStrategies, leadToPlayer, sentence, showPlayer } from "./controls.js";
import { locate } from "./dom.js";
import { Engine } from "./engine.js";
import * as link from "./link.js";

/**
 * @param {HTMLElement} part
 * @param {import("../engine/jobs.js").About} about
 */
export function setUpWatch(part, about) {
  const engine = new Engine();
  const size = chooseNumber(locate(part, "[name=n]", HTMLSelectElement));
  const seed = chooseNumber(locate(part, "[name=seed]", HTMLSelectElement));
  const group = locate(part, "[name=watch]", HTMLFieldSetElement);
  const strategies = chooseStrategies(group, about.strategies.filter((strategy) => strategy.reportsSteps));
  const blocks = locate(part, "[value=block]", HTMLInputElement);
  const player = locate(part, ".player", HTMLElement);
  const status = locate(part, ".status", HTMLElement);

  let fixed = link.places("fixed", Number(size.value));
  let blocked = link.places("blocked", Number(size.value)).filter((place) => !has(fixed, place));

  const view = new BoardView(locate(part, ".board", HTMLElement), about.queen, (place) => {
    const wasSo = has(blocks.checked ? blocked : fixed, place);
    [fixed, blocked] = [without(fixed, place), without(blocked, place)];
    if (!wasSo) (blocks.checked ? blocked : fixed).push(place);
    change();
  });

  function change() {
    link.save({ fixed: fixed.length ? fixed : undefined, blocked: blocked.length ? blocked : undefined });
    record();
  }

  function clear() {
    [fixed, blocked] = [[], []];
    change();
  }

  async function record() {
    const board = { size: Number(size.value), fixed, blocked };
    view.show(board.size, (place) => ({
      fixed: has(fixed, place) && "fixed queen",
      blocked: has(blocked, place) && "blocked",
    }));
    status.replaceChildren();
    player.ariaBusy = "true";
    /** @param {import("../engine/jobs.js").News} news */
    const hear = (news) => {
      if (news.remark) status.textContent = sentence(news.remark);
      if (news.player) showPlayer(player, news.player);
    };
    try {
      const job = { board, strategies: strategies(), seed: Number(seed.value) };
      if (!(await engine.run({ watch: job }, hear))) return;
    } catch (/** @type {any} */ error) {
      status.textContent = sentence(error.message);
      player.replaceChildren();
    }
    player.ariaBusy = "false";
  }

  size.addEventListener("change", clear);
  locate(part, ".clear", HTMLButtonElement).addEventListener("click", clear);
  for (const control of [seed, group]) control.addEventListener("change", record);
  leadToPlayer(part);
  record();
}
