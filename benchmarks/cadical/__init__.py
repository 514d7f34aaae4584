"""The outside peer: the SAT solver CaDiCaL, through python-sat. Each kind has its encoding."""

from collections.abc import Iterator
from importlib import import_module
from time import perf_counter

from pysat.solvers import Cadical195

from starcage.benchmarks.cadical.formula import Encoding, Formula
from starcage.models.puzzle import Puzzle, Values
from starcage.solvers.budget import Budget


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    """Solve, forbid the solution, and solve again.

    python-sat can't interrupt a search, and cutting it into slices would slow it. So the time
    limit is left to the harness, which ends the process.
    """
    started = perf_counter()
    with Cadical195() as solver:
        encode: Encoding = import_module(f"{__name__}.{puzzle.kind}").encode
        decode = encode(puzzle, Formula(solver.add_clause))
        budget.build_seconds = perf_counter() - started
        while True:
            solvable = solver.solve()
            budget.nodes = solver.accum_stats()["conflicts"]
            if not solvable:
                return
            values, chosen = decode(solver.get_model())
            yield values
            budget.check()
            solver.add_clause([-literal for literal in chosen])
