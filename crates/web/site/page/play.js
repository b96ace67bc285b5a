// Play: the visitor places the queens.

import { BoardView, has, isSame, named, without } from "./board.js";
import { chooseNumber, sentence } from "./controls.js";
import { locate } from "./dom.js";
import { Engine } from "./engine.js";
import * as link from "./link.js";

/**
 * @typedef {import("../engine/jobs.js").Place} Place
 * @typedef {import("../engine/jobs.js").Position} Position
 * @typedef {{size: number, given: Place[], queens: Place[]}} Game The given queens cannot be moved.
 */

/**
 * @param {Game} game
 * @param {Position} position
 * @returns {string} How the game stands.
 */
function describe({ size, given, queens }, { attacks, solutions }) {
  const all = [...given, ...queens];
  const clash = all.map((queen) => attacks.find(([square]) => isSame(square, queen))).filter(Boolean).at(-1);
  const placed = `${all.length} of ${size} queens.`;
  if (clash) return `${placed} The queen on ${named(clash[0])} is attacked from ${named(clash[1])}.`;
  if (all.length === size) return `Solved! No two of the ${size} queens attack each other.`;
  if (solutions === 0) return `${placed} None attacks another, but no solution is left.`;
  return `${placed} ${solutions === 1 ? "1 solution is" : `${solutions.toLocaleString("en")} solutions are`} left.`;
}

/** @type {(hint: Position["hint"]) => string} */
const advice = (hint) => {
  if (hint?.place) return `Hint: put a queen on ${named(hint.place)}.`;
  if (hint?.remove) return `Hint: take the queen off ${named(hint.remove)}. No solution has it with those before it.`;
  return "There is nothing to hint at. Clear the board, or take a new puzzle.";
};

/**
 * @param {HTMLElement} part
 * @param {import("../engine/jobs.js").About} about
 */
export function setUpPlay(part, about) {
  const engine = new Engine();
  const sizes = chooseNumber(locate(part, "[name=play]", HTMLSelectElement));
  const grid = locate(part, ".board", HTMLElement);
  const status = locate(part, ".status", HTMLElement);
  /** @type {(name: string) => HTMLButtonElement} */
  const button = (name) => locate(part, `button.${name}`, HTMLButtonElement);

  const size = Number(sizes.value);
  const given = link.places("given", size);
  /** @type {Game} */
  let game = { size, given, queens: link.places("queens", size).filter((queen) => !has(given, queen)) };
  /** @type {Game[]} */
  const earlier = game.queens.map((_, count) => ({ ...game, queens: game.queens.slice(0, count) }));
  /** @type {Position | undefined} Of this game, or of the last until that is known. */
  let position;
  let showsHint = false;

  const view = new BoardView(grid, about.queen, (place) => {
    if (has(game.given, place)) return void (status.textContent = "That queen is part of the puzzle, and stays.");
    move({ ...game, queens: has(game.queens, place) ? without(game.queens, place) : [...game.queens, place] });
  });

  function draw() {
    const hint = showsHint ? position?.hint : undefined;
    view.show(game.size, (place) => {
      const attacker = position?.attacks.find(([square]) => isSame(square, place))?.[1];
      return {
        fixed: has(game.given, place) && "given queen",
        queen: has(game.queens, place) && "queen",
        attacked: attacker && `attacked from ${named(attacker)}`,
        hinted: isSame(hint?.place ?? hint?.remove, place) && "hint",
      };
    });
  }

  /**
   * @param {import("../engine/jobs.js").Job} job
   * @param {(news: import("../engine/jobs.js").News) => void} hear
   */
  function ask(job, hear) {
    return engine.run(job, hear).catch((error) => (status.textContent = sentence(error.message)));
  }

  /** Draws the game at once, and again when the engine has looked at it. */
  function assess() {
    const { size, given, queens } = game;
    sizes.value = String(size);
    button("undo").ariaDisabled = String(earlier.length === 0);
    draw();
    ask({ play: { board: { size, fixed: given, blocked: [] }, queens } }, (news) => {
      if (!(position = news.position)) return;
      const isSolved = position.solutions > 0 && given.length + queens.length === size;
      grid.classList.toggle("solved", isSolved);
      status.textContent = showsHint && !isSolved ? advice(position.hint) : describe(game, position);
      draw();
    });
  }

  /** @param {Game} next */
  function show(next) {
    const { size, given, queens } = (game = next);
    link.save({ play: size, given: given.length ? given : undefined, queens: queens.length ? queens : undefined });
    showsHint = false;
    assess();
  }

  /** @param {Game} next */
  function move(next) {
    earlier.push(game);
    show(next);
  }

  sizes.addEventListener("change", () => move({ size: Number(sizes.value), given: [], queens: [] }));
  button("clear").addEventListener("click", () => move({ ...game, given: [], queens: [] }));
  button("undo").addEventListener("click", () => show(earlier.pop() ?? game));
  button("hint").addEventListener("click", () => {
    showsHint = true;
    assess();
  });
  button("puzzle").addEventListener("click", async () => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    /** @type {Place[] | undefined} */
    let given;
    await ask({ puzzle: { size: game.size, seed } }, (news) => (given = news.puzzle));
    if (given) move({ size: game.size, given, queens: [] });
  });
  assess();
}
