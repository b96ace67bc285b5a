// A board whose squares can be pressed, by pointer or by keyboard.

import { element, shape } from "./dom.js";

/**
 * @typedef {import("../engine/jobs.js").Place} Place
 * @typedef {Record<string, string | false | undefined>} Marks What a screen reader says of each mark that a square
 *   has, by the class that draws it.
 */

/** @type {Record<string, Place | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {(one: Place | undefined, other: Place) => boolean} */
export const isSame = (one, other) => one?.[0] === other[0] && one[1] === other[1];

/** @type {(places: Place[], place: Place) => boolean} */
export const has = (places, place) => places.some((other) => isSame(other, place));

/** @type {(places: Place[], place: Place) => Place[]} */
export const without = (places, place) => places.filter((other) => !isSame(other, place));

/** @type {(place: Place) => string} */
export const named = ([row, column]) => `row ${row}, column ${column}`;

export class BoardView {
  /** @type {HTMLElement[][]} */
  #rows = [];
  #grid;
  #queen;
  #press;

  /**
   * @param {HTMLElement} grid
   * @param {string} queen Its outline, as an SVG path.
   * @param {(place: Place) => void} press
   */
  constructor(grid, queen, press) {
    this.#grid = grid;
    this.#queen = queen;
    this.#press = press;
  }

  /**
   * @param {number} size
   * @param {(place: Place) => Marks} marksOf
   */
  show(size, marksOf) {
    if (size !== this.#rows.length) this.#build(size);
    this.#rows.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const marks = Object.entries(marksOf([row, column])).filter(([, words]) => words);
        cell.className = [(size - row + column) % 2 ? "dark" : "light", ...marks.map(([name]) => name)].join(" ");
        cell.ariaLabel = [named([row, column]), ...marks.map(([, words]) => words)].join(": ");
      }),
    );
  }

  /** @param {number} size */
  #build(size) {
    const lines = Array.from({ length: size }, (_, line) => line);
    this.#rows = lines.map((row) => lines.map((column) => this.#cell([row, column])));
    this.#rows[0][0].tabIndex = 0;
    this.#grid.style.setProperty("--size", String(size));
    this.#grid.replaceChildren(...this.#rows.map((cells) => Object.assign(element("div", ...cells), { role: "row" })));
  }

  /** @param {Place} place */
  #cell(place) {
    const [row, column] = place;
    const marks = { queen: this.#queen, cross: "M.25 .25l.5 .5m0-.5l-.5 .5", dot: "M.5 .5h0" };
    const paths = Object.entries(marks).map(([name, d]) => shape("path", { class: `${name}-shape`, d }));
    const cell = element("button", shape("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, ...paths));
    Object.assign(cell, { role: "gridcell", tabIndex: -1 });
    Object.assign(cell.dataset, { row, column });
    cell.addEventListener("click", () => this.#press(place));
    // Tab stops at one square, and the arrows move between them.
    cell.addEventListener("focus", () => this.#rows.flat().forEach((other) => (other.tabIndex = other === cell ? 0 : -1)));
    cell.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (!move || event.altKey) return;
      event.preventDefault();
      const [y, x] = place.map((line, axis) => Math.max(0, Math.min(line + move[axis], this.#rows.length - 1)));
      this.#rows[y][x].focus();
    });
    return cell;
  }
}
