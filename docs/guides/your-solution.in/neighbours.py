class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        boards: list[list[int]] = [[]]
        for _ in range(n):
            boards = [
                [*b, c] for b in boards for c in range(n) if c not in b and not (b and abs(c - b[-1]) == 1)
            ]
        return [["." * c + "Q" + "." * (n - 1 - c) for c in board] for board in boards]
