# Keep the attacked squares of a row as bits, and visit only those that are free.
class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        full = (1 << n) - 1
        queens: list[int] = []
        boards: list[list[str]] = []

        def fill(columns: int, left: int, right: int) -> None:
            if columns == full:
                boards.append(["." * q + "Q" + "." * (n - 1 - q) for q in queens])
                return
            free = full & ~(columns | left | right)
            while free:
                bit = free & -free  # The lowest bit that is set.
                free ^= bit
                queens.append(bit.bit_length() - 1)
                # In the next row, each diagonal has moved one column on.
                fill(columns | bit, (left | bit) >> 1, (right | bit) << 1)
                queens.pop()

        fill(0, 0, 0)
        return boards
