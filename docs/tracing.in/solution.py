def is_valid(above: list[int], column: int) -> bool:
    return all(abs(column - c) not in (0, len(above) - r) for r, c in enumerate(above))


def place(n: int, above: list[int]) -> int:
    if len(above) == n:
        print("found", above)
        return 1
    return sum(place(n, [*above, column]) for column in range(n) if is_valid(above, column))


def totalNQueens(n: int) -> int:
    return place(n, [])
