class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        placements: list[list[int]] = [[]]
        for row in range(n):
            placements = [
                [*above, column]
                for above in placements
                for column in range(n)
                if all(abs(column - c) not in (0, row - r) for r, c in enumerate(above))
            ]
        return [["." * c + "Q" + "." * (n - c - 1) for c in columns] for columns in placements]
