// Keep a flag for each column and each diagonal, so that a test takes three looks.

/** @param {number} n */
function solveNQueens(n) {
  const board = Array.from({ length: n }, () => Array(n).fill("."));
  const columns = Array(n).fill(false);
  const sums = Array(2 * n).fill(false); // Along a / diagonal, row + column stays the same.
  const differences = Array(2 * n).fill(false); // Along the others, row - column does.
  /** @type {string[][]} */
  const boards = [];

  /** @type {(row: number, column: number, taken: boolean) => void} */
  const mark = (row, column, taken) => {
    board[row][column] = taken ? "Q" : ".";
    columns[column] = taken;
    sums[row + column] = taken;
    differences[row - column + n] = taken;
  };

  /** @param {number} row */
  function fill(row) {
    if (row === n) {
      boards.push(board.map((line) => line.join("")));
      return;
    }
    for (let column = 0; column < n; column++) {
      if (columns[column] || sums[row + column] || differences[row - column + n]) continue;
      mark(row, column, true);
      fill(row + 1);
      mark(row, column, false);
    }
  }

  fill(0);
  return boards;
}
