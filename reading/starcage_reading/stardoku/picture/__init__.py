"""A Stardoku from a picture. That it has as many regions as rows says which walls to believe."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, group_labels
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading.excerpt import Excerpt
from starcage_reading.options import Options
from starcage_reading.pictures.doubt import RIVAL, SECONDS, have_same_solutions
from starcage_reading.pictures.partitions import (
    SURE,
    Partition,
    colour_distance,
    differences,
    faded_sides,
    ranked,
)
from starcage_reading.pictures.reading import (
    DoubtfulPicture,
    PictureReading,
    listed,
    side_name,
    wall_corrections,
)
from starcage_reading.pictures.view import BoardView
from starcage_reading.stardoku.picture.marks import read_marks
from starcage_reading.stardoku.star_count import choose_stars
from starcage_reading.trials import may_have_solution
from starcage_reading.values import in_rows

MOST_DOUBTS = 4
"""Sides. With more, the likely partitions are not all found."""
CLEAR = 3.0
"""A partition that costs more is not plain to see."""
SAME_COLOUR = 6


def read(view: BoardView, options: Options) -> PictureReading | None:
    size = view.size
    if size < 4 or view.is_turned or not view.partitions or _has_clues(view):
        return None
    partitions = ranked(_partitions(view))
    blocked = min(
        set[int](), _dark_cells(view), key=lambda cells: _least_cost(partitions, cells, size)
    )
    readings = [x for x in partitions if _regions(x, blocked) == size]
    # A reading that overrules a plain wall, or guesses at many, is that of another board.
    readings = [x for x in readings if x.cost < SURE - 1 + size / 4]
    if (marks := read_marks(view)) is None:
        return None
    if not readings:
        if (plainest := view.partitions[0]).cost < 3 and 0 < abs(plainest.groups - size) < size / 3:
            raise PuzzleError(say("pictures.region_count", size=size, regions=plainest.groups))
        return None
    return _chosen(view, readings, blocked, marks, options)


def _chosen(
    view: BoardView,
    partitions: list[Partition],
    blocked: set[int],
    marks: dict[Cell, int],
    options: Options,
) -> PictureReading:
    """Of the likely partitions the first with a solution, if the others have the same or none."""
    first, size = partitions[0], view.size
    likely = [x for x in partitions if x.cost < first.cost + RIVAL]
    faded = faded_sides(view.scan, first)
    doubts = sorted(first.doubts_beside(likely).union(faded))
    board = partial(_board, size=size, blocked=blocked)
    stars, notes = _star_count(view, board(first), options)
    puzzles = [board(partition)(stars) for partition in likely]
    solvable = [puzzle for puzzle in puzzles if may_have_solution(puzzle)]
    puzzle, *rivals = solvable or puzzles[:1]
    position = {cell: mark for cell, mark in marks.items() if cell not in puzzle.blocked}
    reading, budget = PictureReading(puzzle, position, (), tuple(doubts)), options.budget()
    places = listed([*map(side_name, doubts)] or [say("pictures.all_of_it")])
    if not all(have_same_solutions(puzzle, rival, budget.within(SECONDS)) for rival in rivals):
        raise DoubtfulPicture(say("pictures.rivals", places=places), reading)
    if faded or len(first.doubts) > MOST_DOUBTS:
        raise DoubtfulPicture(say("pictures.too_unclear", places=places), reading)
    if not solvable and (doubts or first.cost > CLEAR):
        raise DoubtfulPicture(say("pictures.unclear_without_solution", places=places), reading)
    chosen = likely[puzzles.index(puzzle)]
    notes += wall_corrections(chosen.layout, size, differences(size, first.layout, chosen.layout))
    if not solvable:
        notes.append(say("pictures.no_solution"))
    elif doubts:
        notes.append(say("pictures.same_solutions", places=places))
    return replace(reading, notes=tuple(notes))


def _has_clues(view: BoardView) -> bool:
    corners = view.writing.corners
    if len(corners) >= 0.95 * view.size**2:  # Some apps put the name of its region in every cell.
        return False
    likely = [view.partitions[0], *(x for x in view.partitions[1:4] if x.groups >= view.size)]
    return any(sum(cells[0] in corners for cells in x.members) > 0.6 * x.groups for x in likely)


def _partitions(view: BoardView) -> Iterator[Partition]:
    yield from view.by_walls
    for partition in view.by_colour:
        yield partition
        if view.size < partition.groups <= 3 * view.size:
            yield _joined_by_colour(view, partition)


def _joined_by_colour(view: BoardView, partition: Partition) -> Partition:
    """A region may lie in several pieces."""
    colours = np.array(
        [np.median([view.scan.colours[x] for x in cells], axis=0) for cells in partition.members]
    )
    is_same = colour_distance(colours[:, None], colours) < SAME_COLOUR
    return partition.regrouped(is_same.argmax(1).tolist(), 1)


def _dark_cells(view: BoardView) -> set[int]:
    """Of a board that is otherwise plain and light. They may be blocked."""
    shades = view.scan.shades.ravel()
    is_dark = shades < 0.55 * np.median(shades)
    is_plain = (shades[~is_dark] > 0.85 * np.median(shades)).all()
    return set(np.flatnonzero(is_dark).tolist() if is_plain else ())


def _least_cost(partitions: list[Partition], blocked: set[int], size: int) -> float:
    return next((x.cost for x in partitions if _regions(x, blocked) == size), inf)


def _regions(partition: Partition, blocked: set[int]) -> int:
    return len({group for at, group in enumerate(partition.layout) if at not in blocked})


def _board(partition: Partition, size: int, blocked: set[int]) -> Callable[[int], Stardoku]:
    """With so many stars."""
    groups = [None if at in blocked else group for at, group in enumerate(partition.layout)]
    used = dict.fromkeys(group for group in groups if group is not None)
    label: dict[int | None, str] = dict(zip(used, group_labels(size), strict=True))
    return partial(Stardoku, grid=in_rows([*map(label.get, groups)], size))


def _star_count(
    view: BoardView, board: Callable[[int], Stardoku], options: Options
) -> tuple[int, list[str]]:
    """With its notes."""
    if isinstance(options.stars, int):
        return options.stars, []
    is_coloured = any(x.cost < SURE and x.groups >= view.size for x in view.by_colour)
    excerpt = Excerpt(None, options, is_like_queens=is_coloured and view.size < 14)
    return choose_stars(excerpt, board, set()).stars, excerpt.notes
