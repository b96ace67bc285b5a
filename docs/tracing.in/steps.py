import sys


def extend(n: int, above: list[int], traced: bool) -> None:
    def step(*words: object) -> None:
        if traced:
            print("state placement", above)
            print(*words)

    global tested
    row = len(above)
    if row == n:
        print("board", *above)
        return
    for column in range(n):
        tested += 1
        if traced:
            print("work", tested)
        step("try", row, column)
        if any(abs(column - c) in (0, row - r) for r, c in enumerate(above)):
            step("reject", row, column)
            continue
        above.append(column)
        step("place", row, column)
        extend(n, above, traced)
        above.pop()
        step("backtrack", row, column)


print("queens-plugin 1\ntasks list\nwork-unit squares tested")
print("steps The column of each queen, top row first.\nready", flush=True)
size, traced, tested = 0, False, 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "size":
        size, traced, tested = int(rest[0]), False, 0
    elif word == "trace":
        traced = True
    else:
        extend(size, [], traced)
        print(f"work {tested}\ndone", flush=True)
