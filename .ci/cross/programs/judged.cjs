/**
 * @param {number} n
 * @param {number[]} above
 * @returns {number}
 */
function totalNQueens(n, above = []) {
  const safe = [...Array(n).keys()].filter((column) =>
    above.every((queen, row) => ![0, above.length - row].includes(Math.abs(queen - column))),
  );
  return safe.reduce((count, column) => count + totalNQueens(n, [...above, column]), Number(above.length === n));
}

module.exports = { totalNQueens };
