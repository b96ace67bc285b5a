"""The textbook search as a plug-in. It is `naive` in Python, so its time shows what the language costs."""

import sys
import time


def is_valid(placement: "list[int]", row: int, column: int) -> bool:
    for above in range(row):
        queen = placement[above]
        if queen == column or abs(queen - column) == row - above:
            return False
    return True


def solve(n: int, task: str) -> "tuple[int, list[list[int]]]":
    placement, boards, count = [0] * n, [], 0

    def backtrack(row: int) -> bool:
        nonlocal count
        if row == n:
            count += 1
            if task != "count":
                boards.append(placement.copy())
            return task == "any"
        for column in range(n):
            if is_valid(placement, row, column):
                placement[row] = column
                if backtrack(row + 1):
                    return True
        return False

    backtrack(0)
    return count, boards


def main() -> None:
    print("queens-plugin 1", "tasks list count any", "max-size 64", "ready", sep="\n", flush=True)
    n = 0
    for request in sys.stdin:
        word, *rest = request.split()
        if word == "size":
            n = int(rest[0])
            continue
        start = time.perf_counter_ns()
        count, boards = solve(n, word)
        print("time", time.perf_counter_ns() - start)
        if word == "count":
            print("count", count)
        sys.stdout.writelines(f"board {' '.join(map(str, board))}\n" for board in boards)
        print("done", flush=True)


if __name__ == "__main__":
    main()
