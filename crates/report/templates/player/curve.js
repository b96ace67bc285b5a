// The conflicts of a local search against its steps. All the curves of a page have the same axes.

import { locate, shape } from "./dom.js";

/** The edges of the plot, within the `viewBox` of a curve. */
const PLOT = { left: 28, right: 226, top: 8, bottom: 72 };

/**
 * @param {number} most
 * @returns {number[]} Up to five round numbers from 0, of which the last is at least that.
 */
function roundTicks(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
  const step = [1, 2, 5, 10].map((digit) => digit * power).find((step) => 4 * step >= most) ?? most;
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

export class Axes {
  /** @param {number[][]} curves The conflicts after each step of each search. */
  constructor(curves) {
    const lengths = curves.map((curve) => curve.length);
    const longest = Math.max(2, ...lengths);
    // On a linear scale, a short search beside a long one would be a dot.
    this.isLogarithmic = longest > 20 * Math.min(...lengths);
    const powers = Array.from({ length: Math.ceil(Math.log10(longest)) + 1 }, (_, power) => 10 ** power);
    this.steps = this.isLogarithmic ? powers : roundTicks(longest);
    this.conflicts = roundTicks(curves.flat().reduce((a, b) => Math.max(a, b), 1));
  }

  /** @param {number} step */
  x(step) {
    const last = this.steps[this.steps.length - 1];
    const share = this.isLogarithmic ? Math.log(step) / Math.log(last) : step / last;
    return (PLOT.left + share * (PLOT.right - PLOT.left)).toFixed(1);
  }

  /** @param {number} conflicts */
  y(conflicts) {
    const share = conflicts / this.conflicts[this.conflicts.length - 1];
    return (PLOT.bottom - share * (PLOT.bottom - PLOT.top)).toFixed(1);
  }

  /** @returns {SVGElement[]} The lines and the numbers. */
  drawn() {
    const heights = this.conflicts.flatMap((number) => [
      shape("path", { class: "grid", d: `M${PLOT.left} ${this.y(number)}H${PLOT.right}` }),
      shape("text", { class: "height", x: `${PLOT.left - 5}`, y: this.y(number), dy: "3.5" }, String(number)),
    ]);
    const steps = this.steps.flatMap((number) => [
      shape("path", { class: "grid", d: `M${this.x(number)} ${PLOT.bottom}v4` }),
      shape("text", { x: this.x(number), y: `${PLOT.bottom + 15}` }, number < 10000 ? `${number}` : `${number / 1000}k`),
    ]);
    return [...heights, ...steps];
  }
}

export class Curve {
  /**
   * @param {HTMLElement} figure
   * @param {number[]} conflicts After each step.
   * @param {Axes} axes
   */
  constructor(figure, conflicts, axes) {
    this.figure = figure;
    this.points = conflicts.map((number, index) => `${axes.x(index + 1)} ${axes.y(number)}`);
    const caption = `conflicts against steps${axes.isLogarithmic ? ", on a log scale" : ""}`;
    locate(figure, "svg", SVGSVGElement).setAttribute("aria-label", caption);
    locate(figure, "figcaption", HTMLElement).textContent = caption;
    locate(figure, ".axes", SVGGElement).replaceChildren(...axes.drawn());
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
