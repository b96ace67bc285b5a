// What the page and its workers say to each other. `crates/web/src/lib.rs` has the same types.

/**
 * @typedef {[row: number, column: number]} Place
 * @typedef {{size: number, fixed: Place[], blocked: Place[]}} Board
 * @typedef {{name: string, idea: string, reportsSteps: boolean, counts: boolean}} Strategy
 * @typedef {{strategies: Strategy[], queen: string}} About
 * @typedef {{attacks: [square: Place, queen: Place][], solutions: number,
 *   hint: {place?: Place, remove?: Place} | null}} Position
 *
 * @typedef {"about"
 *   | {watch: {board: Board, strategies: string[], seed: number}}
 *   | {play: {board: Board, queens: Place[]}}
 *   | {puzzle: {size: number, seed: number}}
 *   | {race: {from: number, to: number, strategies: string[], width: number}}
 *   | {code: {isPython: boolean, text: string, incomplete: boolean, width: number}}} Job
 *
 * @typedef {object} News It has one of these.
 * @property {About} [about]
 * @property {string} [doing]
 * @property {string} [remark]
 * @property {string} [player]
 * @property {Position} [position]
 * @property {Place[]} [puzzle]
 * @property {string} [times]
 * @property {{word: string, html: string}} [verdict]
 * @property {string} [printed] The start of what the pasted code has printed.
 * @property {string} [error]
 * @property {true} [done] Nothing follows.
 */

export {};
