// Before placing a queen, scan the rows above for one that attacks the square.

/** @param {number} n */
function solveNQueens(n) {
  /** @type {number[]} The column of the queen in each row so far. */
  const queens = [];
  /** @type {string[][]} */
  const boards = [];

  /** @type {(row: number, column: number) => boolean} */
  const isValid = (row, column) => {
    for (let above = 0; above < row; above++) {
      const apart = Math.abs(queens[above] - column);
      if (apart === 0 || apart === row - above) return false;
    }
    return true;
  };

  /** @param {number} row */
  function fill(row) {
    if (row === n) {
      boards.push(queens.map((q) => "Q".padStart(q + 1, ".").padEnd(n, ".")));
      return;
    }
    for (let column = 0; column < n; column++) {
      if (isValid(row, column)) {
        queens.push(column);
        fill(row + 1);
        queens.pop();
      }
    }
  }

  fill(0);
  return boards;
}
