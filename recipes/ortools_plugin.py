"""OR-Tools' CP-SAT as a plug-in, on one thread. It needs `pip install ortools`.

Each row has a variable for its column. The columns differ, and so do the diagonals in each direction.
"""

from ortools.sat.python import cp_model
from protocol import Request, serve


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, columns: list[cp_model.IntVar]) -> None:
        super().__init__()
        self.columns = columns
        self.boards: list[list[int]] = []

    def on_solution_callback(self) -> None:
        self.boards.append([self.value(column) for column in self.columns])


def solve(request: Request) -> list[list[int]]:
    model = cp_model.CpModel()
    columns = [
        model.new_int_var_from_domain(cp_model.Domain.from_values(sorted(allowed)), f"row {row}")
        for row, allowed in enumerate(request.allowed)
    ]
    for slope in (0, 1, -1):
        model.add_all_different([column + slope * row for row, column in enumerate(columns)])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = request.seed
    solver.parameters.enumerate_all_solutions = request.wants_all
    collector = Collector(columns)
    status = solver.solve(model, collector)
    # With no objective, OPTIMAL says that it found all that was asked for.
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise RuntimeError(f"CP-SAT ended with {solver.status_name(status)}")
    return collector.boards if request.wants_all else collector.boards[:1]


if __name__ == "__main__":
    serve(solve)
