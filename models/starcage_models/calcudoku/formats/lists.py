"""A cage a line: an operator, a target and cells, in any order and any spelling.

The cages cover the board exactly once. That tells the target from the cells, and gives the size.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from starcage_models.calcudoku.formats.cage_lines import CageLine, scan, signs
from starcage_models.calcudoku.formats.cages import cage, read_size, with_variants
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.formats import variants
from starcage_models.formats.cell_lists import Placement, placements
from starcage_models.formats.format import Format, PuzzleText, Unrecognised
from starcage_models.formats.lines import Line, header_numbers, quoted

_EXTRAS = (1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1)
"""How many numbers may stand before and after the cells: a target, a cage's size and its number."""
_LONGEST = 60 * limits.CALCUDOKU_SIZE**2
"""Characters in a whole list."""
_TWO_NUMBERS = re.compile(r"\d\D+\d")
_EXAMPLE = "'6+ r1c1 r1c2'"


class _Reading(NamedTuple):
    """The best has the fewest cells that are not in just one cage, and then fewest split cages."""

    faults: int
    split: int
    targets: Sequence[str]
    placement: Placement


def read(text: PuzzleText, letter_is_row: bool | None = None) -> Calcudoku:
    """Up to two lines above the cages may give the size and the number of cages."""
    if sum(len(line.text) for line in text.lines) > _LONGEST:
        raise Unrecognised("this is too long for a list of cages.")
    lines = [part for line in variants.others(text.lines) for part in _parts(line)]
    tops = (replace(line, text=" ".join(line.words).lstrip("# ")) for line in lines[:2])
    headers = list(takewhile(bool, map(header_numbers, tops)))
    faults = []
    for skipped in reversed(range(len(headers) + 1)):  # `2 1` may be a cage of one cell too.
        stated = {number for header in headers[:skipped] for number in header}
        try:
            return _read_cages(text, [*map(scan, lines[skipped:])], stated, letter_is_row)
        except PuzzleError as fault:
            faults.append(fault)
    raise faults[0]


def _parts(line: Line) -> list[Line]:
    """Several cages may share a line, with semicolons between them."""
    parts = [replace(line, text=part.strip()) for part in line.text.split(";") if part.strip()]
    cages = (part for part in map(scan, parts[:9]) if part.operators and part.is_cage)
    return parts if len(parts) > 1 and len(list(cages)) > 1 else [line]


def _read_cages(
    text: PuzzleText, cages: list[CageLine], stated: set[int], letter_is_row: bool | None
) -> Calcudoku:
    is_sure = letter_is_row is not None or text.options.format == "cages"
    sizes = stated if letter_is_row is not None else stated - {len(cages)}
    if len(sizes) > 1 or (sizes and not is_sure and min(sizes) ** 2 < len(cages)):
        raise Unrecognised(f"expected the size, and then cages such as {_EXAMPLE}.")
    size = read_size(text.lines[0], str(min(sizes))) if sizes else None
    best = _best_reading(cages, size, is_sure)
    groups = best.placement.groups
    if cages[0].names and _letter_is_row(text, best.placement, letter_is_row):
        groups = [[(column, row) for row, column in group] for group in groups]
    written = signs(cages, [len(group) for group in groups])
    parts = zip((line.line for line in cages), groups, written, best.targets, strict=True)
    made = [cage(*part) for part in parts]
    if not is_sure and any(len(one.cells) > 1 and not one.operator for one in made):
        text.notes.append("a cage without an operator was taken to hide it.")
    return with_variants(text.lines, best.placement.size, made)


