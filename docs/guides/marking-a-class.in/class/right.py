from itertools import permutations


def totalNQueens(n: int) -> int:
    return sum(
        all(len({r + slope * c for r, c in enumerate(columns)}) == n for slope in (1, -1))
        for columns in permutations(range(n))
    )
