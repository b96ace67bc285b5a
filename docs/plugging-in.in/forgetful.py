def solveNQueens(n: int) -> list[list[str]]:
    placements: list[list[int]] = [[]]
    for _ in range(n):
        placements = [
            [*above, column]
            for above in placements
            for column in range(n)
            # The fault: diagonals are tested against the previous row only.
            if column not in above and (not above or abs(column - above[-1]) > 1)
        ]
    return [["." * c + "Q" + "." * (n - c - 1) for c in columns] for columns in placements]
