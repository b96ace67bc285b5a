def totalNQueens(n: int) -> int:
    placement: list[int] = []

    def is_valid(row: int, column: int) -> bool:
        for earlier, taken in enumerate(placement):
            if taken == column or abs(taken - column) == row - earlier:
                return False
        return True

    def fill(row: int) -> int:
        if row == n:
            return 1
        total = 0
        for column in range(n):
            if is_valid(row, column):
                placement.append(column)
                total += fill(row + 1)
                placement.pop()
        return total

    return fill(0)
