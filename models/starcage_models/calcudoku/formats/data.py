"""A Calcudoku in a document: a list of cages, or a square of labels with clues beside it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from math import isqrt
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
_TARGET_KEY = re.compile(
    "target|result|total|goal|clue|value|val|sum|answer|hint|constraint|num(ber)?s?$"
)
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
    if len(group.values) > 1 and _has_operators(group):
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


def _has_operators(group: Group) -> bool:
    """Among its first items, with no list of cages between."""
    leaves = chain(group.keys[:30], islice(group.leaves(), 600))
    return any(
        operator_of(leaf) or re.search(r"\d ?[+*/×÷]|[+*/×÷] ?\d", leaf[:200])
        for leaf in leaves
        if leaf
    ) or any(
        isinstance(value, Group) and any(_TARGET_KEY.search(plain_key(key)) for key in value.keys)
        for value in group.values[:1]
    )


def _as_line(key: str, cage: Group | str) -> str:
    """Empty if it has no cage's shape."""
    if isinstance(cage, str):
        return f"{key} {cage}" if _CLUE.fullmatch(key) or re.fullmatch(r"[\d\W]+", key) else cage
    if not any(cage.keys):
        parts = [
            " ".join(written_cells(x))
            if isinstance(x, Group) and not _has_sign(x)
            else " ".join(x.leaves())
            if isinstance(x, Group)
            else x
            for x in cage.values
        ]
        return " ".join([key] * bool(_CLUE.fullmatch(key) and not key.isdecimal()) + parts)
    clue = _clue_in(cage)
    cells = [
        written_cells(value)
        for name, value in cage.items()
        if re.search(
            "cell|coord|pos|square|tile|box|loc|ind(ic|ex)es|member|point|field", plain_key(name)
        )
    ]
    cells = cells or [
        written_cells(v) for v in cage.values if isinstance(v, Group) and not _clue_in(v)
    ]
    return (
        f"{clue.sign} {clue.target} {' '.join(sorted(cells, key=len)[-1])}"
        if clue and cells
        else ""
    )


def _has_sign(group: Group) -> bool:
    return any(
        (isinstance(value, str) and not value[:1].isalnum())
        or (isinstance(value, str) and operator_of(value))
        for value in group.values
    )


def _clue_in(value: Group | str) -> _Written | None:
    """From `6+`, `[6, "+"]` or a record, whose keys tell the target from its other numbers."""
    if isinstance(value, str):
        match = _CLUE.fullmatch(value.strip())
        if match and match[1] and match[1][0] == "-" and match[2]:
            raise PuzzleError(NEGATIVE)
        return match and _Written(match[2] or match[3] or "", match[1] or match[4])
    if not any(value.keys):
        return (
            _clue_in(" ".join(x for x in value.leaves() if x not in _NOTHING))
            if len(value.values) < 3
            else None
        )
    fields = {plain_key(key): inner for key, inner in value.items()}
    targets = [
        key for key in fields if _TARGET_KEY.search(key) and not re.search("cell|cage(num|id)", key)
    ]
    clues = {key: clue for key in targets if (clue := _clue_in(fields[key]))}
    if not clues:  # The operator may be the key, as in {"add": 6}.
        named = [
            _Written(key, x)
            for key, x in value.items()
            if operator_of(key) and isinstance(x, str) and x.isdecimal()
        ]
        return named[0] if len(named) == 1 else None
    if len({clue.target for clue in clues.values()}) > 1:
        clues = {
            key: clue for key, clue in clues.items() if re.search("target|result|total|goal", key)
        }
    if len({clue.target for clue in clues.values()}) != 1:
        return None
    key, clue = next(iter(clues.items()))
    if clue.target[0] == "-":
        raise PuzzleError(NEGATIVE)
    signs = [
        x
        for name, x in fields.items()
        if isinstance(x, str)
        and x not in _NOTHING
        and (_OPERATOR_KEY.search(name) or (operator_of(x) and not _LABEL_KEY.fullmatch(name)))
    ]
    sign = signs[0] if signs else clue.sign or (key if operator_of(key) else "")
    # An operator that is a number has no agreed meaning, and must not be taken for a cell.
    return _Written(re.sub(r"\d+", "numbered", sign), clue.target)


def _cells_by_cage(part: Group) -> Iterator[dict[str, list[str]]]:
    """From a square of labels, in their sorted order; or from a list of cells for each cage."""
    for matrix in data.matrices(part):
        cells = cells_by_label((label for row in matrix for label in row), len(matrix))
        in_order = sorted(cells, key=lambda label: label.zfill(9) if label.isdecimal() else label)
        if 2 * sum(map(is_connected, cells.values())) > len(cells) > 1:
            yield {label: [f"{row},{column}" for row, column in cells[label]] for label in in_order}
    if all(isinstance(value, Group) for value in part.values):
        yield {key or str(n): written_cells(value) for n, (key, value) in enumerate(part.items())}


def _clues_for(
    cells: dict[str, list[str]], parts: list[tuple[str, Group]]
) -> list[_Written] | None:
    """From lists with an item for each cage, or from a square with a clue in each cage."""
    columns = {key: column for key, part in parts if (column := _by_cage(cells, part))}
    signs = next(
        (
            c
            for c in columns.values()
            if all(
                isinstance(x, str) and (x in _NOTHING or not x.isdecimal()) and not _clue_in(x)
                for x in c
            )
            and any(operator_of(str(x)) for x in c)
        ),
        None,
    )
    ranked = sorted(columns, key=lambda key: not _TARGET_KEY.search(plain_key(key)))
    for key in ranked:
        clues = [clue for value in columns[key] if (clue := _clue_in(value))]
        if len(clues) == len(cells) and (signs or any(clue.sign for clue in clues)):
            if signs and not any(clue.sign for clue in clues):
                return [
                    _Written("" if sign in _NOTHING else str(sign), clue.target)
                    for sign, clue in zip(signs, clues, strict=True)
                ]
            return clues
    return None


def _by_cage(cells: dict[str, list[str]], part: Group) -> list[Group | str] | None:
    if len(part.values) == len(cells):
        labels = part.keys if all(part.keys) else [_label_of(value) for value in part.values]
        if set(labels) == cells.keys():
            return [part.values[labels.index(label)] for label in cells]
        return None if all(part.keys) else part.values
    for matrix in data.matrices(part):
        if isqrt(sum(map(len, cells.values()))) == len(matrix) and all(
            "," in x[0] for x in cells.values()
        ):
            places = ([map(int, cell.split(",")) for cell in cage] for cage in cells.values())
            marks = [
                {matrix[row][column] for row, column in cage} - {*_NOTHING, "0"} for cage in places
            ]
            return (
                [min(mark, default="") for mark in marks]
                if all(len(mark) < 2 for mark in marks)
                else None
            )
    return None


def _label_of(clue: Group | str) -> str:
    named = clue.items() if isinstance(clue, Group) else ()
    return next(
        (str(x) for key, x in named if _LABEL_KEY.fullmatch(plain_key(key)) or key == "cage"), ""
    )


FORMAT = Format("cages", lambda _: False, lists.read, from_data=from_data)
