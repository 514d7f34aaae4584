"""Why a puzzle has no solution: the units that conflict, and the fillings that come nearest."""

from collections.abc import Iterator, Sequence

from starcage.models.kinds import part
from starcage.models.puzzle import Puzzle, Solution, Unit
from starcage.models.relaxed import Relaxed
from starcage.solvers import answers, cpsat
from starcage.solvers.budget import Budget, LimitReached

NEARING_EFFORT = 2.0
"""CP-SAT's deterministic time to find a near miss, before a worse one will do."""


def shrinking_conflicts(puzzle: Puzzle, budget: Budget) -> Iterator[tuple[Unit, ...]]:
    """For a puzzle with no solution, ever smaller conflicts. The last one is minimal."""
    yield puzzle.units
    needed: list[Unit] = []
    # A sweep from the top keeps neighbours together, which makes for smaller conflicts.
    doubtful = _core(puzzle, sorted(puzzle.units, key=lambda u: u.cells[-1][0]), budget) or []
    step = 1
    while True:
        kept = {*needed, *doubtful}
        yield tuple(unit for unit in puzzle.units if unit in kept)
        if not doubtful:
            return
        # Leave out more units at a time for as long as that works.
        step = min(step, len(doubtful))
        if core := _core(puzzle, needed + doubtful[:-step], budget):
            doubtful, step = [unit for unit in core if unit not in needed], step * 2
        elif step > 1:
            step //= 2
        else:
            needed.append(doubtful.pop())


def near_misses(puzzle: Puzzle, budget: Budget) -> Iterator[Solution]:
    """Fillings of a board that are right in every line, and wrong in few regions or cages."""
    relaxed: Relaxed = part("models", puzzle.kind, "relaxed").relax(puzzle, puzzle.units)
    cp, holds = relaxed.cp, relaxed.holds
    groups = [unit for unit in puzzle.units if unit.rule not in ("row", "column")]
    cp.add_bool_and(holds[unit] for unit in puzzle.units if unit not in groups)
    parameters = {**relaxed.parameters, "max_deterministic_time": NEARING_EFFORT}
    wrong = cp.new_int_var(0, len(groups), "wrong")
    cp.add(wrong == sum(1 - holds[unit] for unit in groups))
    allowed = 1
    while allowed < 2 * len(groups):
        bounded = cp.clone()
        bounded.add(wrong <= allowed)
        try:
            solvable, solver = cpsat.satisfy(bounded, budget, parameters)
        except LimitReached:
            budget.check()
            solvable = False
        if not solvable:
            allowed += 1 + allowed // 3
            continue
        nearly = Solution(puzzle, bytes(solver.value(relaxed.variables[c]) for c in puzzle.cells))
        yield nearly
        cells = [cell for violation in nearly.violations() for cell in violation.cells]
        cp.add_forbidden_assignments(
            [relaxed.variables[cell] for cell in cells], [[nearly[cell] for cell in cells]]
        )


def _core(puzzle: Puzzle, units: Sequence[Unit], budget: Budget) -> list[Unit] | None:
    """Those of the units that a proof of their conflict uses, or None if they can all hold."""
    if not units:
        return None
    budget.check()
    relaxed: Relaxed | Puzzle = part("models", puzzle.kind, "relaxed").relax(puzzle, units)
    if isinstance(relaxed, Puzzle):
        return None if next(answers.stream(relaxed, budget.within()), None) else list(units)
    relaxed.cp.add_assumptions(relaxed.holds.values())
    solvable, solver = cpsat.satisfy(relaxed.cp, budget, relaxed.parameters)
    if solvable:
        return None
    used = set(solver.sufficient_assumptions_for_infeasibility())
    return [unit for unit in units if relaxed.holds[unit].index in used]
