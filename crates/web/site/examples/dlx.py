# Dancing links. Each row, column and diagonal has a linked ring of its open squares.
# A square that is taken out keeps its own links, so it can be put straight back.
class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        # The first nodes are the heads of the lines: rows, columns, then diagonals.
        lines = 6 * n
        up, down, head = list(range(lines)), list(range(lines)), list(range(lines))
        size = [0] * lines
        # Then each square has four nodes, one in each of its lines.
        for row in range(n):
            for column in range(n):
                for line in row, n + column, 2 * n + row + column, 5 * n + row - column:
                    node = len(head)
                    head.append(line)
                    up.append(up[line])
                    down.append(line)
                    down[up[line]] = node
                    up[line] = node
                    size[line] += 1
        covered = [False] * lines
        queens: list[tuple[int, int]] = []
        boards: list[list[str]] = []

        def others(node: int) -> list[int]:
            first = node - (node - lines) % 4
            return [other for other in range(first, first + 4) if other != node]

        def cover(line: int) -> None:
            covered[line] = True
            node = down[line]
            while node != line:
                for other in others(node):
                    down[up[other]], up[down[other]] = down[other], up[other]
                    size[head[other]] -= 1
                node = down[node]

        def uncover(line: int) -> None:
            node = up[line]
            while node != line:
                for other in others(node):
                    down[up[other]] = up[down[other]] = other
                    size[head[other]] += 1
                node = up[node]
            covered[line] = False

        def fill() -> None:
            # Every row and column needs a queen. Take the one with the fewest squares.
            waiting = [line for line in range(2 * n) if not covered[line]]
            if not waiting:
                boards.append(["." * q + "Q" + "." * (n - 1 - q) for _, q in sorted(queens)])
                return
            line = min(waiting, key=size.__getitem__)
            cover(line)
            node = down[line]
            while node != line:
                queens.append(divmod((node - lines) // 4, n))
                for other in others(node):
                    cover(head[other])
                fill()
                for other in reversed(others(node)):
                    uncover(head[other])
                queens.pop()
                node = down[node]
            uncover(line)

        fill()
        return boards
