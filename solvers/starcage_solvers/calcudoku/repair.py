"""Repairing a Calcudoku by changing a clue or splitting a cage."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from string import ascii_letters

from starcage_common.messages import Series, say
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell, is_connected
from starcage_models.core.puzzle import Solution
from starcage_models.core.rules import Different
from starcage_solvers.calcudoku.clues import is_killer, targets
from starcage_solvers.calcudoku.slips import slips
from starcage_solvers.calcudoku.slips import suspects as suspects
from starcage_solvers.diagnosis import conflicts
from starcage_solvers.diagnosis.repairing import Change, Edit, RepairOptions
from starcage_solvers.engines.budget import Budget

Cells = tuple[Cell, ...]

FILLINGS = 12
"""Latin squares to fit the clues to, when there is no solution."""


def edits(
    puzzle: Calcudoku, solutions: Sequence[Solution], options: RepairOptions, budget: Budget
) -> list[Edit]:
    """New clues come first, and last the splits that give a digit away."""
    kept: Counter[tuple[Cage, tuple[Cage, ...]]] = Counter()
    only_sums = is_killer(puzzle)
    for cage in puzzle.cages:
        unsure = {cell for cell in cage.cells if len({s[cell] for s in solutions}) > 1}
        splits = list(_splits(cage.cells, unsure))
        for solution in solutions if unsure else ():
            budget.check()
            clued = dict.fromkeys(_clued(cage.cells, solution, cage.operator))
            kept.update((cage, (new,)) for new in islice(clued, 1 if only_sums else None))
            for parts in splits:
                budget.check()
                kept[cage, tuple(next(_clued(x, solution, cage.operator)) for x in parts)] += 1
    ranked = sorted(kept, key=lambda e: (len(e[1]), sum(len(new.cells) == 1 for new in e[1])))
    return [
        Edit(kept[old, new], partial(_recaged, puzzle, new))
        for old, new in ranked
        if kept[old, new] < len(solutions)
    ]


def rescues(puzzle: Calcudoku, budget: Budget) -> Iterator[Calcudoku]:
    """The likeliest slips first. Else rewrite the clues that a nearly right Latin square misses."""
    if found := slips(puzzle, budget):
        yield from (puzzle._with_clue(new) for _, new in found)
    yield from map(puzzle._without_given, puzzle.givens)
    if found:
        return
    cages, fewest = {cage.cells: cage for cage in puzzle.cages}, len(puzzle.cages)
    # No new clue would mend a repeat in a cage.
    apart = [] if puzzle.repeats else [Different(cage.cells) for cage in puzzle.cages]
    strict = puzzle._with_added([*puzzle._added, *apart])
    for nearly in islice(conflicts.near_misses(strict, puzzle._groups, budget), FILLINGS):
        wrong = [cages[violation.cells] for violation in nearly.violations()]
        if len(wrong) > fewest:
            return
        fewest = len(wrong)
        yield _recaged(puzzle, [next(_clued(cage.cells, nearly, cage.operator)) for cage in wrong])


def undos(puzzle: Calcudoku, repaired: Calcudoku) -> Iterator[Calcudoku]:
    return (_recaged(repaired, [cage]) for cage in puzzle.cages if cage not in repaired.cages)


def changes(puzzle: Calcudoku, repaired: Calcudoku) -> Iterator[Change]:
    for label, old in zip(puzzle.labels, puzzle.cages, strict=True):
        parts = [cage for cage in repaired.cages if cage.cells[0] in old.cells]
        before = {"label": label, "cell": old.cells[0], "old": old.clue}
        if len(parts) > 1:
            pieces = [f"{part.clue} ({Series(part.cells, ' ')})" for part in parts]
            yield Change(old.cells, say("repair.split", **before, parts=pieces))
        elif parts != [old]:
            yield Change(old.cells, say("repair.change_clue", **before, new=parts[0].clue))


def _splits(cells: Cells, unsure: set[Cell]) -> Iterator[tuple[Cells, Cells]]:
    """Ways to cut off one cell or two, with a cell that the solutions disagree on."""
    whole = is_connected(cells)
    for row, column in sorted(unsure)[:8]:  # More would only slow a huge cage down.
        for partner in (row, column), (row, column + 1), (row + 1, column):
            cut = tuple(sorted({(row, column), partner}))
            rest = tuple(cell for cell in cells if cell not in cut)
            if partner in cells and rest and (is_connected(rest) or not whole):
                yield rest, cut


def _clued(cells: Cells, solution: Solution, preferred: Operator) -> Iterator[Cage]:
    """The cells under each clue that their digits make, the preferred operator first."""
    digits = [solution[cell] for cell in cells]
    keeps = preferred not in (Operator.HIDDEN, Operator.NO_CLUE)
    keeps &= preferred is not Operator.MODULO or len(cells) == 2
    operators = [preferred] * keeps + [*hideable(len(cells))]
    return (Cage(cells, op, n) for op in operators for n in targets(op, digits))


def _recaged(puzzle: Calcudoku, new: Sequence[Cage]) -> Calcudoku:
    """The new cages replace those that they cover, and take over their labels."""
    covered = {cell for cage in new for cell in cage.cells}
    labels = {cage.cells[0]: x for cage, x in zip(puzzle.cages, puzzle.labels, strict=True)}
    letters = ascii_letters.swapcase() * (not puzzle.labels[0].isdigit())
    spare = (x for x in chain(letters, map(str, count(1))) if x not in puzzle.labels)
    cages = [*(cage for cage in puzzle.cages if cage.cells[0] not in covered), *new]
    named = [
        Cage(x.cells, x.operator, x.target, labels.get(x.cells[0]) or next(spare)) for x in cages
    ]
    return puzzle._changed(cages=named)
