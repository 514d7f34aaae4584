"""Other places for the clues of a grid: on one line, without labels, or inside the cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from starcage_models.calcudoku.formats.cages import SIGN
from starcage_models.formats import variants
from starcage_models.formats.format import PuzzleText
from starcage_models.formats.lines import Line, header_numbers

_CLUE = rf"(?:\d++{SIGN}?|{SIGN}\d++)"
_JOINED = re.compile(rf"(?<!\w)(\w++ ?[:=] ?{_CLUE})(?:[\s,;]+|$)")
_INLINE = re.compile(rf"(\w+)[.:(=]({_CLUE})\)?")
_UNLABELLED = re.compile(rf"(\d++ {SIGN}|{SIGN} \d++)|(?:{_CLUE}(?: |$))++")


def recognises(lines: Sequence[Line]) -> bool:
    ends = (*lines[:2], *lines[-2:])
    is_inline = any(_INLINE.fullmatch(word) for line in lines[:2] for word in line.words)
    return is_inline or any(_joined(line)[1:] or _is_signed(line) for line in ends)


def one_clue_a_line(text: PuzzleText) -> list[Line]:
    """The grid, and a line for each clue, without a header."""
    lines = _without_header(
        [part for line in variants.others(text.lines) for part in _joined(line)]
    )
    size = len(lines[0].cells)
    rows, rest = lines[:size], lines[size:]
    return (_labelled(rows, rest, text.notes) if rest else _out_of_cells(rows)) or lines


def _joined(line: Line) -> list[Line]:
    """Clues such as `a=6+` may share a line."""
    parts = _JOINED.findall(line.text)
    is_all = len(parts) > 1 and not _JOINED.sub("", line.text)
    return [replace(line, text=part) for part in parts] if is_all else [line]


def _without_header(lines: list[Line]) -> list[Line]:
    """It has the size, and perhaps the number of cages. A 2×2 grid's first row is none."""
    numbers = header_numbers(lines[0])
    size = len(lines[1].cells) if len(lines) > 2 else 0
    cages = len(lines) - size - 1
    is_pair = size > 2 and size in numbers and set(numbers) <= {size, cages} and len(numbers) == 2
    return lines[1:] if is_pair or numbers == [size] else lines


def _out_of_cells(rows: list[Line]) -> list[Line]:
    """From `a.6+` in a cage's first cell."""
    labels = [replace(row, text=" ".join(_INLINE.sub(r"\1", x) for x in row.cells)) for row in rows]
    inline = ((row, _INLINE.fullmatch(cell)) for row in rows for cell in row.cells)
    clues = [replace(row, text=f"{cell[1]} {cell[2]}") for row, cell in inline if cell]
    return labels + clues if clues else []


def _labelled(rows: list[Line], rest: list[Line], notes: list[str]) -> list[Line]:
    """From as many clues as there are cages, in the order of the labels."""
    labels = sorted({cell for row in rows for cell in row.cells}, key=lambda label: label.zfill(9))
    clues = [(line, clue) for line in rest for clue in _unlabelled(line)]
    if (
        len(clues) != len(labels)
        or not all(map(_unlabelled, rest))
        or not any(map(_is_signed, rest))
    ):
        return []
    notes.append(f"the clues were taken for the cages in order: {', '.join(labels[:3])} and so on.")
    pairs = zip(labels, clues, strict=True)
    return rows + [replace(line, text=f"{label} {clue}") for label, (line, clue) in pairs]


def _unlabelled(line: Line) -> list[str]:
    if not (match := _UNLABELLED.fullmatch(" ".join(line.words))):
        return []
    return ["".join(line.words)] if match[1] else line.words


def _is_signed(line: Line) -> bool:
    return not all(map(str.isalnum, _unlabelled(line)))
