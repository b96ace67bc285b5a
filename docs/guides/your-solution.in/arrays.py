def totalNQueens(n: int) -> int:
    columns = [False] * n
    sums = [False] * (2 * n)
    differences = [False] * (2 * n)

    def fill(row: int) -> int:
        if row == n:
            return 1
        total = 0
        for column in range(n):
            rising = row + column
            falling = row - column + n - 1
            if not (columns[column] or sums[rising] or differences[falling]):
                columns[column] = sums[rising] = differences[falling] = True
                total += fill(row + 1)
                columns[column] = sums[rising] = differences[falling] = False
        return total

    return fill(0)
