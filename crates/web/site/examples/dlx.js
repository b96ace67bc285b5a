// Dancing links. Each row, column and diagonal has a linked ring of its open squares.
// A square that is taken out keeps its own links, so it can be put straight back.

/** @param {number} n */
function solveNQueens(n) {
  // The first nodes are the heads of the lines: rows, columns, then diagonals.
  const lines = 6 * n;
  const head = Array.from({ length: lines }, (_, line) => line);
  const [up, down] = [[...head], [...head]];
  const size = Array(lines).fill(0);
  // Then each square has four nodes, one in each of its lines.
  for (let row = 0; row < n; row++) {
    for (let column = 0; column < n; column++) {
      for (const line of [row, n + column, 2 * n + row + column, 5 * n + row - column]) {
        const node = head.push(line) - 1;
        up.push(up[line]);
        down.push(line);
        down[up[line]] = node;
        up[line] = node;
        size[line]++;
      }
    }
  }
  const covered = Array(lines).fill(false);
  const queens = Array(n).fill(0);
  /** @type {string[][]} */
  const boards = [];

  /** @param {number} node The next node of its square, round and round. */
  const next = (node) => ((node - lines) % 4 === 3 ? node - 3 : node + 1);
  /** @param {number} node */
  const previous = (node) => ((node - lines) % 4 === 0 ? node + 3 : node - 1);

  /** @param {number} line */
  function cover(line) {
    covered[line] = true;
    for (let node = down[line]; node !== line; node = down[node]) {
      for (let other = next(node); other !== node; other = next(other)) {
        down[up[other]] = down[other];
        up[down[other]] = up[other];
        size[head[other]]--;
      }
    }
  }

  /** @param {number} line */
  function uncover(line) {
    for (let node = up[line]; node !== line; node = up[node]) {
      for (let other = previous(node); other !== node; other = previous(other)) {
        down[up[other]] = up[down[other]] = other;
        size[head[other]]++;
      }
    }
    covered[line] = false;
  }

  function fill() {
    // Every row and column needs a queen. Take the one with the fewest squares.
    let best = -1;
    for (let line = 0; line < 2 * n; line++) {
      if (!covered[line] && (best < 0 || size[line] < size[best])) best = line;
    }
    if (best < 0) {
      boards.push(queens.map((q) => "Q".padStart(q + 1, ".").padEnd(n, ".")));
      return;
    }
    cover(best);
    for (let node = down[best]; node !== best; node = down[node]) {
      const square = Math.floor((node - lines) / 4);
      queens[Math.floor(square / n)] = square % n;
      for (let other = next(node); other !== node; other = next(other)) cover(head[other]);
      fill();
      for (let other = previous(node); other !== node; other = previous(other)) uncover(head[other]);
    }
    uncover(best);
  }

  fill();
  return boards;
}
