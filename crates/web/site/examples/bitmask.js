// Keep the attacked squares of a row as bits, and visit only those that are free.

/** @param {number} n */
function solveNQueens(n) {
  const full = (1 << n) - 1;
  /** @type {number[]} */
  const queens = [];
  /** @type {string[][]} */
  const boards = [];

  /** @type {(columns: number, left: number, right: number) => void} */
  const fill = (columns, left, right) => {
    if (columns === full) {
      boards.push(queens.map((q) => "Q".padStart(q + 1, ".").padEnd(n, ".")));
      return;
    }
    let free = full & ~(columns | left | right);
    while (free) {
      const bit = free & -free; // The lowest bit that is set.
      free ^= bit;
      queens.push(31 - Math.clz32(bit));
      // In the next row, each diagonal has moved one column on.
      fill(columns | bit, (left | bit) >> 1, (right | bit) << 1);
      queens.pop();
    }
  };

  fill(0, 0, 0);
  return boards;
}
