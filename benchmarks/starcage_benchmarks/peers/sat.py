"""The SAT solvers of python-sat."""

from collections.abc import Iterator
from time import perf_counter

import pysat.solvers

from starcage_models.core.formula import Formula
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.exchange.statement import encode

SOLVERS = {
    name.lower(): getattr(pysat.solvers, name)
    for name in dir(pysat.solvers)
    if hasattr(pysat.solvers.SolverNames, name.lower()) and name[0].isupper()
}
SOLVERS["cadical"] = pysat.solvers.Cadical195

_SEED_OPTIONS = {"glucose42": "rnd-seed"} | dict.fromkeys(
    ("cadical", "cadical153", "cadical195", "cadical300"), "seed"
)
"""python-sat has no way to give the others a seed."""


def solutions(
    puzzle: Puzzle, budget: Budget, solver: str = "cadical", encoding: str = "plain", seed: int = 0
) -> Iterator[Values]:
    is_kissat = solver.startswith("kissat")  # It solves only once, and keeps no statistics.
    forbidden: list[list[int]] = []
    while True:
        started = perf_counter()
        with SOLVERS[solver]() as search:
            if seed and solver in _SEED_OPTIONS:
                search.configure({_SEED_OPTIONS[solver]: seed})
            variables = encode(puzzle, Formula(search.add_clause), encoding)
            search.append_formula(forbidden)
            budget.statistics.build_seconds += perf_counter() - started
            while True:
                solvable = search.solve()
                budget.statistics.counts = {} if is_kissat else search.accum_stats()
                if not solvable:
                    return
                yield (values := variables.decode(set(search.get_model()[: variables.last])))
                budget.check()
                if is_kissat:
                    forbidden.append(variables.forbidding(values))
                    break
                search.add_clause(variables.forbidding(values))
