def totalNQueens(n: int) -> int:
    full = (1 << n) - 1

    def fill(columns: int, left: int, right: int) -> int:
        if columns == full:
            return 1
        total = 0
        safe = full & ~(columns | left | right)
        while safe:
            queen = safe & -safe  # The lowest bit that is set.
            safe -= queen
            total += fill(columns | queen, (left | queen) << 1, (right | queen) >> 1)
        return total

    return fill(0, 0, 0)
