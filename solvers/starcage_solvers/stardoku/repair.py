"""Repairing a Stardoku by moving border cells from one region to another.

On a board without regions, cells are blocked or opened instead.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress, islice
from typing import NamedTuple

from starcage_common.messages import say
from starcage_models.core.board import BLOCKED, NO_REGION
from starcage_models.core.grid import Cell, beside, is_connected
from starcage_models.core.puzzle import Solution, Unit
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.diagnosis import conflicts
from starcage_solvers.diagnosis.repairing import Change, Edit, RepairOptions, Suspect
from starcage_solvers.engines.budget import Budget

Owners = Mapping[Cell, str]
"""The label of each cell that is not blocked."""

PLACEMENTS = 12
"""Placements of the stars to fit the regions to, when no single move will do."""


class Regions(NamedTuple):
    """One set of a board's regions."""

    puzzle: Stardoku
    is_second: bool
    labels: tuple[str, ...]
    owners: Owners

    def redrawn(self, moved: Owners) -> Stardoku:
        owners = {**self.owners, **moved}
        grid = [[owners.get(cell) for cell in row] for row in self.puzzle.rows]
        return self.puzzle._changed(**{"second_grid" if self.is_second else "grid": grid})

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.puzzle.units[-len(self.labels) :] if self.is_second else self.puzzle._groups


def _sets(puzzle: Stardoku) -> Iterator[Regions]:
    sets = (puzzle.labels, puzzle.layout), (puzzle._second_labels, puzzle._second_layout)
    for is_second, (labels, layout) in zip((False, True), sets, strict=True):
        if labels:
            numbers = zip(puzzle.cells, layout, strict=True)
            owners = {cell: labels[number] for cell, number in numbers if number != BLOCKED}
            yield Regions(puzzle, is_second, labels, owners)


def edits(
    puzzle: Stardoku, solutions: Sequence[Solution], options: RepairOptions, budget: Budget
) -> list[Edit]:
    """Moving or blocking a cell rules out the solutions with a star there, and no others."""

    def kept(changed: Collection[Cell]) -> int:
        return sum(not any(solution[cell] for cell in changed) for solution in solutions)

    starred = Counter(cell for s in solutions for cell in compress(puzzle.cells, s.values))
    unsure = {cell for cell, times in starred.items() if times < len(solutions)}
    if not puzzle.labels:
        return [Edit(kept([cell]), partial(_toggled, puzzle, cell)) for cell in sorted(unsure)]
    return [
        Edit(kept(moved), partial(regions.redrawn, moved))
        for regions in _sets(puzzle)
        for moved in _offers(regions, starred, unsure, budget)
    ]


def _offers(
    regions: Regions, starred: Iterable[Cell], unsure: set[Cell], budget: Budget
) -> Iterator[Owners]:
    puzzle, _, labels, owners = regions
    moves = _moves(regions, starred, unsure)  # The others rule out every known solution.
    yield from ({cell: label} for cell, label in moves)
    if unsure.isdisjoint(cell for cell, _ in moves):  # The solutions differ deep inside regions.
        for label in labels:
            if grown := _take_star(label, set(labels), owners, unsure, puzzle.size, budget):
                yield _moved(owners, grown)


def suspects(puzzle: Stardoku, budget: Budget) -> list[Suspect]:
    return []


def rescues(puzzle: Stardoku, budget: Budget) -> Iterator[Stardoku]:
    """Without a given, with one cell opened or moved, and then with several moved."""
    if puzzle._surplus:
        return
    yield from map(puzzle._without_given, puzzle.givens)
    if not puzzle.labels:
        yield from (_toggled(puzzle, cell) for cell in puzzle.blocked)
    for regions in _sets(puzzle):
        others = [unit for unit in puzzle._conditions if unit not in regions.units]
        if not conflicts.core(puzzle, others, budget):  # Else no borders of theirs would do.
            yield from _redrawings(regions, budget)


def _redrawings(regions: Regions, budget: Budget) -> Iterator[Stardoku]:
    puzzle, _, _, owners = regions
    for cell, label in _moves(regions, owners):
        yield regions.redrawn({cell: label})
    placements = islice(conflicts.near_misses(puzzle, regions.units, budget), PLACEMENTS)
    fits = (_fit(regions, set(compress(puzzle.cells, p.values)), budget) for p in placements)
    moves = (_moved(owners, fit) for fit in fits if fit)
    yield from map(regions.redrawn, sorted(moves, key=len)[:3])


