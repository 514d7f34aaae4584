"""Repairing a Stardoku by moving border cells from one region to another."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress, islice

from starcage.models.grid import Cell, beside, cell_name, is_connected
from starcage.models.puzzle import BLOCKED, Solution, Unit
from starcage.models.stardoku.puzzle import Stardoku
from starcage.solvers import conflicts
from starcage.solvers.budget import Budget
from starcage.solvers.repairing import Change, Edit

Owners = Mapping[Cell, str]
"""The label of each cell that is not blocked."""

PLACEMENTS = 12
"""Placements of the stars to fit the regions to, when no single move will do."""


def edits(puzzle: Stardoku, solutions: Sequence[Solution], budget: Budget) -> Iterator[Edit]:
    """Moving a cell rules out the solutions with a star there, and no others."""
    owners = _owners(puzzle)
    starred = Counter(cell for s in solutions for cell in compress(puzzle.cells, s.values))
    for cell, label in _moves(puzzle, starred):
        moved = partial(_redrawn, puzzle, owners, {cell: label})
        yield Edit(len(solutions) - starred[cell], moved)


def rescues(puzzle: Stardoku, conflict: Sequence[Unit], budget: Budget) -> Iterator[Stardoku]:
    """Each move that alters a region of the conflict, and then boards with several moves."""
    owners = _owners(puzzle)
    blamed = {unit.label for unit in conflict if unit.rule == "region"}
    if not blamed:
        return
    for cell, label in sorted(_moves(puzzle, owners), key=lambda move: move[1] not in blamed):
        if label in blamed or owners[cell] in blamed:
            yield _redrawn(puzzle, owners, {cell: label})
    for nearly in islice(conflicts.near_misses(puzzle, budget), PLACEMENTS):
        if fitted := _fit(puzzle, set(compress(puzzle.cells, nearly.values))):
            yield fitted


def changes(puzzle: Stardoku, repaired: Stardoku) -> Iterator[Change]:
    before = _owners(puzzle)
    for cell, label in _owners(repaired).items():
        if label != before[cell]:
            message = f"Move {cell_name(cell)} from region {before[cell]} to region {label}."
            yield Change((cell,), message)


def _owners(puzzle: Stardoku) -> dict[Cell, str]:
    numbers = zip(puzzle.cells, puzzle.layout, strict=True)
    return {cell: puzzle.labels[number] for cell, number in numbers if number != BLOCKED}


def _redrawn(puzzle: Stardoku, owners: Owners, moved: Owners) -> Stardoku:
    owners = {**owners, **moved}
    return Stardoku(puzzle.stars, [[owners.get(cell) for cell in row] for row in puzzle.rows])


def _moves(puzzle: Stardoku, cells: Collection[Cell]) -> Iterator[tuple[Cell, str]]:
    """The cells that may change region, and where to; first the moves that smooth a border."""
    owners, moves = _owners(puzzle), []
    for cell in sorted(cells):
        sides = Counter(owners[other] for other in beside(cell, puzzle.size) if other in owners)
        kept = sides.pop(owners[cell], 0)
        if sides and _can_leave(cell, owners, puzzle.size):
            moves += [(kept - shared, cell, label) for label, shared in sides.items()]
    return ((cell, label) for _, cell, label in sorted(moves))


def _can_leave(cell: Cell, owners: Owners, size: int) -> bool:
    """Whether the cell's piece of its region stays in one piece without it."""
    piece, frontier = {cell}, [cell]
    while frontier:
        for other in beside(frontier.pop(), size):
            if other not in piece and owners.get(other) == owners[cell]:
                piece.add(other)
                frontier.append(other)
    if len(piece) == 1:
        return list(owners.values()).count(owners[cell]) > 1
    return is_connected(piece - {cell})


def _fit(puzzle: Stardoku, stars: set[Cell]) -> Stardoku | None:
    """Pass stars from region to region until each has its share, if the borders allow it."""
    owners = _owners(puzzle)
    while True:
        held = Counter(owners[star] for star in stars)
        needy = [label for label in puzzle.labels if held[label] < puzzle.stars]
        if not needy:
            return _redrawn(puzzle, owners, {})
        if not (grown := _take_star(needy[0], owners, stars, puzzle)):
            return None
        owners = grown


def _take_star(
    label: str, owners: Owners, stars: set[Cell], puzzle: Stardoku
) -> dict[Cell, str] | None:
    """Gain a star for a region by the fewest moves. The loser gains one in turn if it must."""
    held = Counter(owners[star] for star in stars)

    def ends(owners: Owners, label: str) -> list[tuple[Cell, str, Owners]]:
        return [(cell, label, owners) for cell in owners if owners[cell] == label]

    # A breadth-first search over paths of cells, each of which joins the region that is growing.
    queue = deque(ends(owners, label))
    seen = {(cell, label) for cell, _, _ in queue}
    robbed = {label}
    while queue:
        end, growing, drawn = queue.popleft()
        for cell in beside(end, puzzle.size):
            loser = drawn.get(cell, growing)
            if loser == growing or (cell, growing) in seen or (cell in stars and loser in robbed):
                continue
            seen.add((cell, growing))
            if not _can_leave(cell, drawn, puzzle.size):
                continue
            grown = {**drawn, cell: growing}
            if cell not in stars:
                queue.append((cell, growing, grown))
            elif held[loser] > puzzle.stars:
                return grown
            else:
                robbed.add(loser)
                queue += ends(grown, loser)
    return None
