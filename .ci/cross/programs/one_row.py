def solveNQueens(n: int) -> list[list[str]]:
    # The fault: every row is the same list.
    board = [["."] * n] * n
    found: list[list[str]] = []

    def fill(row: int, columns: list[int]) -> None:
        if row == n:
            found.append(["".join(line) for line in board])
            return
        for column in range(n):
            if all(abs(column - c) not in (0, row - r) for r, c in enumerate(columns)):
                board[row][column] = "Q"
                fill(row + 1, [*columns, column])
                board[row][column] = "."

    fill(0, [])
    return found
