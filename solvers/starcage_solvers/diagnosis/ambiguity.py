"""The cells on which a puzzle's solutions differ, found without listing every solution."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import islice

from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Solution, Values
from starcage_solvers import kernel
from starcage_solvers.engines import answers, auto, cpsat
from starcage_solvers.engines.auto import QUICKLY_LISTED
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kinds import kind_of

PERTURBED_SECONDS = 0.1


def open_cells(solutions: Sequence[Solution], budget: Budget) -> Iterator[tuple[Cell, ...]]:
    """From two solutions, ever larger sets of open cells. The last one has them all."""
    first, second = solutions
    cells, base = first.puzzle.cells, _as_number(first.values)
    differing = 0  # Some bits for each cell, which are not all 0 once it is known to be open.
    fixed = dict(zip(cells, first.values, strict=True))
    for values in _witnesses(second, fixed, budget):
        before, differing = differing, differing | base ^ _as_number(values)
        if differing != before:
            for cell, value in zip(
                cells, answers.checked(first.puzzle, values).values, strict=True
            ):
                if fixed.get(cell, value) != value:
                    del fixed[cell]
            yield tuple(cell for cell in cells if cell not in fixed)
            if not fixed:
                return


def _as_number(values: Values) -> int:
    return int.from_bytes(values if isinstance(values, bytes) else array("h", values))


def _witnesses(known: Solution, fixed: dict[Cell, int], budget: Budget) -> Iterator[Values]:
    """Solutions, until none is left that differs from `fixed`, which the caller keeps shrinking."""
    puzzle = known.puzzle
    yield known.values
    listing = auto.solutions(puzzle, budget.within())
    if kind_of(puzzle).can_list_all:
        yield from listing
        return
    yield from islice(listing, QUICKLY_LISTED)
    if next(listing, None) is None:
        return
    yield from _perturbed(known, fixed, budget)
    yield from _differing(known, fixed, budget)


def _perturbed(known: Solution, fixed: dict[Cell, int], budget: Budget) -> Iterator[Values]:
    """Quick tries with the kernel. On a loose board they leave little for CP-SAT to settle."""
    puzzle, left = known.puzzle, len(fixed) + 1
    is_native = kernel.AVAILABLE and kind_of(puzzle).native
    if not (is_native and isinstance(puzzle, Board) and puzzle._is_binary):
        return
    while len(fixed) < left:
        left = len(fixed)
        for cell in filter(fixed.__contains__, puzzle.cells):
            for board in filter(None, map(puzzle._with_entries, _crosses(puzzle, known, cell))):
                budget.check()
                result = answers.solve(board, budget.within(PERTURBED_SECONDS), "native", wanted=1)
                if result.solutions:
                    known = Solution(puzzle, result.solutions[0].values)
                    yield known.values
                    break


def _crosses(board: Board, known: Solution, cell: Cell) -> Iterator[dict[Cell, int]]:
    """Cross out a star; or all of a line but the cell and the stars that are far from it."""
    row, column = cell
    if known[cell]:
        yield {cell: 0}
        return
    for line in board.rows[row], board.columns[column]:
        stars = [other for other in line if known[other]]
        stars.sort(key=lambda star: abs(star[0] - row) + abs(star[1] - column))
        yield dict.fromkeys(set(line) - {cell, *stars[1:]}, 0)


def _differing(known: Solution, fixed: dict[Cell, int], budget: Budget) -> Iterator[Values]:
    """One cell at a time: most are refuted at a glance, which a search for any of them misses."""
    from starcage_models.core.cpsat import build  # OR-Tools is slow to import.

    puzzle = known.puzzle
    model = build(puzzle, tuned=True)
    for cell in filter(fixed.__contains__, puzzle.cells):
        other = model.cp.clone()
        other.add(model.variables[cell] != fixed[cell])
        for hinted in puzzle.cells:  # Another solution is easiest to find near a known one.
            other.add_hint(model.variables[hinted], known[hinted])
        solvable, solver = cpsat.satisfy(other, budget, {**model.parameters, "num_workers": 1})
        if solvable:
            yield puzzle._packed(solver.value(model.variables[cell]) for cell in puzzle.cells)
        else:
            model.cp.add(model.variables[cell] == fixed[cell])
