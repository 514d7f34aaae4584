"""The cells on which a puzzle's solutions differ, found without listing every solution."""

from collections.abc import Iterator, Sequence
from itertools import islice

from starcage.models.errors import Unsupported
from starcage.models.grid import Cell
from starcage.models.kinds import part
from starcage.models.model import Model
from starcage.models.puzzle import Solution, Values
from starcage.solvers import answers, auto, cpsat, native
from starcage.solvers.budget import Budget

LISTED = 5000 if native.AVAILABLE else 20
"""Solutions to list before asking for the ones that matter. Listing this many costs less."""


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
    listing = budget.within()
    listing.wanted, count = LISTED, 0
    for values in islice(auto.solutions(puzzle, listing), LISTED):
        count += 1
        yield values
    if count < LISTED:
        return
    try:
        yield from _differing(
            part("models", puzzle.kind, "cpsat").tuned_model(puzzle), fixed, budget
        )
    except Unsupported:
        yield from auto.solutions(puzzle, budget.within())


def _differing(model: Model, fixed: dict[Cell, int], budget: Budget) -> Iterator[Values]:
    cp, differs = model.cp, {}
    for cell, value in fixed.items():
        differs[cell] = cp.new_bool_var(f"differs{cell}")
        cp.add(model.variables[cell] != value).only_enforce_if(differs[cell])
    while True:
        cp.add_bool_or(differs[cell] for cell in fixed)
        # Leaning towards the cells that are still fixed opens many of them at once.
        cp.clear_hints()  # type: ignore[no-untyped-call]
        for cell in fixed:
            cp.add_hint(differs[cell], True)
        solvable, solver = cpsat.satisfy(cp, budget, model.parameters)
        if not solvable:
            return
        yield bytes(solver.value(model.variables[cell]) for cell in model.puzzle.cells)
