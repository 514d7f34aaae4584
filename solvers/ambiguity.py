"""The cells on which a puzzle's solutions differ, found without listing every solution."""

from collections.abc import Iterator, Sequence
from itertools import islice

from starcage.models.grid import Cell
from starcage.models.kinds import part
from starcage.models.model import Model
from starcage.models.puzzle import Board, Solution, Values
from starcage.models.stardoku.puzzle import Stardoku
from starcage.solvers import answers, auto, cpsat, native
from starcage.solvers.budget import Budget
from starcage.solvers.stardoku.nudging import nudged

LISTED = 5000 if native.AVAILABLE else 200
"""Solutions to list before asking for the ones that matter. Listing this many costs less."""
NUDGE_SECONDS = 0.1


def open_cells(solutions: Sequence[Solution], budget: Budget) -> Iterator[tuple[Cell, ...]]:
    """From two solutions, ever larger sets of open cells. The last one has them all."""
    first, second = solutions
    cells, base = first.puzzle.cells, int.from_bytes(first.values)
    differing = 0  # A byte for each cell, which is not zero once the cell is known to be open.
    fixed = dict(zip(cells, first.values, strict=True))
    for values in _witnesses(second, fixed, budget):
        before, differing = differing, differing | base ^ int.from_bytes(values)
        if differing != before:
            for cell, value in zip(
                cells, answers.checked(first.puzzle, values).values, strict=True
            ):
                if fixed.get(cell, value) != value:
                    del fixed[cell]
            yield tuple(cell for cell in cells if cell not in fixed)
            if not fixed:
                return


def _witnesses(known: Solution, fixed: dict[Cell, int], budget: Budget) -> Iterator[Values]:
    """Solutions, until none is left that differs from `fixed`, which the caller keeps shrinking."""
    puzzle = known.puzzle
    yield known.values
    listing = auto.solutions(puzzle, budget.within())
    if not isinstance(puzzle, Board):  # Ten letters have few enough solutions, even at worst.
        yield from listing
        return
    yield from islice(listing, LISTED)
    if next(listing, None) is None:
        return
    if isinstance(puzzle, Stardoku) and native.AVAILABLE:
        yield from _nudges(puzzle, known, fixed, budget)
    yield from _differing(known, fixed, budget)


def _nudges(
    puzzle: Stardoku, known: Solution, fixed: dict[Cell, int], budget: Budget
) -> Iterator[Values]:
    """Quick tries with the kernel. On a loose board they leave little for CP-SAT to settle."""
    left = len(fixed) + 1
    while len(fixed) < left:
        left = len(fixed)
        for cell in filter(fixed.__contains__, puzzle.cells):
            for board in nudged(puzzle, known, cell):
                budget.check()
                result = answers.solve(board, budget.within(NUDGE_SECONDS), "native", wanted=1)
                if result.solutions:
                    known = Solution(puzzle, result.solutions[0].values)
                    yield known.values
                    break


def _differing(known: Solution, fixed: dict[Cell, int], budget: Budget) -> Iterator[Values]:
    """One cell at a time: most are refuted at a glance, which a search for any of them misses."""
    puzzle = known.puzzle
    model: Model = part("models", puzzle.kind, "cpsat").tuned_model(puzzle)
    for cell in filter(fixed.__contains__, puzzle.cells):
        other = model.cp.clone()
        other.add(model.variables[cell] != fixed[cell])
        for hinted in puzzle.cells:  # Another solution is easiest to find near a known one.
            other.add_hint(model.variables[hinted], known[hinted])
        solvable, solver = cpsat.satisfy(other, budget, {**model.parameters, "num_workers": 1})
        if solvable:
            yield bytes(solver.value(model.variables[cell]) for cell in puzzle.cells)
        else:
            model.cp.add(model.variables[cell] == fixed[cell])
