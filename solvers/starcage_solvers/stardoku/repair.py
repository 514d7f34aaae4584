"""Repairing a Stardoku by moving border cells from one region to another."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress, islice

from starcage_common.messages import say
from starcage_models.core.board import BLOCKED
from starcage_models.core.grid import Cell, beside, is_connected
from starcage_models.core.puzzle import Solution
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.diagnosis import conflicts
from starcage_solvers.diagnosis.repairing import Change, Edit, RepairOptions, Suspect
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.listing import some_solutions

Owners = Mapping[Cell, str]
"""The label of each cell that is not blocked."""

PLACEMENTS = 12
"""Placements of the stars to fit the regions to, when no single move will do."""


def edits(
    puzzle: Stardoku, solutions: Sequence[Solution], options: RepairOptions, budget: Budget
) -> list[Edit]:
    """Moving a cell rules out the solutions with a star there, and no others."""
    owners = _owners(puzzle)
    starred = Counter(cell for s in solutions for cell in compress(puzzle.cells, s.values))
    unsure = {cell for cell, times in starred.items() if times < len(solutions)}
    moves = _moves(puzzle, starred, unsure)  # The others rule out every known solution.
    offers: list[Owners] = [{cell: label} for cell, label in moves]
    if unsure.isdisjoint(cell for cell, _ in moves):  # The solutions differ deep inside regions.
        for label in puzzle.labels:
            if grown := _take_star(label, set(puzzle.labels), owners, unsure, puzzle.size, budget):
                offers.append(_moved(owners, grown))
    return [
        Edit(
            sum(not any(solution[cell] for cell in moved) for solution in solutions),
            partial(_redrawn, puzzle, owners, moved),
        )
        for moved in offers
    ]


def suspects(puzzle: Stardoku, budget: Budget) -> list[Suspect]:
    return []


def rescues(puzzle: Stardoku, budget: Budget) -> Iterator[Stardoku]:
    """Without a given, with one cell moved, and then with several."""
    owners = _owners(puzzle)
    yield from map(puzzle._without_given, puzzle.givens)
    striped = Stardoku(puzzle.stars, [[row] * puzzle.size for row in range(puzzle.size)])
    if not some_solutions(striped, budget, 1):
        return  # The rows and columns alone have no room for so many stars.
    for cell, label in _moves(puzzle, owners):
        yield _redrawn(puzzle, owners, {cell: label})
    placements = islice(conflicts.near_misses(puzzle, budget), PLACEMENTS)
    fits = (_fit(puzzle, set(compress(puzzle.cells, p.values)), budget) for p in placements)
    yield from sorted(filter(None, fits), key=lambda fit: len(_moved(owners, _owners(fit))))[:3]


def undos(puzzle: Stardoku, repaired: Stardoku) -> Iterator[Stardoku]:
    before, after = _owners(puzzle), _owners(repaired)
    for cell, label in _moves(repaired, _moved(before, after)):
        if label == before[cell]:
            yield _redrawn(repaired, after, {cell: label})


def changes(puzzle: Stardoku, repaired: Stardoku) -> Iterator[Change]:
    before = _owners(puzzle)
    for cell, label in _moved(before, _owners(repaired)).items():
        yield Change((cell,), say("repair.move", cell=cell, old=before[cell], new=label))


def _moved(before: Owners, after: Owners) -> Owners:
    return {cell: label for cell, label in after.items() if label != before[cell]}


def _owners(puzzle: Stardoku) -> dict[Cell, str]:
    numbers = zip(puzzle.cells, puzzle.layout, strict=True)
    return {cell: puzzle.labels[number] for cell, number in numbers if number != BLOCKED}


def _redrawn(puzzle: Stardoku, owners: Owners, moved: Owners) -> Stardoku:
    owners = {**owners, **moved}
    grid = [[owners.get(cell) for cell in row] for row in puzzle.rows]
    return Stardoku(puzzle.stars, grid, givens=puzzle.givens)


def _moves(
    puzzle: Stardoku, cells: Iterable[Cell], preferred: Collection[Cell] = ()
) -> list[tuple[Cell, str]]:
    """The cells that may change region, and where to.

    First come moves that mend a split region, then preferred cells, and then smoother borders.
    """
    owners, ranked = _owners(puzzle), []
    pieces: dict[Cell, frozenset[Cell]] = {}
    for cell in owners:
        if cell not in pieces:
            piece = _piece(cell, owners, puzzle.size)
            pieces |= dict.fromkeys(piece, piece)
    for cell in cells:
        neighbours = [other for other in beside(cell, puzzle.size, puzzle.size) if other in owners]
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


def _fit(puzzle: Stardoku, stars: set[Cell], budget: Budget) -> Stardoku | None:
    """Pass stars from region to region until each has its share, if the borders allow it."""
    owners: Owners | None = _owners(puzzle)
    while owners:
        held = Counter(owners[star] for star in stars)
        taker = min(puzzle.labels, key=held.__getitem__)
        if held[taker] == puzzle.stars:
            return _redrawn(puzzle, owners, {})
        donors = {label for label in held if held[label] > puzzle.stars}
        owners = _take_star(taker, donors, owners, stars, puzzle.size, budget)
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
