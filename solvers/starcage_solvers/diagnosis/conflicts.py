"""Why a puzzle has no solution: the units that conflict, and the fillings that come nearest."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product, starmap
from typing import TYPE_CHECKING, Any

from starcage_models.core.model import Model
from starcage_models.core.puzzle import Puzzle, Solution, Unit
from starcage_solvers import kernel
from starcage_solvers.diagnosis import letters
from starcage_solvers.engines import cpsat, native
from starcage_solvers.engines.budget import SLICE, Budget, LimitReached
from starcage_solvers.kinds import kind_of

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

KERNEL_EFFORT = 100_000
"""Dead ends, after which CP-SAT takes over."""
FIRST_EFFORT = 0.4
NEARING_EFFORT = 2.0
"""To find a near miss, before a worse one will do."""

_LINEAR = {"linearization_level": 2, "cp_model_probing_level": 0, "num_workers": 1}


def shrinking_conflicts(puzzle: Puzzle, budget: Budget) -> Iterator[tuple[Unit, ...]]:
    """For a puzzle with no solution, ever smaller conflicts. The last one is minimal."""
    yield puzzle._conditions
    needed: list[Unit] = []
    doubtful = _first_conflict(puzzle, budget)
    step = 1
    while True:
        kept = {*needed, *doubtful}
        yield tuple(unit for unit in puzzle._conditions if unit in kept)
        if not doubtful:
            return
        # Leave out more units at a time for as long as that works.
        step = min(step, len(doubtful))
        if proof := core(puzzle, needed + doubtful[:-step], budget):
            doubtful, step = [unit for unit in proof if unit not in needed], step * 2
        elif step > 1:
            step //= 2
        else:
            needed.append(doubtful.pop())


def _first_conflict(puzzle: Puzzle, budget: Budget) -> list[Unit]:
    """A sweep from one side keeps neighbours together, which makes for smaller conflicts."""

    def sweep(axis: int, way: int) -> list[Unit]:
        return sorted(puzzle._conditions, key=lambda u: max(way * cell[axis] for cell in u.cells))

    def starts_with_conflict(units: list[Unit], length: int) -> bool:
        return bool(core(puzzle, units[:length], budget))

    best = sweep(0, 1)
    if not _is_native(puzzle):
        return core(puzzle, best, budget) or []
    # The kernel names no core, but it is quick enough to try how short each sweep can be.
    for units in starmap(sweep, product((0, 1), (1, -1))):
        clashes = partial(starts_with_conflict, units)
        if clashes(len(best) - 1):
            best = units[: bisect_left(range(len(best) - 1), True, key=clashes)]
    return best


def _is_native(puzzle: Puzzle) -> bool:
    return kernel.usable() and bool(kind_of(puzzle).native_relaxed)


def near_misses(puzzle: Puzzle, groups: Sequence[Unit], budget: Budget) -> Iterator[Solution]:
    """Fillings of a board that are wrong in few of these regions or cages, and nowhere else."""
    relaxed, holds = _relax(puzzle, puzzle._conditions)
    cp = relaxed.cp
    cp.add_bool_and(holds[unit] for unit in puzzle._conditions if unit not in groups)
    wrong = cp.new_int_var(0, len(groups), "wrong")
    cp.add(wrong == sum(1 - holds[unit] for unit in groups))
    allowed = 1
    while allowed < 2 * len(groups):
        bounded = cp.clone()
        bounded.add(wrong <= allowed)
        outcome = _attempt(bounded, relaxed.parameters, NEARING_EFFORT, budget)
        if not outcome or not outcome[0]:
            allowed += 1 + allowed // 3
            continue
        solver = outcome[1]
        nearly = Solution(
            puzzle, puzzle._packed(solver.value(relaxed.variables[c]) for c in puzzle.cells)
        )
        yield nearly
        cells = [cell for violation in nearly.violations() for cell in violation.cells]
        cp.add_forbidden_assignments(
            [relaxed.variables[cell] for cell in cells], [[nearly[cell] for cell in cells]]
        )


def core(puzzle: Puzzle, units: Sequence[Unit], budget: Budget) -> list[Unit] | None:
    """Those of the units that a proof of their conflict uses, or None if they can all hold."""
    if not units:
        return None
    budget.check()
    kind = kind_of(puzzle)
    if kind.native_relaxed and _is_native(puzzle):
        search = kind.native_relaxed(puzzle, Budget(threads=1), native.USUAL, set(units))
        while search.statistics["conflicts"] < KERNEL_EFFORT:
            if search.skip(1, SLICE) or search.done:
                return list(units) if search.done else None
            budget.check()
    if puzzle._letters_in(puzzle.cells):
        return None if letters.can_hold(puzzle, set(units), budget) else list(units)
    relaxed, holds = _relax(puzzle, units)
    fixed = relaxed.cp.clone()
    fixed.add_bool_and(holds.values())
    relaxed.cp.add_assumptions(holds.values())
    # Search settles most conflicts, but is blind to one of totals, which linear programming sees.
    effort = FIRST_EFFORT
    while True:
        if outcome := _attempt(relaxed.cp, relaxed.parameters, effort, budget):
            solvable, solver = outcome
            used = set(solver.sufficient_assumptions_for_infeasibility())
            return None if solvable else [u for u in units if holds[u].index in used]
        if outcome := _attempt(fixed, _LINEAR, effort / 4, budget):
            return None if outcome[0] else list(units)
        effort *= 8


def _relax(puzzle: Puzzle, units: Sequence[Unit]) -> "tuple[Model, dict[Unit, IntVar]]":
    from starcage_models.core.cpsat import relax  # OR-Tools is slow to import.

    return relax(puzzle, units)


def _attempt(
    cp: "CpModel", parameters: Mapping[str, Any], effort: float, budget: Budget
) -> tuple[bool, "CpSolver"] | None:
    """Like `satisfy`, but None if that much of CP-SAT's deterministic time does not settle it."""
    try:
        return cpsat.satisfy(cp, budget, {**parameters, "max_deterministic_time": effort})
    except LimitReached:
        budget.check()
        return None
