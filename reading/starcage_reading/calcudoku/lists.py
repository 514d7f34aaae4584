"""A cage a line: an operator, a target and cells, in any order and any spelling.

The cages cover the board exactly once. That tells the target from the cells, and gives the size.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, takewhile
from math import isqrt
from typing import TYPE_CHECKING, NamedTuple

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_reading.calcudoku.cage_lines import CageLine, scan, signs, with_negative_targets
from starcage_reading.calcudoku.cages import (
    cage,
    from_cages,
    has_negative_digits,
    read_size,
    stated_digits,
)
from starcage_reading.cell_lists import SURE_CELL, Outline, Placement, placements, require_cover
from starcage_reading.excerpt import Block, Excerpt, Shape
from starcage_reading.format import Format
from starcage_reading.lines import Line, header_numbers, is_added_rule, quoted
from starcage_reading.sides import stated_sides

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku

_EXTRAS = (1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1)
"""How many numbers may stand before and after the cells: a target, a cage's size and its number."""
_LONGEST = 60 * limits.CALCUDOKU_SIZE**2
"""Characters in a whole list."""


class _Reading(NamedTuple):
    """The best has the fewest cells that are not in just one cage, and then fewest split cages."""

    faults: int
    split: int
    targets: Sequence[str]
    placement: Placement


def _read(excerpt: Excerpt, letter_is_row: bool | None = None) -> Calcudoku | None:
    """A header may give the size and the number of cages."""
    shapes = [Shape.CAGES]
    if excerpt.options.has_format():
        shapes.append(Shape.GRID)  # Bare numbers look like rows.
    if not any(excerpt.consists_of(shape) for shape in shapes):
        return None
    lines = [part for line in excerpt.lines(*shapes) for part in cages_in(line)]
    return _from_lines(excerpt, _without_bullets(lines), letter_is_row)


def _without_bullets(lines: list[Line]) -> list[Line]:
    """A sign that starts every line is no operator, if the cages have others."""
    if {line.text[:2] for line in lines} not in ({"- "}, {"* "}):
        return lines
    bare = [line.with_text(line.text[2:]) for line in lines]
    return bare if any(scan(line).operators for line in bare) else lines


def _read_line(excerpt: Excerpt) -> Calcudoku | None:
    lines = cages_in(excerpt.line)
    return _from_lines(excerpt, lines, None) if lines[1:] else None


def _from_lines(excerpt: Excerpt, lines: list[Line], letter_is_row: bool | None) -> Calcudoku:
    if not lines[1:] and not excerpt.lines(Shape.HEADER):
        raise lines[0].error("reading.lone_cage")
    if sum(len(line.text) for line in lines) > _LONGEST:
        raise PuzzleError(say("reading.long_cage_list"))
    try:
        best, cages = _best_reading(lines, excerpt)
    except PuzzleError:  # `2 1` may be a cage of one cell, but `4 8` is a size and a count.
        if len(header_numbers(lines[0])) != 2 or not lines[1:]:
            raise
        excerpt.blocks.insert(0, Block(Shape.HEADER, [lines.pop(0)]))
        best, cages = _best_reading(lines, excerpt)
    groups = best.placement.groups
    if cages[0].names and _letter_is_row(excerpt, best.placement, letter_is_row):
        groups = [[(column, row) for row, column in group] for group in groups]
    lengths = [len(group) for group in groups]
    cages, targets = with_negative_targets(
        cages, best.targets, lengths, has_negative_digits(excerpt)
    )
    written = signs(cages, lengths)
    made = [cage(*part) for part in zip(lines, groups, written, targets, strict=True)]
    if any(len(one.cells) > 1 and not one.operator for one in made):
        excerpt.notes.append(say("reading.assumed_hidden"))
    return from_cages(excerpt, made)


def covers_a_board(lines: list[Line]) -> bool:
    cages = [*map(scan, lines)]
    return all(x.is_cage for x in cages) and any(
        not x.faults and 4 * x.split <= len(cages) for x in _readings(cages, Outline())
    )


def length_without_rules(lines: Sequence[Line]) -> int:
    """`sum r1c1 r1c2 = 3` is a cage of a list, unless those above it cover the board already."""
    first = len(lines) - len([*takewhile(is_added_rule, reversed(lines))])
    if first == len(lines):
        return first
    named = [*accumulate(len(SURE_CELL.findall(line.text)) for line in lines)]
    ends = (end for end in range(first + 1, len(lines) + 1) if isqrt(n := named[end - 1]) ** 2 == n)
    return next((end for end in ends if covers_a_board([*lines[:end]])), first)


def cages_in(line: Line) -> list[Line]:
    """Several may share a line, with semicolons between them."""
    if ";" not in line.text:
        return [line]
    parts = [line.with_text(part.strip()) for part in line.text.split(";") if part.strip()]
    cages = (part for part in map(scan, parts[:9]) if part.operators and part.is_cage)
    return parts if len(list(cages)) > 1 else [line]


