// Plays the recordings of a trace page. It draws what the strategies reported, and does no search.

/**
 * @typedef {[row: number, column: number]} Square
 * @typedef {"try" | "reject" | "place" | "backtrack" | "solution" | "restart" | "move"} Kind
 * @typedef {[columns: number, conflicts: number]} Position The whole board of a local search.
 * @typedef {[kind: Kind, square: Square | null, attacker: Square | null, work: number,
 *   sentence: number, state: [label: number, text: number][], position: Position | null,
 *   solution: number | null]} Step
 * @typedef {{texts: string[], steps: Step[]}} Recording Steps give their texts as indexes.
 */

const SIZE = Number(document.body.dataset.size);

/** @type {Square[]} */
const FIXED = [...document.querySelectorAll(".fixed")].map((queen) => [
  Number(queen.getAttribute("y")),
  Number(queen.getAttribute("x")),
]);

/** The most solutions that are drawn, and that are listed, once a search has ended. */
const MOST_DRAWN = 16;
const MOST_LISTED = 1000;

/** What is drawn on the square of a step, as an SVG path from the square's top left corner. */
const FOCUS = {
  try: "m.06 .06h.88v.88h-.88z",
  reject: "m.5 .2a.3 .3 0 1 0 .001 0m-.21 .09l.42 .42",
  place: "m.06 .06h.88v.88h-.88z",
  backtrack: "m.5 .8v-.6m-.22 .22l.22-.22l.22 .22",
  solution: `m0 0h${SIZE}v${SIZE}h-${SIZE}z`,
  restart: "",
  move: "",
};

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function locate(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {string} tag
 * @param {...(Node | string)} content
 * @returns {HTMLElement}
 */
function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} content
 * @returns {SVGElement}
 */
function shape(tag, attributes, ...content) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...content);
  return made;
}

/**
 * @param {Square[]} queens
 * @returns {SVGElement[]} A piece for each that is not fixed, since the board has those in white.
 */
function pieces(queens) {
  const placed = queens.filter(([y, x]) => !FIXED.some(([row, column]) => row === y && column === x));
  return placed.map(([y, x]) => shape("use", { href: "#queen", transform: `translate(${x} ${y})` }));
}

/**
 * @param {string} columns
 * @returns {Square[]}
 */
function queensIn(columns) {
  return (columns.match(/\d+/g) ?? []).map((column, row) => [row, Number(column)]);
}

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {Square} square
 * @returns {string} Its centre, for an SVG path.
 */
function centre([row, column]) {
  return `${column + 0.5} ${row + 0.5}`;
}

/**
 * @param {Square[]} queens
 * @returns {string} An SVG path with a dot on each square that they attack in the rows still to fill.
 */
function attackedSquares(queens) {
  let path = "";
  for (let row = 0; row < SIZE; row++) {
    if (queens.some((queen) => queen[0] === row)) continue;
    const columns = new Set(queens.flatMap(([r, c]) => [c, c + row - r, c - row + r]));
    for (const column of columns) {
      if (column >= 0 && column < SIZE) path += `M${centre([row, column])}h0`;
    }
  }
  return path;
}

/**
 * @param {Square[]} queens
 * @returns {string} An SVG path with a line between each two that attack each other.
 */
function conflictLines(queens) {
  const lines = queens.flatMap((queen, index) =>
    queens
      .slice(0, index)
      .filter(([row, column]) => [0, queen[0] - row].includes(Math.abs(queen[1] - column)))
      .map((other) => `M${centre(queen)}L${centre(other)}`),
  );
  return lines.join("");
}

/**
 * @param {Square[]} before
 * @param {Square[]} after
 * @returns {string} An SVG path from where each queen was to a frame around where it has moved.
 */
function moveMarks(before, after) {
  const marks = after.map(([row, column]) => {
    const from = before[row]?.[1] ?? column;
    const edge = column + (from < column ? 0.06 : 0.94);
    return from === column ? "" : `M${centre([row, from])}H${edge}M${column} ${row}${FOCUS.place}`;
  });
  return marks.join("");
}

/**
 * @param {string} text
 * @param {string | undefined} before
 * @returns {(Node | string)[]} The text, marked where it changed if it is a set of domains or an array of cells.
 */
