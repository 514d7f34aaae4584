"""A Calcudoku in a document: a list of cages, or a square of labels with clues beside it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from starcage_models.calcudoku.formats import lists
from starcage_models.calcudoku.formats.cages import NEGATIVE, SIGN, operator_of
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cells_by_label, is_connected
from starcage_models.formats import data
from starcage_models.formats.cell_lists import written_cells
from starcage_models.formats.data import Context, Group, plain_key
from starcage_models.formats.format import Format, PuzzleText, Unrecognised
from starcage_models.formats.lines import Line, quoted

_CLUE = re.compile(rf"(?:(-?\d+)(?:\.0)? ?({SIGN})?|({SIGN}) ?(\d+))")
_SIGNED = re.compile(r"\d ?[+*/×÷]|[+*/×÷] ?\d")
_TARGET_KEY = re.compile(
    "target|result|total|goal|clue|value|val|sum|answer|hint|constraint|num(ber)?s?$"
)
_SURE_TARGET_KEY = re.compile("target|result|total|goal")
_NO_TARGET_KEY = re.compile("cell|cage(num|id)")
_CELLS_KEY = re.compile("cell|coord|pos|square|tile|box|loc|ind(ic|ex)es|member|point|field")
_OPERATOR_KEY = re.compile("^op|op(erat(or|ion))?s?$|sign|symbol|action")
_LABEL_KEY = re.compile("(cage)?(id|label|name|index|key|letter)")
_NOTHING = ("", data.NULL, "None", ".", " ")


class _Written(NamedTuple):
    sign: str
    target: str


def from_data(group: Group, context: Context, text: PuzzleText) -> Calcudoku | None:
    for cages in _cage_lists(group):
        lines = [Line(text.lines[0].number, cage) for cage in cages]
        try:
            puzzle = lists.read(replace(text, lines=lines))
        except Unrecognised:
            continue
        return _with_settings(puzzle, context, text)
    return None


def _with_settings(puzzle: Calcudoku, context: Context, text: PuzzleText) -> Calcudoku:
    digits = (context.fact("digitsetting|(first|min|start|lowest)digit|minvalue") or "1").lower()
    if (
        digits == "0"
        or digits.endswith("zero")
        or (context.fact(".*zero.*") or "").lower() == "true"
    ):
        puzzle = puzzle._changed(first_digit=0)
    elif digits != "1" and not digits.endswith("one"):
        raise PuzzleError(f"the digits are set to {quoted(digits)}: only 0 or 1 can be the first.")
    shown, hidden = (
        context.fact(rf"{verb}(operat|op|sign).*") or "" for verb in ("show", "hid(e|den)")
    )
    if shown.lower() == "false" or hidden.lower() == "true":
        text.notes.append("the operators were hidden, as the file asks.")
        return puzzle._changed(cages=[Cage(c.cells, "", c.target) for c in puzzle.cages])
    return puzzle


def _cage_lists(group: Group) -> Iterator[list[str]]:
    """Each way to see this as cages, as lines for the reader of cage lists."""
    if len(group.values) > 1 and _has_clues(group):
        lines = [_as_line(key, value) for key, value in group.items()]
        if all(lines):
            yield lines
    # Else the cells, the targets and the operators may each have a list of their own.
    parts = [
        (key, value) for key, value in group.items() if isinstance(value, Group) and value.values
    ]
    if not 1 < len(parts) < 12:
        return
    for _, part in parts:
        others = [other for other in parts if other[1] is not part]
        for cells in _cells_by_cage(part):
            if (clues := _clues_for(cells, others)) and any(operator_of(c.sign) for c in clues):
                yield [
                    f"{c.sign} {c.target} {' '.join(x)}"
                    for c, x in zip(clues, cells.values(), strict=True)
                ]


def _has_clues(group: Group) -> bool:
    """Among its first items. A list of mere cells has none."""
    first = group.values[0]
    if isinstance(first, Group) and any(_TARGET_KEY.search(plain_key(key)) for key in first.keys):
        return True
    leaves = chain(group.keys[:30], islice(group.leaves(), 600))
    return any(leaf and (operator_of(leaf) or _SIGNED.search(leaf[:200])) for leaf in leaves)


def _as_line(key: str, cage: Group | str) -> str:
    """Empty if it has no cage's shape. Its clue, or its cells, may be its key."""
    if isinstance(cage, str):
        return f"{key} {cage}" if _CLUE.fullmatch(key) or re.fullmatch(r"[\d\W]+", key) else cage
    if not any(cage.keys):
        is_clue = _CLUE.fullmatch(key) and not key.isdecimal()
        return " ".join([key if is_clue else "", *map(_flattened, cage.values)])
    lists = [value for name, value in cage.items() if _CELLS_KEY.search(plain_key(name))]
    lists = lists or [x for x in cage.values if isinstance(x, Group) and not _clue_in(x)]
    if not lists or not (clue := _clue_in(cage)):
        return ""
    cells: list[str] = max(map(written_cells, lists), key=len)
    return " ".join([*clue, *cells])


