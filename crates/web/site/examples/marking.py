# Keep a flag for each column and each diagonal, so that a test takes three looks.
class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        board = [["."] * n for _ in range(n)]
        columns = [False] * n
        sums = [False] * (2 * n)  # Along a / diagonal, row + column stays the same.
        differences = [False] * (2 * n)  # Along the others, row - column does.
        boards: list[list[str]] = []

        def mark(row: int, column: int, taken: bool) -> None:
            columns[column] = taken
            sums[row + column] = taken
            differences[row - column + n] = taken

        def fill(row: int) -> None:
            if row == n:
                boards.append(["".join(line) for line in board])
                return
            for column in range(n):
                if columns[column] or sums[row + column] or differences[row - column + n]:
                    continue
                board[row][column] = "Q"
                mark(row, column, True)
                fill(row + 1)
                mark(row, column, False)
                board[row][column] = "."

        fill(0)
        return boards