function withChanges(text, before) {
  if (/^\d+:\{/.test(text)) {
    const known = (before ?? text).split(" ");
    return text.split(" ").map((domain) => element("div", known.includes(domain) ? domain : element("mark", domain)));
  }
  if (before?.length !== text.length || /[\s[]|\d\.\d/.test(text)) return [text];
  return text.split("").map((cell, index) => (cell === before[index] ? cell : element("mark", cell)));
}

/** The conflicts of a local search against its steps. */
class Curve {
  /**
   * @param {HTMLElement} figure
   * @param {number[]} conflicts After each step.
   */
  constructor(figure, conflicts) {
    this.figure = figure;
    const most = conflicts.reduce((a, b) => Math.max(a, b), 1);
    this.points = conflicts.map((number, index) => `${index} ${most - number}`);
    const caption = `conflicts, from 0 to ${most}, at each step`;
    const svg = locate(figure, "svg", SVGSVGElement);
    svg.setAttribute("viewBox", `0 0 ${Math.max(1, conflicts.length - 1)} ${most}`);
    svg.setAttribute("aria-label", caption);
    locate(figure, "figcaption", HTMLElement).textContent = caption;
    this.draw(".whole", this.points);
  }

  /**
   * @param {string} selector
   * @param {string[]} points
   */
  draw(selector, points) {
    locate(this.figure, selector, SVGPathElement).setAttribute("d", points.length ? `M${points.join("L")}h0` : "");
  }

  /** @param {number} taken */
  show(taken) {
    this.draw(".past", this.points.slice(0, taken));
    this.draw(".now", this.points.slice(Math.max(0, taken - 1), taken));
  }
}

/** One strategy's part of the page. */
class Panel {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.name = locate(section, "h2", HTMLElement).textContent;
    /** @type {Recording} */
    const { texts, steps } = JSON.parse(locate(section, "script", HTMLScriptElement).text);
    this.texts = texts;
    this.steps = steps;
    /** @param {Kind[]} kinds */
    const numbersOf = (...kinds) => steps.flatMap((step, index) => (kinds.includes(step[0]) ? [index + 1] : []));
    this.solutions = numbersOf("solution");
    this.places = numbersOf("place", "restart", "move");
    /** Where each advance by a queen ends. A queen that completes a solution takes that step along. */
    this.queenStops = [0, ...this.places.map((taken) => taken + Number(steps[taken]?.[0] === "solution"))];
    const figure = section.querySelector("figure");
    this.curve = figure && new Curve(figure, steps.map((step) => step[6]?.[1] ?? 0));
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
    if (this.curve) {
      const position = this.steps[taken - 1]?.[6] ?? this.steps[taken - 2]?.[6];
      return position ? queensIn(this.texts[position[0]]) : [];
    }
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
    if (taken < this.steps.length) return step ? this.texts[step[4]] : start;
    const ending = `${this.section.dataset.ending}, with ${counted(this.solutions.length, "solution")}`;
    return step && !this.hasClearedUp() ? `${this.texts[step[4]]}; ${ending}` : ending;
  }

  /** Whether the search went through its whole tree, so that its last step is of no interest. */
  hasClearedUp() {
    return this.section.dataset.finished === "true" && !this.curve && this.steps.at(-1)?.[0] !== "solution";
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
    this.drawSolutions(hasEnded);
    this.drawBoard(taken, marked);
    this.curve?.show(taken);
    this.drawState(step?.[5] ?? [], this.steps[taken - 2]?.[5] ?? []);
    const lines = {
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
    const paths = {
      attacked: this.curve ? "" : attackedSquares([...queens, ...FIXED]),
      focus: kind ? `M${column} ${row}${FOCUS[kind]}` : "",
      attack: square && attacker ? `M${centre(attacker)}L${centre(square)}` : "",
    };
    if (this.curve) paths.attack = conflictLines(queens);
    if (this.curve && kind === "move") paths.focus = moveMarks(this.queensAfter(taken - 1), queens);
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
    const entries = parts.flatMap(([label, text], index) => [
      element("dt", this.texts[label]),
      element("dd", ...withChanges(this.texts[text], this.texts[before[index]?.[1]])),
    ]);
    locate(this.section, ".state", HTMLElement).replaceChildren(...entries);
  }
}

const panels = [...document.querySelectorAll("section")].map((section) => new Panel(section));
const slider = locate(document, "#position", HTMLInputElement);
const unit = locate(document, "#unit", HTMLSelectElement);
const follow = locate(document, "#follow", HTMLSelectElement);
const speed = locate(document, "#speed", HTMLSelectElement);
const playButton = locate(document, "#play", HTMLButtonElement);

let position = 0;
let byQueen = false;
/** The strategy whose solutions are sought, and whose steps are told beside the controls. */
let followed = panels[0];
/** Whether the focus got where it is by Tab. Space then works the control, as it does on any page. */
let hasTabbed = false;
/** @type {number | undefined} */
let timer;

function end() {
  return Math.max(...panels.map((panel) => panel.end(byQueen)));
}

/** @param {number} target */
function go(target) {
  position = Math.max(0, Math.min(target, end()));
  slider.max = String(end());
  slider.value = String(position);
  locate(document, "#progress", HTMLElement).textContent = `${position} of ${end()}`;
  panels.forEach((panel) => panel.show(panel.takenAt(position, byQueen)));
  panels.forEach((panel) => panel.section.classList.toggle("followed", panel === followed));
  const sentence = followed.sentence(followed.takenAt(position, byQueen));
  locate(document, "#told", HTMLElement).textContent = `${followed.name}: ${sentence}`;
  if (position === end()) setPlaying(false);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  // Past 50 a second, a frame takes several steps.
  const stride = Math.ceil(Number(speed.value) / 50);
  const period = (1000 * stride) / Number(speed.value);
  timer = playing ? window.setInterval(() => go(position + stride), period) : undefined;
  playButton.textContent = playing ? "Pause" : "Play";
  // A screen reader can follow single steps, but not a running search.
  document.querySelectorAll(".sentence").forEach((line) => (line.ariaLive = playing ? "off" : "polite"));
}

/** @param {number} target */
function pauseAt(target) {
  setPlaying(false);
  go(target);
}

/** @returns {number} The next position at which the followed strategy finds a solution, or ends. */
function nextSolution() {
  const taken = followed.takenAt(position, byQueen);
  const found = followed.solutions.find((number) => number > taken);
  if (found === undefined) return Math.max(position, followed.end(byQueen));
  return Math.max(position + 1, followed.positionOf(found, byQueen));
}

/** Scrolls to the followed strategy, unless its name and its board are in view. */
function revealFollowed() {
  const controls = locate(document, "nav", HTMLElement).getBoundingClientRect();
  const top = followed.section.getBoundingClientRect().top;
  const bottom = locate(followed.section, ".board", SVGSVGElement).getBoundingClientRect().bottom;
  document.body.style.setProperty("--controls", `${controls.height}px`);
  if (top < controls.bottom - 1 || bottom > innerHeight) followed.section.scrollIntoView();
}

/** @type {Record<string, () => void>} By the id of the button. */
const ACTIONS = {
  start: () => pauseAt(0),
  back: () => pauseAt(position - 1),
  play: () => {
    if (position === end()) go(0);
    setPlaying(timer === undefined);
  },
  forward: () => pauseAt(position + 1),
  solution: () => {
    pauseAt(nextSolution());
    revealFollowed();
  },
  end: () => pauseAt(end()),
};

/** @type {Record<string, string | undefined>} */
const KEYS = {
  home: "start",
  arrowleft: "back",
  " ": "play",
  arrowright: "forward",
  s: "solution",
  end: "end",
};

for (const [id, action] of Object.entries(ACTIONS)) {
  locate(document, `#${id}`, HTMLButtonElement).addEventListener("click", action);
}
document.addEventListener("keydown", (event) => {
  hasTabbed ||= event.key === "Tab";
  const id = KEYS[event.key.toLowerCase()];
  const isOnControl = event.target instanceof HTMLSelectElement || event.target instanceof HTMLButtonElement;
  if (!id || (id === "play" && isOnControl && hasTabbed) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  ACTIONS[id]();
});
// Some browsers press the focused button when Space is let go.
document.addEventListener("keyup", (event) => event.key === " " && !hasTabbed && event.preventDefault());
document.addEventListener("pointerdown", () => (hasTabbed = false));
document.addEventListener("change", () => (hasTabbed = false));
slider.addEventListener("input", () => pauseAt(slider.valueAsNumber));
speed.addEventListener("change", () => setPlaying(timer !== undefined));
follow.addEventListener("change", () => {
  followed = panels[follow.selectedIndex];
  go(position);
  revealFollowed();
});
unit.addEventListener("change", () => {
  // The followed strategy stays where it is, and the others line up with it.
  const taken = followed.takenAt(position, byQueen);
  byQueen = unit.value === "queen";
  go(taken === followed.steps.length ? followed.end(byQueen) : followed.positionOf(taken, byQueen));
});
// After Back, a browser may put old values into the controls of a new player.
addEventListener("pageshow", () => {
  unit.value = byQueen ? "queen" : "step";
  follow.selectedIndex = panels.indexOf(followed);
  pauseAt(position);
});
pauseAt(0);
