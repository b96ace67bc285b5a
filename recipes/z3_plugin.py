"""Z3 as a plug-in. It needs `pip install z3-solver`.

Each open square has a Boolean. A row or a column has one queen, and a diagonal at most one.
"""

from collections import defaultdict

import z3  # type: ignore[import-untyped]
from protocol import Request, serve


def solve(request: Request) -> list[list[int]]:
    # In a context of its own, a problem does not depend on those before it.
    context = z3.Context()
    solver = z3.SolverFor("QF_FD", ctx=context)
    solver.set(random_seed=request.seed)

    rows = [
        {column: z3.Bool(f"{row},{column}", context) for column in sorted(allowed)}
        for row, allowed in enumerate(request.allowed)
    ]
    lines: dict[tuple[str, int], list[z3.BoolRef]] = defaultdict(list)
    for row, squares in enumerate(rows):
        for column, square in squares.items():
            for line in ("row", row), ("column", column), ("sum", row + column), ("difference", row - column):
                lines[line].append(square)
    for (kind, _), on_line in lines.items():
        solver.add(z3.AtMost(*on_line, 1))
        if kind in ("row", "column"):
            solver.add(z3.Or(on_line))

    boards = []
    while (verdict := solver.check()) == z3.sat:
        model = solver.model()
        board = [next(column for column in squares if z3.is_true(model[squares[column]])) for squares in rows]
        boards.append(board)
        if not request.wants_all or not board:
            break
        solver.add(z3.Or([z3.Not(squares[column]) for squares, column in zip(rows, board)]))
    if verdict == z3.unknown:
        raise RuntimeError(f"Z3 gave no answer: {solver.reason_unknown()}")
    return boards


if __name__ == "__main__":
    serve(solve)
