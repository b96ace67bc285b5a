// Plays the recordings of a trace page. It draws what the strategies reported, and does no search.

import { Axes } from "./curve.js";
import { locate } from "./dom.js";
import { key } from "./marks.js";
import { Panel } from "./panel.js";

const panels = [...document.querySelectorAll("section")].map((section) => new Panel(section));
const slider = locate(document, "#position", HTMLInputElement);
const unit = locate(document, "#unit", HTMLSelectElement);
const follow = locate(document, "#follow", HTMLSelectElement);
const speed = locate(document, "#speed", HTMLSelectElement);
const playButton = locate(document, "#play", HTMLButtonElement);

const axes = new Axes(panels.flatMap((panel) => (panel.conflicts ? [panel.conflicts] : [])));
panels.forEach((panel) => panel.drawCurve(axes));
const marks = new Set(panels.flatMap((panel) => panel.marks()));
if (locate(document, "#board .cross", SVGPathElement).getAttribute("d")) marks.add("cross");
locate(document, ".key", HTMLElement).replaceChildren(...key(marks));

let byQueen = false;
/** The strategy whose solutions are sought, and whose steps are told beside the controls. */
let followed = panels.find((panel) => panel.fault) ?? panels[0];
let position = followed.fault?.step ?? 0;
/** Whether the focus got where it is by Tab. Space then works the control, as it does on any page. */
let hasTabbed = false;
/** Whether the user moves about by Tab, and so needs the arrows to work a control. */
let usesTab = false;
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

/** @param {number} target Where to pause, with the lists showing how the player is set. */
function showSettings(target) {
  unit.value = byQueen ? "queen" : "step";
  follow.selectedIndex = panels.indexOf(followed);
  pauseAt(target);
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

/** @type {Record<string, number | undefined>} How far each key scrolls, in heights of the window. */
const SCROLLS = { ArrowUp: -0.06, ArrowDown: 0.06, PageUp: -0.75, PageDown: 0.75 };

panels.forEach((panel) => {
  panel.section.querySelector(".mistake button")?.addEventListener("click", () => {
    [followed, byQueen] = [panel, false];
    showSettings(panel.fault?.step ?? 0);
  });
});
for (const [id, action] of Object.entries(ACTIONS)) {
  locate(document, `#${id}`, HTMLButtonElement).addEventListener("click", action);
}
document.addEventListener("keydown", (event) => {
  hasTabbed ||= event.key === "Tab";
  usesTab ||= event.key === "Tab";
  const isOnSetting = event.target instanceof HTMLSelectElement || event.target === slider;
  const scroll = SCROLLS[event.key];
  // A list or the slider keeps the focus after a click, and would take these keys for itself.
  if (scroll && isOnSetting && !usesTab && !event.altKey) {
    event.preventDefault();
    scrollBy(0, scroll * innerHeight);
  }
  const id = KEYS[event.key.toLowerCase()];
  const isOnControl = event.target instanceof HTMLSelectElement || event.target instanceof HTMLButtonElement;
  if (!id || (id === "play" && isOnControl && hasTabbed) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  ACTIONS[id]();
});
// Some browsers press the focused button when Space is let go.
document.addEventListener("keyup", (event) => event.key === " " && !hasTabbed && event.preventDefault());
document.addEventListener("pointerdown", () => (hasTabbed = usesTab = false));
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
addEventListener("pageshow", () => showSettings(position));
showSettings(position);
if (followed !== panels[0]) revealFollowed();