def _flattened(part: Group | str) -> str:
    """A record of a cell may have its column first, and a clue must keep its sign."""
    if isinstance(part, str):
        return part
    is_clue = any(
        isinstance(x, str) and (operator_of(x) or not x[:1].isalnum()) for x in part.values
    )
    return " ".join(part.leaves() if is_clue else written_cells(part))


def _clue_in(value: Group | str) -> _Written | None:
    """From `6+`, `[6, "+"]` or a record."""
    if isinstance(value, Group):
        if any(value.keys):
            return _clue_in_record({plain_key(key): inner for key, inner in value.items()})
        if len(value.values) > 2:
            return None
        value = " ".join(leaf for leaf in value.leaves() if leaf not in _NOTHING)
    match = _CLUE.fullmatch(value.strip())
    if match and match[1] and match[1][0] == "-" and match[2]:
        raise PuzzleError(NEGATIVE)
    return match and _Written(match[2] or match[3] or "", match[1] or match[4])


def _clue_in_record(fields: dict[str, Group | str]) -> _Written | None:
    """The keys tell the target from other numbers. The operator may be its key: {"add": 6}."""
    keys = [key for key in fields if _TARGET_KEY.search(key) or operator_of(key)]
    clues = {k: c for k in keys if not _NO_TARGET_KEY.search(k) and (c := _clue_in(fields[k]))}
    clues = {key: clues[key] for key in clues if _SURE_TARGET_KEY.search(key)} or clues
    if len({clue.target for clue in clues.values()}) != 1:
        return None
    key, (sign, target) = min(clues.items())
    if target[0] == "-":
        raise PuzzleError(NEGATIVE)
    texts = {k: x for k, x in fields.items() if isinstance(x, str) and x not in _NOTHING}
    signs = [x for name, x in texts.items() if _OPERATOR_KEY.search(name)]
    signs += [x for name, x in texts.items() if operator_of(x) and not _LABEL_KEY.fullmatch(name)]
    sign = next(filter(None, [*signs, sign, operator_of(key)]), "")
    # An operator that is a number has no agreed meaning, and must not be taken for a cell.
    return _Written(re.sub(r"\d+", "numbered", sign), target)


def _cells_by_cage(part: Group) -> Iterator[dict[str, list[str]]]:
    """From a square of labels, in their sorted order; or from a list of cells for each cage."""
    for matrix in data.matrices(part):
        cells = cells_by_label((label for row in matrix for label in row), len(matrix))
        in_order = sorted(cells, key=lambda label: label.zfill(9) if label.isdecimal() else label)
        if 2 * sum(map(is_connected, cells.values())) > len(cells) > 1:
            yield {label: [f"{row},{column}" for row, column in cells[label]] for label in in_order}
    if all(isinstance(value, Group) for value in part.values):
        yield {key or str(n): written_cells(value) for n, (key, value) in enumerate(part.items())}


def _clues_for(cells: dict[str, list[str]], parts: list[tuple[str, Group]]) -> list[_Written]:
    """From a list of clues, or from one of targets and one of operators. Else there are none."""
    parts = sorted(parts, key=lambda part: not _TARGET_KEY.search(plain_key(part[0])))
    columns = [column for _, part in parts if (column := _by_cage(cells, part))]
    signs = next(filter(_are_signs, columns), [])
    for column in columns:
        clues = [clue for value in column if (clue := _clue_in(value))]
        if len(clues) == len(cells) and any(clue.sign for clue in clues):
            return clues
        if len(clues) == len(cells) and signs:
            written = ("" if sign in _NOTHING else str(sign) for sign in signs)
            return [*map(_Written, written, (clue.target for clue in clues))]
    return []


def _are_signs(column: list[Group | str]) -> bool:
    texts = [value for value in column if isinstance(value, str) and not _clue_in(value)]
    return len(texts) == len(column) and any(map(operator_of, texts))


def _by_cage(cells: dict[str, list[str]], part: Group) -> list[Group | str]:
    """An item for each cage: by its label, by its place, or from a square with one in each cage."""
    if len(part.values) == len(cells):
        labels = part.keys if all(part.keys) else [*map(_label_of, part.values)]
        if set(labels) == cells.keys():
            return [part.values[labels.index(label)] for label in cells]
        return [] if all(part.keys) else part.values
    for rows in data.matrices(part):
        at = {f"{r},{c}": mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        marks = [{at.get(cell, "") for cell in cage} - {*_NOTHING, "0"} for cage in cells.values()]
        if all(len(mark) < 2 for mark in marks) and any(marks):
            return [min(mark, default="") for mark in marks]
    return []


def _label_of(clue: Group | str) -> str:
    named = clue.items() if isinstance(clue, Group) else ()
    return next(
        (str(x) for key, x in named if _LABEL_KEY.fullmatch(plain_key(key)) or key == "cage"), ""
    )


FORMAT = Format("cages", lambda _: False, lists.read, from_data=from_data)
