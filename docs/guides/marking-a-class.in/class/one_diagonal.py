from itertools import permutations


def totalNQueens(n: int) -> int:
    # The fault: only the rising diagonals are tested.
    return sum(len({r + c for r, c in enumerate(columns)}) == n for columns in permutations(range(n)))
