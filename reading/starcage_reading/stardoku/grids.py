"""The forms that give each region's cells: a grid of labels, or a list with a region a line."""

import unicodedata

from starcage_models.core.board import BLOCKED
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading import cell_lists
from starcage_reading.calcudoku.cage_lines import scan
from starcage_reading.calcudoku.clues import clue_in_cell
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.format import Format
from starcage_reading.keys import Meaning
from starcage_reading.lines import Line, grid, header_numbers, quoted, rectangle
from starcage_reading.stardoku.board import from_labels, require_limit
from starcage_reading.stardoku.task import may_be_folded
from starcage_reading.stardoku.unit_stars import EXAMPLE, rules_out_square, states_unit_stars
from starcage_reading.values import in_rows
from starcage_reading.walls import require_no_givens


def _read_grid(excerpt: Excerpt) -> Stardoku | None:
    if not excerpt.consists_of(Shape.GRID):
        return None
    lines = excerpt.lines(Shape.GRID)
    if any(map(clue_in_cell, lines[0].words)):
        return None
    for numbers in map(header_numbers, excerpt.lines(Shape.HEADER)):
        if len(numbers) == 3:
            require_limit(*numbers[:2])
    first, *rest = lines
    if len(rest) > 1 and len(first.text) < 3 and len(first.cells) < len(rest) == len(rest[0].cells):
        raise first.error("reading.stars_not_whole", text=quoted(first.text))
    # One long word is rather a board that was cut off than the label of a single cell.
    is_one_cell = not rest and len(first.words) == 1 and len(first.text) < 4
    counts = (setting for setting in excerpt.settings if setting.meaning is Meaning.UNIT_STARS)
    are_rows = rest or not may_be_folded(len(first.cells)) or any(map(rules_out_square, counts))
    if states_unit_stars(excerpt) and are_rows:
        rows = rectangle(lines, STARDOKU_SIZE)
    else:
        rows = grid(lines, STARDOKU_SIZE, 1 if is_one_cell else None, EXAMPLE)
    excerpt.is_like_queens |= not first.text.isascii() and all(
        unicodedata.category(label[0]) in ("So", "Cn") for row in rows for label in row
    )
    return from_labels(excerpt, rows)


def _read_regions(excerpt: Excerpt) -> Stardoku | None:
    """There are as many lines as the board has rows, and each has only cells, or a label too."""
    lines = excerpt.lines(Shape.CAGES)
    if not excerpt.consists_of(Shape.CAGES) or not (best := region_cells(lines)):
        return None
    cell_lists.require_cover(best, lines, "region")
    label = {cell: str(number) for number, cells in enumerate(best.groups, 1) for cell in cells}
    places = range(best.height)
    return from_labels(excerpt, [[label[row, column] for column in places] for row in places])


def region_cells(lines: list[Line]) -> cell_lists.Placement | None:
    """If the lines are regions, perhaps with a slip. A number beside the cells is a clue."""
    if not 3 < len(lines) <= STARDOKU_SIZE:
        return None
    regions = [*map(scan, lines)]
    if 2 * sum(bool(region.operators) for region in regions) > len(lines):
        return None
    groups = [region.names or region.numbers for region in regions]
    readings = [] if any(region.names and region.numbers for region in regions) else [groups]
    for first in 0, 1:
        if all(x.numbers[:1] == [str(n)] for n, x in enumerate(regions, first)):
            readings.append([region.names or region.numbers[1:] for region in regions])
    outline = cell_lists.Outline(len(lines), len(lines))
    placements = [one for cells in readings for one in cell_lists.placements(cells, outline)]
    best = min(placements, key=lambda one: (one.faults, one.split), default=None)
    return best if best and best.faults < len(lines) else None


def _write_janko(puzzle: Stardoku) -> str:
    require_no_givens(puzzle, "janko")
    size = puzzle.size
    marks = ["@" if region == BLOCKED else str(region + 1) for region in puzzle.layout]
    return "\n".join([f"{size} {size} {puzzle.stars}", *map(" ".join, in_rows(marks, size))])


FORMATS = (
    Format("text", _read_grid, str),
    Format("janko", _read_grid, _write_janko),
    Format("queens", _read_grid),
    Format("regions", _read_regions),
)
