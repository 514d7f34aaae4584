"""The outside peer: the SAT solver CaDiCaL, through python-sat. Each kind has its encoding."""

from collections.abc import Iterator
from time import perf_counter

from pysat.solvers import Cadical195

from starcage_models.core.cnf import Formula
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kinds import kind_of


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    """Solve, forbid the solution, and solve again.

    python-sat can't interrupt a search, and cutting it into slices would slow it. So the time
    limit is left to the harness, which ends the process.
    """
    kind = kind_of(puzzle)
    encode = kind.cnf or kind.refuse("be written as clauses")
    started = perf_counter()
    with Cadical195() as solver:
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
