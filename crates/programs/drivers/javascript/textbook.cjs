// The textbook search as a plug-in. It is `naive` in JavaScript, so its time shows what the language costs.

"use strict";

const readline = require("node:readline");

/**
 * @param {number[]} placement
 * @param {number} row
 * @param {number} column
 */
function isValid(placement, row, column) {
  for (let above = 0; above < row; above++) {
    const queen = placement[above];
    if (queen === column || Math.abs(queen - column) === row - above) return false;
  }
  return true;
}

/**
 * @param {number} n
 * @param {string} task
 */
function solve(n, task) {
  /** @type {number[]} */
  const placement = new Array(n).fill(0);
  /** @type {number[][]} */
  const boards = [];
  let count = 0;

  /**
   * @param {number} row
   * @returns {boolean} Whether to stop.
   */
  function backtrack(row) {
    if (row === n) {
      count++;
      if (task !== "count") boards.push([...placement]);
      return task === "any";
    }
    for (let column = 0; column < n; column++) {
      if (isValid(placement, row, column)) {
        placement[row] = column;
        if (backtrack(row + 1)) return true;
      }
    }
    return false;
  }

  backtrack(0);
  return { count, boards };
}

console.log("queens-plugin 1\ntasks list count any\nmax-size 64\nready");
let size = 0;
readline.createInterface({ input: process.stdin }).on("line", (request) => {
  const [word, value] = request.split(" ");
  if (word === "size") {
    size = Number(value);
    return;
  }
  const start = process.hrtime.bigint();
  const { count, boards } = solve(size, word);
  const time = process.hrtime.bigint() - start;
  const answer = word === "count" ? [`count ${count}`] : boards.map((board) => `board ${board.join(" ")}`);
  console.log([`time ${time}`, ...answer, "done"].join("\n"));
});
