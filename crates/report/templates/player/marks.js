// What is drawn on a board, and the key to it.

import { element, shape } from "./dom.js";

/** @typedef {[row: number, column: number]} Square */

export const SIZE = Number(document.body.dataset.size);

/** @type {Square[]} */
export const FIXED = [...document.querySelectorAll("#board .fixed")].map((queen) => [
  Number(queen.getAttribute("y")),
  Number(queen.getAttribute("x")),
]);

/** What is drawn on the square of a step, as an SVG path from the square's top left corner. */
export const FOCUS = {
  try: "m.06 .06h.88v.88h-.88z",
  reject: "m.5 .2a.3 .3 0 1 0 .001 0m-.21 .09l.42 .42",
  place: "m.06 .06h.88v.88h-.88z",
  backtrack: "m.5 .8v-.6m-.22 .22l.22-.22l.22 .22",
  solution: `m0 0h${SIZE}v${SIZE}h-${SIZE}z`,
  restart: "",
  move: "",
  invalid: "",
};

/** Each mark in words, with the class and the path of its sample on one square. */
const KEY = {
  try: ["testing", "focus try", `M0 0${FOCUS.try}`],
  reject: ["rejected", "focus reject", `M0 0${FOCUS.reject}`],
  place: ["placed", "focus place", `M0 0${FOCUS.place}`],
  backtrack: ["taken back", "focus backtrack", `M0 0${FOCUS.backtrack}`],
  move: ["moved", "focus move", "M.05 .5H.4M.4 .25h.5v.5h-.5z"],
  solution: ["around a solution", "focus solution", "M.02 .02h.96v.96h-.96z"],
  attacked: ["under attack", "attacked", "M.5 .5h0"],
  fresh: ["newly under attack", "fresh", "M.5 .5h0"],
  attack: ["attack, or conflict", "focus reject", "M.1 .9L.9 .1"],
  fault: ["at fault", "fault", "M0 0h1v1h-1z"],
  cross: ["no queen may stand here", "cross", "M.25 .25l.5 .5m0-.5l-.5 .5"],
};

/**
 * @param {Set<string>} used The marks that a page can show.
 * @returns {HTMLElement[]} An item for each.
 */
export function key(used) {
  /** @type {(words: string, mark: SVGElement) => HTMLElement} */
  const item = (words, mark) => {
    const square = shape("rect", { width: "1", height: "1", class: "light" });
    return element("li", shape("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, square, mark), words);
  };
  const items = [item("queen", shape("use", { href: "#queen", class: "queens" }))];
  if (FIXED.length) items.push(item("fixed queen", shape("use", { href: "#queen", class: "fixed" })));
  for (const [name, [words, kind, path]] of Object.entries(KEY)) {
    if (used.has(name)) items.push(item(words, shape("path", { class: kind, d: path })));
  }
  items.push(element("li", element("mark", "01"), "changed by the step"));
  if (used.has("removed")) items.push(element("li", element("del", "01"), "removed"));
  if (used.has("line")) items.push(element("li", element("kbd", "▶"), "its line"));
  return items;
}

/**
 * @param {Square[]} queens
 * @returns {SVGElement[]} A piece for each that is not fixed, since the board has those in white.
 */
export function pieces(queens) {
  const placed = queens.filter(([y, x]) => !FIXED.some(([row, column]) => row === y && column === x));
  return placed.map(([y, x]) => shape("use", { href: "#queen", transform: `translate(${x} ${y})` }));
}

/**
 * @param {string} columns
 * @returns {Square[]}
 */
export function queensIn(columns) {
  return (columns.match(/\d+/g) ?? []).map((column, row) => [row, Number(column)]);
}

/**
 * @param {Square} square
 * @returns {string} Its centre, for an SVG path.
 */
export function centre([row, column]) {
  return `${column + 0.5} ${row + 0.5}`;
}

/**
 * @param {Square[]} queens
 * @returns {string[]} An SVG path for a dot on each square that they attack in the rows still to fill.
 */
export function attackedSquares(queens) {
  const dots = [];
  for (let row = 0; row < SIZE; row++) {
    if (queens.some((queen) => queen[0] === row)) continue;
    const columns = new Set(queens.flatMap(([r, c]) => [c, c + row - r, c - row + r]));
    for (const column of columns) {
      if (column >= 0 && column < SIZE) dots.push(`M${centre([row, column])}h0`);
    }
  }
  return dots;
}

/**
 * @param {Square[]} queens
 * @returns {string} An SVG path with a line between each two that attack each other.
 */
export function conflictLines(queens) {
  const lines = queens.flatMap((queen, index) =>
    queens
      .slice(0, index)
      .filter(([row, column]) => row === queen[0] || [0, Math.abs(queen[0] - row)].includes(Math.abs(queen[1] - column)))
      .map((other) => `M${centre(queen)}L${centre(other)}`),
  );
  return lines.join("");
}

/**
 * @param {Square[]} before
 * @param {Square[]} after
 * @returns {string} An SVG path from where each queen was to a frame around where it has moved.
 */
export function moveMarks(before, after) {
  const marks = after.map(([row, column]) => {
    const from = before[row]?.[1] ?? column;
    const edge = column + (from < column ? 0.06 : 0.94);
    return from === column ? "" : `M${centre([row, from])}H${edge}M${column} ${row}${FOCUS.place}`;
  });
  return marks.join("");
}
