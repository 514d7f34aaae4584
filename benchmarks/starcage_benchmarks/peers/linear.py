"""Solvers that take sums: the pseudo-Boolean solver Exact, and OR-Tools' MIP solvers."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from time import perf_counter
from typing import Protocol

from starcage_models.core.errors import Unsupported
from starcage_models.core.linear import LinearFormula, Relation
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.result import UNKNOWN_COUNTS
from starcage_solvers.exchange.statement import encode

_PARAMETERS = {
    "SCIP": "randomization/randomseedshift = {seed}",
    # HiGHS prints a banner at every solve, even after `SuppressOutput`.
    "HIGHS": "output_flag=false\nrandom_seed={seed}",
}


class LinearSolver(Protocol):
    statistics: dict[str, int]
    """Of all its searches so far."""

    def add(self, terms: dict[int, int], relation: Relation, bound: int) -> None: ...
    def solve(self, last: int) -> set[int] | None:
        """Those of the variables up to `last` that are 1, if there is a solution."""


def solutions(
    puzzle: Puzzle, budget: Budget, solver: str, encoding: str = "plain", seed: int = 0
) -> Iterator[Values]:
    started, formula = perf_counter(), LinearFormula()
    variables = encode(puzzle, formula, encoding)
    search = SOLVERS[solver](formula.variable_count, budget.threads, seed)
    while True:
        for constraint in formula.constraints:
            terms, bound = constraint.linear()
            search.add(terms, constraint.relation, bound)
        formula.constraints.clear()
        budget.statistics.build_seconds += perf_counter() - started
        true = search.solve(variables.last)
        budget.statistics.counts = search.statistics
        if true is None:
            return
        yield (values := variables.decode(true))
        budget.check()
        started = perf_counter()
        formula.add(variables.forbidding(values))


class ExactSolver:
    def __init__(self, variable_count: int, _: int, seed: int) -> None:
        import exact

        self._solver = exact.Exact([("verbosity", "0"), *[("seed", str(seed + 1))] * bool(seed)])
        self.statistics: dict[str, int] = {}
        self._names = [str(number) for number in range(variable_count + 1)]
        for name in self._names[1:]:
            self._solver.addVariable(name)

    def add(self, terms: dict[int, int], relation: Relation, bound: int) -> None:
        named = [(factor, self._names[variable]) for variable, factor in terms.items()]
        self._solver.addConstraint(named, relation != "<=", bound, relation != ">=", bound)

    def solve(self, last: int) -> set[int] | None:
        outcome = self._solver.runFull(False)
        known = dict(self._solver.getStats())
        self.statistics = {name: int(known[name]) for name in UNKNOWN_COUNTS if name in known}
        if outcome == "UNSAT":
            return None
        if outcome != "SAT":
            raise RuntimeError(f"Exact ended with {outcome}")
        values = self._solver.getLastSolutionFor(self._names[1 : last + 1])
        return {variable for variable, value in enumerate(values, 1) if value}


class MipSolver:
    def __init__(self, name: str, variable_count: int, threads: int, seed: int) -> None:
        from ortools.linear_solver import pywraplp

        if not (solver := pywraplp.Solver.CreateSolver(name)):
            raise Unsupported(f"this OR-Tools lacks {name}.")
        solver.SetNumThreads(threads)
        solver.SetSolverSpecificParametersAsString(_PARAMETERS.get(name, "").format(seed=seed))
        self.statistics: dict[str, int] = Counter()
        self._name, self._solver = name, solver
        self._variables = [solver.BoolVar("") for _ in range(variable_count)]

    def add(self, terms: dict[int, int], relation: Relation, bound: int) -> None:
        low, high = -inf if relation == "<=" else bound, inf if relation == ">=" else bound
        row = self._solver.Constraint(low, high)
        for variable, factor in terms.items():
            row.SetCoefficient(self._variables[variable - 1], factor)

    def solve(self, last: int) -> set[int] | None:
        status = self._solver.Solve()
        self.statistics["nodes"] += self._solver.nodes()
        if self._name != "HIGHS":  # It always says 0.
            self.statistics["lp_iterations"] += self._solver.iterations()
        if status == self._solver.INFEASIBLE:
            return None
        if status not in (self._solver.OPTIMAL, self._solver.FEASIBLE):
            raise RuntimeError(f"the MIP solver ended with status {status}")
        return {n + 1 for n in range(last) if self._variables[n].solution_value() > 0.5}


SOLVERS: dict[str, Callable[[int, int, int], LinearSolver]] = {
    "exact": ExactSolver,
    "mip": partial(MipSolver, "SCIP"),
    "scip": partial(MipSolver, "SCIP"),
    "highs": partial(MipSolver, "HIGHS"),
    "cbc": partial(MipSolver, "CBC"),
}