def _outlines(excerpt: Excerpt, cages: int) -> list[Outline]:
    """A square, unless keys give other sides, or a line gives the digits that a rectangle needs."""
    size = _stated_size(excerpt.lines(Shape.HEADER), cages)
    outlines = [Outline(size, size)]
    if (sides := stated_sides(excerpt)) and sides[0] != sides[1]:
        outlines.insert(0, Outline(*sides))
    if stated_digits(excerpt):
        outlines.append(Outline(may_be_rectangle=True))
    return outlines


def _stated_size(headers: list[Line], cages: int) -> int | None:
    """A number that is about that of the cages is rather their count."""
    numbers = {number for line in headers for number in header_numbers(line)}
    if not numbers or (len(numbers) == 1 and cages > 2 and abs(min(numbers) - cages) < 2):
        return None
    return read_size(headers[0], str(min(numbers)))


def _best_reading(lines: list[Line], excerpt: Excerpt) -> tuple[_Reading, list[CageLine]]:
    """A slip or two must not hide what the lines are, but anything can be read with many."""
    cages, outlines = [*map(scan, lines)], _outlines(excerpt, len(lines))
    for line in (line.line for line in cages if not line.is_cage):
        raise line.error("reading.not_a_cage", text=quoted(line.text))
    each = (sorted(_readings(cages, x), key=lambda reading: reading[:2]) for x in outlines)
    readings = min(filter(None, each), key=lambda readings: readings[0].faults, default=[])
    if not stated_digits(excerpt) and (not readings or readings[0].faults):
        _refuse_rectangle(cages)
    area = readings[0].placement.height * readings[0].placement.width if readings else 0
    if not readings or 4 * readings[0].faults > max(area, 8):
        raise PuzzleError(say("reading.not_a_cage_list", lines=len(cages)))
    best, *rivals = readings
    require_cover(best.placement, lines, "cage")
    is_tie = any(
        rival[:2] == best[:2]
        and (rival.targets, rival.placement.groups) != (best.targets, best.placement.groups)
        for rival in rivals
    )
    if is_tie or (2 * best.split > len(cages) and not cages[0].names):
        raise PuzzleError(say("reading.unclear_cells"))
    return best, cages


def _refuse_rectangle(cages: Sequence[CageLine]) -> None:
    """The cages of its last row may just be missing."""
    for reading in _readings(cages, Outline(may_be_rectangle=True)):
        height, width = reading.placement[:2]
        if height != width and not reading.faults and not reading.split:
            shape = {"height": height, "width": width, "size": max(height, width)}
            raise PuzzleError(say("reading.needs_digits", **shape))


def _readings(cages: Sequence[CageLine], outline: Outline) -> Iterator[_Reading]:
    """Each way to tell the targets from the cells that explains every other number."""
    is_named = any(line.names for line in cages)
    counts = {len(line.numbers) for line in cages}
    for before, after in _EXTRAS:
        if min(counts) < before + after or (is_named and counts != {before + after}):
            continue
        cells = [line.names or line.numbers[before : -after or None] for line in cages]
        columns = [[line.numbers[place] for line in cages] for place in range(-after, before)]
        for placement in placements(cells, outline):
            known = [[str(len(group)) for group in placement.groups]]
            known += [[str(n) for n in range(start, start + len(cages))] for start in (0, 1)]
            targets = [column for column in columns if column not in known or len(columns) == 1]
            if len(targets) == 1:
                yield _Reading(placement.faults, placement.split, targets[0], placement)


def _letter_is_row(excerpt: Excerpt, placement: Placement, known: bool | None) -> bool:
    """It only mirrors the board. Cages mostly come in reading order, which tells."""
    if known is None:
        firsts = [min(cell[::-1] for cell in group) for group in placement.groups]
        known = firsts == sorted(firsts)
        excerpt.notes.append(say("reading.letter_is_row" if known else "reading.letter_is_column"))
    return known


def _read_named(header: str, start: str, letter_is_row: bool, excerpt: Excerpt) -> Calcudoku | None:
    """For a format that says what a cell's letter means."""
    headers, cages = excerpt.lines(Shape.HEADER), excerpt.lines(Shape.CAGES)
    is_own = len(headers) == 1 and re.fullmatch(header, " ".join(headers[0].words))
    fits = (re.fullmatch(rf"{start}( [A-Za-z]\d+)++", " ".join(x.words)) for x in cages[:2])
    is_asked = excerpt.options.format in ("neknek", "cells")
    return _read(excerpt, letter_is_row) if is_asked or (is_own and any(fits)) else None


FORMATS = (
    Format("neknek", partial(_read_named, r"# ?\d+", r"[^\d ] ?\d+", True)),
    Format("cells", partial(_read_named, r"\d+", r"\d+ ??[^\d ]?", False)),
    Format("cages", _read),
    Format("cages", _read_line, one_line=True),
)
