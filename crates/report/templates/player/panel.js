// One strategy's part of the page.

import { Curve } from "./curve.js";
import { element, locate, shape } from "./dom.js";
import { FIXED, FOCUS, SIZE, attackedSquares, centre, conflictLines, moveMarks, pieces, queensIn } from "./marks.js";

/**
 * @typedef {import("./marks.js").Square} Square
 * @typedef {keyof typeof FOCUS} Kind
 * @typedef {[columns: number, conflicts: number]} Position A whole board: of a local search, or one that is invalid.
 * @typedef {[kind: Kind, square: Square | null, attacker: Square | null, work: number,
 *   sentence: number, state: [label: number, text: number][], position: Position | null,
 *   solution: number | null, reason: number | null, line: number | null]} Step
 * @typedef {{step: number, squares: Square[]}} Fault The number of the step that is wrong, and where it shows.
 * @typedef {{texts: string[], steps: Step[], code: Record<number, [number: number, text: string] | undefined>,
 *   fault: Fault | null}} Recording Steps give their texts and their lines as indexes.
 */

/** The most solutions that are drawn, and that are listed, once a search has ended. */
const MOST_DRAWN = 16;
const MOST_LISTED = 1000;

/** The lines of code that are shown on each side of a step's own. */
const CONTEXT = 2;
/** The domains of `forward`, such as `1:{2,3} 2:{}`. */
const DOMAINS = /^\d+:\{/;

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {string} domain
 * @param {string[]} before All the domains a step earlier.
 * @returns {HTMLElement} It is marked if it has changed, and followed by the values that it has lost.
 */
function withRemovals(domain, before) {
  if (before.includes(domain)) return element("div", domain);
  /** @type {(domain: string) => string[]} */
  const numbers = (domain) => domain.match(/\d+/g) ?? [];
  const [row, ...values] = numbers(domain);
  const earlier = before.map(numbers).find(([other]) => other === row) ?? [];
  const removed = earlier.slice(1).filter((value) => !values.includes(value));
  return element("div", element("mark", domain), ...(removed.length ? [" ", element("del", removed.join(","))] : []));
}

/**
 * @param {string} text
 * @param {string | undefined} before
 * @returns {(Node | string)[]} The text, marked where it has changed.
 */
function withChanges(text, before) {
  if (DOMAINS.test(text)) return text.split(" ").map((domain) => withRemovals(domain, (before ?? text).split(" ")));
  if (before === undefined || before === text) return [text];
  if (before.length === text.length && !/\d\.\d/.test(text)) {
    return text.split("").map((cell, index) => (cell === before[index] ? cell : element("mark", cell)));
  }
  const [now, earlier] = [text, before].map((it) => it.split(/([\s,()[\]{}]+)/));
  return now.map((part, index) => (index % 2 || part === earlier[index] || !part ? part : element("mark", part)));
}

export class Panel {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.name = locate(section, "h2", HTMLElement).textContent;
    /** @type {Recording} */
    const { texts, steps, code, fault } = JSON.parse(locate(section, "script", HTMLScriptElement).text);
    this.texts = texts;
    this.steps = steps;
    this.code = code;
    this.fault = fault;
    /** @param {Kind[]} kinds */
    const numbersOf = (...kinds) => steps.flatMap((step, index) => (kinds.includes(step[0]) ? [index + 1] : []));
    this.solutions = numbersOf("solution");
    this.places = numbersOf("place", "restart", "move");
    /** Where each advance by a queen ends. A queen that completes a solution takes that step along. */
    this.queenStops = [0, ...this.places.map((taken) => taken + Number(steps[taken]?.[0] === "solution"))];
    this.figure = section.querySelector("figure");
    /** After each step, if it is a local search. */
    this.conflicts = this.figure && steps.map((step) => step[6]?.[1] ?? 0);
  }

  /** @param {import("./curve.js").Axes} axes */
  drawCurve(axes) {
    if (this.figure && this.conflicts) this.curve = new Curve(this.figure, this.conflicts, axes);
  }

  /** @returns {string[]} The names of the marks that it can show. */
  marks() {
    const kinds = new Set(this.steps.map((step) => step[0]));
    const others = {
      attacked: !this.figure,
      fresh: !this.figure,
      attack: Boolean(this.figure) || kinds.has("invalid") || this.steps.some((step) => step[2]),
      fault: this.fault,
      removed: this.texts.some((text) => DOMAINS.test(text)),
      line: this.section.querySelector(".code"),
    };
    return [...kinds, ...Object.entries(others).flatMap(([name, isUsed]) => (isUsed ? [name] : []))];
  }

  /**
   * @param {boolean} byQueen
   * @returns {number} The position at which the recording is over.
   */
  end(byQueen) {
    return byQueen ? this.queenStops.length : this.steps.length;
  }

  /**
   * @param {number} position
   * @param {boolean} byQueen
   * @returns {number} The number of steps taken there.
   */
  takenAt(position, byQueen) {
    if (position >= this.end(byQueen)) return this.steps.length;
    return byQueen ? this.queenStops[position] : position;
  }

  /**
   * @param {number} taken
   * @param {boolean} byQueen
   * @returns {number} The position that has the same queens placed as these steps.
   */
  positionOf(taken, byQueen) {
    return byQueen ? this.places.filter((number) => number <= taken).length : taken;
  }

  /**
   * @param {number} taken
   * @returns {Square[]} The queens on the board after this many steps.
   */
  queensAfter(taken) {
    const position = this.steps[taken - 1]?.[6] ?? this.steps[taken - 2]?.[6];
    if (position || this.figure) return position ? queensIn(this.texts[position[0]]) : [];
    /** @type {Map<number, Square>} */
    const queens = new Map();
    for (const [kind, square] of this.steps.slice(0, taken)) {
      if (square && kind === "place") queens.set(square[0] * SIZE + square[1], square);
      if (square && kind === "backtrack") queens.delete(square[0] * SIZE + square[1]);
    }
    return [...queens.values()];
  }

  /**
   * @param {number} taken
   * @returns {string} What has just happened, and at the end, how the search went.
   */
  sentence(taken) {
    const step = this.steps[taken - 1];
    const start = FIXED.length ? `the board as given, with ${counted(FIXED.length, "fixed queen")}` : "the empty board";
    if (taken < this.steps.length || taken === this.fault?.step) return step ? this.texts[step[4]] : start;
    const ending = `${this.section.dataset.ending}, with ${counted(this.solutions.length, "solution")}`;
    return step && !this.hasClearedUp() ? `${this.texts[step[4]]}; ${ending}` : ending;
  }

  /** Whether the search went through its whole tree, so that its last step is of no interest. */
  hasClearedUp() {
    return this.section.dataset.finished === "true" && !this.figure && this.steps.at(-1)?.[0] !== "solution";
  }

  /**
   * @param {number} taken
   * @returns {[look: string, words: string]} How the search stands, where that is more than under way.
   */
  outcome(taken) {
    const step = this.steps[taken - 1];
    const look = this.section.dataset.result ?? "";
    if (taken === this.fault?.step && step[0] !== "invalid") return ["failed", "first mistake"];
    if (taken === this.steps.length) return [look, look === "open" ? "cut short" : look];
    if (step?.[0] === "solution") return ["solved", "solved"];
    return this.figure && typeof step?.[8] === "number" ? ["stuck", "stuck"] : ["", ""];
  }

  /** @param {boolean} hasEnded Whether to show the solutions that it found. */
  drawSolutions(hasEnded) {
    if (this.section.classList.contains("ended") === hasEnded) return;
    const listed = hasEnded ? this.solutions.slice(0, MOST_LISTED) : [];
    const found = listed.map((taken) => this.texts[this.steps[taken - 1][7] ?? 0]);
    const drawn = this.hasClearedUp() ? found.slice(0, MOST_DRAWN) : [];
    const across = Math.ceil(Math.sqrt(drawn.length));
    const boards = drawn.map((columns, index) => {
      const corner = [index % across, Math.floor(index / across)].map((place) => (place * SIZE) / across);
      const transform = `translate(${corner.join(" ")}) scale(${0.92 / across})`;
      return shape("g", { transform }, shape("use", { href: "#board" }), ...pieces(queensIn(columns)));
    });
    locate(this.section, ".gallery", SVGGElement).replaceChildren(...boards);
    locate(this.section, ".found", HTMLElement).replaceChildren(...found.map((columns) => element("li", columns)));
    this.section.classList.toggle("ended", hasEnded);
    this.section.classList.toggle("shows-all", boards.length > 0);
  }

  /** @param {number} taken The number of steps taken. */
  show(taken) {
    /** @type {Step | undefined} */
    const step = this.steps[taken - 1];
    const hasEnded = taken === this.steps.length;
    const marked = hasEnded && this.hasClearedUp() ? undefined : step;
    this.section.dataset.step = marked?.[0] ?? (hasEnded ? "end" : "start");
    const [look, outcome] = this.outcome(taken);
    this.section.dataset.outcome = look;
    this.drawSolutions(hasEnded);
    this.drawBoard(taken, marked);
    this.curve?.show(taken);
    this.drawState(step?.[5] ?? [], this.steps[taken - 2]?.[5] ?? []);
    this.drawCode(step?.[9] ?? null);
    const lines = {
      outcome,
      reason: this.texts[marked?.[8] ?? -1] ?? "",
      sentence: this.sentence(taken),
      steps: `${taken} of ${this.steps.length}`,
      placed: this.positionOf(taken, true),
      conflicts: step ? (step[6]?.[1] ?? 0) : "",
      work: step?.[3] ?? 0,
      solutions: this.solutions.filter((number) => number <= taken).length,
    };
    for (const [name, text] of Object.entries(lines)) {
      this.section.querySelector(`.${name}`)?.replaceChildren(String(text));
    }
  }

  /**
   * @param {number} taken
   * @param {Step | undefined} step
   */
  drawBoard(taken, step) {
    const queens = this.queensAfter(taken);
    const board = locate(this.section, ".board", SVGSVGElement);
    const [kind, square, attacker] = step ?? [];
    const [row, column] = square ?? [0, 0];
    const dots = (/** @type {Square[]} */ placed) => attackedSquares([...placed, ...FIXED]);
    const isWhole = Boolean(this.figure) || kind === "invalid";
    const attacked = isWhole ? [] : dots(queens);
    const before = new Set(kind === "place" ? dots(queens.slice(0, -1)) : attacked);
    const atFault = taken === this.fault?.step ? this.fault.squares : [];
    const paths = {
      fault: atFault.map(([y, x]) => `M${x} ${y}h1v1h-1z`).join(""),
      attacked: attacked.join(""),
      fresh: attacked.filter((dot) => !before.has(dot)).join(""),
      focus: kind && !atFault.length ? `M${column} ${row}${FOCUS[kind]}` : "",
      attack: square && attacker ? `M${centre(attacker)}L${centre(square)}` : "",
    };
    if (isWhole) paths.attack = conflictLines(queens);
    if (kind === "move") paths.focus = moveMarks(this.queensAfter(taken - 1), queens);
    locate(board, ".focus", SVGPathElement).setAttribute("class", `focus ${kind ?? ""}`);
    for (const [name, path] of Object.entries(paths)) {
      locate(board, `.${name}`, SVGPathElement).setAttribute("d", path);
    }
    locate(board, ".queens", SVGGElement).replaceChildren(...pieces(queens));
    const given = FIXED.length ? `. Fixed queens on ${FIXED.join("; ")}` : "";
    const now = queens.length ? `Queens on ${queens.join("; ")}${given}` : given.slice(2) || "No queens";
    board.setAttribute("aria-label", this.section.classList.contains("shows-all") ? "Its first solutions" : now);
  }

  /**
   * @param {Step[5]} parts
   * @param {Step[5]} before
   */
  drawState(parts, before) {
    const earlier = new Map(before);
    const entries = parts.flatMap(([label, text]) => [
      element("dt", this.texts[label]),
      element("dd", ...withChanges(this.texts[text], this.texts[earlier.get(label) ?? -1])),
    ]);
    locate(this.section, ".state", HTMLElement).replaceChildren(...entries);
  }

  /** @param {number | null} line */
  drawCode(line) {
    const first = line === null ? 0 : line - CONTEXT;
    const indexes = Array.from({ length: line === null ? 0 : 2 * CONTEXT + 1 }, (_, offset) => first + offset);
    const indents = indexes.map((index) => (this.code[index]?.[1] ?? "").search(/\S/)).filter((at) => at >= 0);
    const rows = indexes.map((index) => {
      const [number, text] = this.code[index] ?? ["", ""];
      const row = element("div", element("span", String(number)), element("code", text.slice(Math.min(...indents))));
      if (index === line) row.setAttribute("aria-current", "step");
      return row;
    });
    this.section.querySelector(".code")?.replaceChildren(...rows);
  }
}
