column_of = [0] * 8


def ways(n: int, row: int) -> int:
    if row == n:
        return 1
    total = 0
    for column in range(n):
        if all(abs(column - column_of[r]) not in (0, row - r) for r in range(row)):
            column_of[row] = column
            total += ways(n, row + 1)
    return total


print(ways(int(input()), 0))