def _best_reading(cages: list[CageLine], size: int | None, is_sure: bool) -> _Reading:
    """A slip or two must not hide what the lines are, but anything can be read with many."""
    sound = [line for line in cages if line.is_cage]
    is_enough = is_sure or (len(sound) > 2 and 4 * len(sound) >= 3 * len(cages))
    readings = sorted(_readings(sound, size), key=lambda r: r[:2]) if sound and is_enough else []
    cells = readings[0].placement.size ** 2 if readings else 0
    if not readings or not (is_sure or max(9, 4 * readings[0].faults) <= cells):
        raise Unrecognised(f"these are no cages, such as {_EXAMPLE}, that cover a square board.")
    best, *rivals = readings
    for line in (line.line for line in cages if not line.is_cage):
        raise line.error(f"{quoted(line.text)} is not a cage such as {_EXAMPLE}.")
    _require_cover(best.placement, cages)
    is_tie = any(
        rival[:2] == best[:2]
        and (rival.targets, rival.placement.groups) != (best.targets, best.placement.groups)
        for rival in rivals
    )
    if is_tie or (2 * best.split > len(cages) and not cages[0].names):
        raise Unrecognised("it is not clear which numbers are the cells.")
    return best


def _readings(cages: Sequence[CageLine], size: int | None) -> Iterator[_Reading]:
    """Each way to tell the targets from the cells that explains every other number."""
    is_named = any(line.names for line in cages)
    counts = {len(line.numbers) for line in cages}
    for before, after in _EXTRAS:
        if min(counts) < before + after or (is_named and counts != {before + after}):
            continue
        cells = [line.names or line.numbers[before : -after or None] for line in cages]
        columns = [[line.numbers[place] for line in cages] for place in range(-after, before)]
        for placement in placements(cells, size):
            known = [[str(len(group)) for group in placement.groups]]
            known += [[str(n) for n in range(start, start + len(cages))] for start in (0, 1)]
            targets = [column for column in columns if column not in known or len(columns) == 1]
            if len(targets) == 1:
                yield _Reading(placement.faults, placement.split, targets[0], placement)


def _require_cover(placement: Placement, cages: Sequence[CageLine]) -> None:
    size = placement.size
    for line, group in zip(cages, placement.groups, strict=True):
        if outside := [cell for cell in group if not placement.is_inside(cell)]:
            raise line.line.error(
                f"{placement.name(outside[0])} is outside the {size}×{size} board."
            )
    amounts = {0: "no cage", 2: "two cages"}
    faults = [(n, cell) for cell, n in placement.cover().most_common() if n != 1]
    named = [
        f"{placement.name(cell)} is in {amounts.get(n, f'{n} cages')}" for n, cell in faults[:6]
    ]
    if named:
        more = ", and so on" * (len(faults) > 6)
        raise PuzzleError(f"{', '.join(named)}{more}: each cell of a square board must be in one.")


def _letter_is_row(text: PuzzleText, placement: Placement, known: bool | None) -> bool:
    """It only mirrors the board. Cages mostly come in reading order, which tells."""
    if known is None:
        firsts = [min(cell[::-1] for cell in group) for group in placement.groups]
        known = firsts == sorted(firsts)
        text.notes.append(
            f"the letter in a cell's name was taken for its {'row' if known else 'column'}."
        )
    return known


def _recognises(lines: Sequence[Line]) -> bool:
    ends = [line for line in (*lines[1:4], *lines[-3:]) if _TWO_NUMBERS.search(line.text[:1000])]
    return len(ends) > 2 and any(scan(line).is_telling for line in ends if len(line.text) < 9000)


def _is_one_line(lines: Sequence[Line]) -> bool:
    return lines[0].text.count(";") > 2 and len(_parts(lines[0])) > 3


def _has_header(header: str, start: str, lines: Sequence[Line]) -> bool:
    cages = (re.fullmatch(rf"{start}( [A-Za-z]\d+)++", " ".join(x.words)) for x in lines[1:3])
    return bool(re.fullmatch(header, " ".join(lines[0].words))) and any(cages)


CAGES = Format("cages", _recognises, read, has_variants=True)
ON_ONE_LINE = Format("cages", _is_one_line, read, one_line=True, plain=True)
# These two say what a cell's letter means.
NEKNEK = Format(
    "neknek", partial(_has_header, r"# ?\d+", r"[^\d ] ?\d+"), partial(read, letter_is_row=True)
)
CELLS = Format(
    "cells", partial(_has_header, r"\d+", r"\d+ ??[^\d ]?"), partial(read, letter_is_row=False)
)
