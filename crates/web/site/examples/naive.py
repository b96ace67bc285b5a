# Before placing a queen, scan the rows above for one that attacks the square.
class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens: list[int] = []  # The column of the queen in each row so far.
        boards: list[list[str]] = []

        def is_valid(row: int, column: int) -> bool:
            for above, queen in enumerate(queens):
                if queen == column or abs(queen - column) == row - above:
                    return False
            return True

        def fill(row: int) -> None:
            if row == n:
                boards.append(["." * q + "Q" + "." * (n - 1 - q) for q in queens])
                return
            for column in range(n):
                if is_valid(row, column):
                    queens.append(column)
                    fill(row + 1)
                    queens.pop()

        fill(0)
        return boards