def undos(puzzle: Stardoku, repaired: Stardoku) -> Iterator[Stardoku]:
    for cell in sorted({*puzzle.blocked} ^ {*repaired.blocked}):
        yield _toggled(repaired, cell)
    for before, after in zip(_sets(puzzle), _sets(repaired), strict=True):
        for cell, label in _moves(after, _moved(before.owners, after.owners)):
            if label == before.owners[cell]:
                yield after.redrawn({cell: label})


def changes(puzzle: Stardoku, repaired: Stardoku) -> Iterator[Change]:
    for cell in sorted({*puzzle.blocked} ^ {*repaired.blocked}):
        code = "repair.unblock" if cell in puzzle.blocked else "repair.block"
        yield Change((cell,), say(code, cell=cell))
    for before, after in zip(_sets(puzzle), _sets(repaired), strict=True):
        names = {x: unit.label for x, unit in zip(before.labels, before.units, strict=True)}
        for cell, label in _moved(before.owners, after.owners).items():
            old, new = names[before.owners[cell]], names[label]
            yield Change((cell,), say("repair.move", cell=cell, old=old, new=new))


def _toggled(puzzle: Stardoku, cell: Cell) -> Stardoku:
    """A board without regions, with this cell blocked if it was open, and else opened."""
    grid, (row, column) = puzzle._grid, cell
    grid[row][column] = None if grid[row][column] else NO_REGION
    return puzzle._changed(grid=grid)


def _moved(before: Owners, after: Owners) -> Owners:
    return {cell: label for cell, label in after.items() if label != before[cell]}


def _moves(
    regions: Regions, cells: Iterable[Cell], preferred: Collection[Cell] = ()
) -> list[tuple[Cell, str]]:
    """The cells that may change region, and where to.

    First come moves that mend a split region, then preferred cells, and then smoother borders.
    """
    puzzle, owners, ranked = regions.puzzle, regions.owners, []
    pieces: dict[Cell, frozenset[Cell]] = {}
    for cell in owners:
        if cell not in pieces:
            piece = _piece(cell, owners, puzzle.size)
            pieces |= dict.fromkeys(piece, piece)
    for cell in cells:
        neighbours = [
            other for other in beside(cell, puzzle.height, puzzle.width) if other in owners
        ]
        sides = Counter(owners[other] for other in neighbours)
        kept = sides.pop(owners[cell], 0)
        for label in sides if sides and _can_leave(cell, owners, puzzle.size) else ():
            joined = {pieces[other] for other in neighbours if owners[other] == label}
            mended = len(joined) - 1 + (not kept)
            ranked.append((-mended, cell not in preferred, kept - sides[label], cell, label))
    return [(cell, label) for *_, cell, label in sorted(ranked)]


def _piece(cell: Cell, owners: Owners, size: int) -> frozenset[Cell]:
    """The part of the cell's region that it is joined to."""
    piece, frontier = {cell}, [cell]
    while frontier:
        for other in beside(frontier.pop(), size, size):
            if other not in piece and owners.get(other) == owners[cell]:
                piece.add(other)
                frontier.append(other)
    return frozenset(piece)


def _can_leave(cell: Cell, owners: Owners, size: int) -> bool:
    """Whether the cell's region would neither vanish nor break up further without it."""
    rest = _piece(cell, owners, size) - {cell}
    return is_connected(rest) if rest else list(owners.values()).count(owners[cell]) > 1


def _fit(regions: Regions, stars: set[Cell], budget: Budget) -> Owners | None:
    """Pass stars from region to region until each has its share, if the borders allow it."""
    owners: Owners | None = regions.owners
    share = regions.puzzle.region_stars or 0
    while owners:
        held = Counter(owners[star] for star in stars)
        taker = min(regions.labels, key=held.__getitem__)
        if held[taker] == share:
            return owners
        donors = {label for label in held if held[label] > share}
        owners = _take_star(taker, donors, owners, stars, regions.puzzle.size, budget)
    return None


def _take_star(
    taker: str, donors: set[str], owners: Owners, stars: set[Cell], size: int, budget: Budget
) -> Owners | None:
    """Grow a region along a short path to a star. A loser that can't spare one does the same."""
    queue = deque((cell, taker, owners) for cell in owners if owners[cell] == taker)
    seen, losers = set(), {taker}
    while queue:
        budget.check()
        end, growing, drawn = queue.popleft()
        for cell in beside(end, size, size):
            loser = drawn.get(cell, growing)
            if loser == growing or (cell, growing) in seen or (cell in stars and loser in losers):
                continue
            if not _can_leave(cell, drawn, size):
                continue
            seen.add((cell, growing))
            grown = {**drawn, cell: growing}
            if cell not in stars:
                queue.append((cell, growing, grown))
            elif loser in donors:
                return grown
            else:
                losers.add(loser)
                queue += ((other, loser, grown) for other in grown if grown[other] == loser)
    return None
