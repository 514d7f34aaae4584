"""A grid of cage labels and a clue for each cage, in either order."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from starcage_models.calcudoku.formats import layouts
from starcage_models.calcudoku.formats.cages import NEGATIVE, SIGN, cage, with_variants
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cells_by_label
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_models.formats import looks
from starcage_models.formats.format import Format, PuzzleText, Unrecognised
from starcage_models.formats.lines import Line, grid, quoted

_CLUE = re.compile(rf"(\w++|[^\w\s])( ?[:=] ?| )(?:(\d++) ?({SIGN}?)|({SIGN}) ?(\d++)|(\?))")


class _Clue(NamedTuple):
    label: str
    joint: str
    """What stands between the label and the rest: a space, `:` or `=`."""
    sign: str
    target: str
    sign_first: bool


def _clue(line: Line) -> _Clue | None:
    # A bar may part the label from the clue, as in a table. Without others, it is the operator.
    text = line.text.replace("|", "or") if re.fullmatch(r"[^|]*\d ?\|", line.text) else line.text
    match = _CLUE.fullmatch(
        " ".join(replace(line, text=text).words if "|" in line.text else line.words)
    )
    if not match:
        return None
    label, joint, target, sign, first_sign, last_target, no_clue = match.groups("")
    return _Clue(
        label, joint, sign or first_sign or no_clue, target or last_target, bool(first_sign)
    )


def _recognises(lines: Sequence[Line]) -> bool:
    ends = (*lines[:2], *lines[-2:])
    if all(line.text.isalnum() for line in ends):  # A clue is never that plain.
        return False
    return any(map(_clue, ends)) or layouts.recognises(lines)


def _read(text: PuzzleText) -> Calcudoku:
    lines = layouts.one_clue_a_line(text)
    try:
        return _read_grid_and_clues(text, lines)
    except PuzzleError:
        if text.options.format or _are_grid_and_clues(lines):
            raise
        raise Unrecognised from None


def _are_grid_and_clues(lines: Sequence[Line]) -> bool:
    """Whether that is clear in spite of a fault. Two bare numbers may be anything."""
    clues = [clue for line in lines if (clue := _clue(line))]
    rows = [line for line in lines if not _clue(line) and not looks.is_clue(line, ())]
    has_letters = any(clue.label.isalpha() for clue in clues) and (clues[1:] or len(lines) == 2)
    has_clues = (has_letters or any(clue.sign for clue in clues)) and 4 * len(clues) >= len(rows)
    return bool(has_clues) and (len(rows) < 2 or looks.is_like_grid(rows))


def _read_grid_and_clues(text: PuzzleText, lines: Sequence[Line]) -> Calcudoku:
    row_lines, clue_lines = _grid_and_clues(lines)
    is_one_cell = len(row_lines) == len(row_lines[0].words) == 1
    rows = grid(row_lines, CALCUDOKU_SIZE, 1 if is_one_cell else None)
    cells = cells_by_label((label for row in rows for label in row), len(rows))
    clues = [(line, _required_clue(line)) for line in clue_lines]
    cages: dict[str, Cage] = {}
    for line, clue in clues:
        label = _label_in(cells, clue.label, line)
        if label in cages:
            raise line.error(f"cage {label} has a clue already.")
        sign = clue.sign
        if not sign and len(cells[label]) > 1 and "|" in line.text:
            sign = _sign_among_bars(line, [other for other, c in clues if c.sign])
        if not sign and len(cells[label]) > 1:
            sign = _sign_in_joint(line, clue, [other for _, other in clues])
        cages[label] = cage(line, cells[label], sign, clue.target, label)
    digits_are_given = not any(clue.label.isdecimal() for _, clue in clues)
    for label in (label for label in cells if label not in cages):
        line = row_lines[cells[label][0][0]]
        if not (label.isdecimal() and digits_are_given):
            raise line.error(f"cage {label} has no clue: add a line such as '{label} 6+'.")
        text.notes.append(f"the {label} in the grid was taken for a given digit.")
        cages |= {f"{label}{cell}": cage(line, [cell], "", label) for cell in cells[label]}
    return with_variants(text.lines, len(rows), cages.values())


def _grid_and_clues(lines: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    is_clue = [bool(_clue(line)) for line in lines]
    # The rows of a small grid can look like clues too: `A 1`, `A x 3`.
    size = 1 if len(lines) == 2 else len(lines[0].cells)
    has_rows = all(cell.isalnum() for line in lines[:size] for cell in line.cells)
    if (
        has_rows
        and size < len(lines)
        and (all(is_clue[size:]) or (lines[size].set_off and not is_clue[0]))
    ):
        return lines[:size], lines[size:]
    if not any(is_clue):
        raise PuzzleError("a Calcudoku needs a grid of cage labels, and a clue for each cage.")
    if is_clue[0]:
        rows = is_clue[::-1].index(True) or 2
        return lines[-rows:], lines[:-rows]
    rows = is_clue.index(True)
    return lines[:rows], lines[rows:]


def _required_clue(line: Line) -> _Clue:
    if clue := _clue(line):
        return clue
    if re.fullmatch(rf"\S+ ?[:=]? ?[-−]\d+ ?{SIGN}", " ".join(line.words)):
        raise line.error(NEGATIVE)
    raise line.error(
        f"{quoted(line.text)} is not a clue: write a label, a whole number and an operator, "
        "as in 'A 6+'."
    )


def _label_in(labels: Collection[str], label: str, line: Line) -> str:
    """The label as the grid spells it. Case matters only if the grid has both cases."""
    if label in labels:
        return label
    joined = "".join(labels)
    if (joined.isupper() or joined.islower()) and label.swapcase() in labels:
        return label.swapcase()
    raise line.error(f"the grid has no cage {quoted(label)[1:-1]}.")


def _sign_among_bars(line: Line, signed: Sequence[Line]) -> str:
    """A bar is the operator if clues with another operator have fewer bars."""
    bars = [other.text.count("|") for other in signed]
    if (
        not bars
        and "||" not in line.text.replace("\\", "").replace(" ", "")
        and line.text[0] == "|"
    ):
        return ""  # A table.
    if not bars:
        raise line.error(
            "the bar may or may not be an operator: write 'A 7|', or 'A 7' to hide it."
        )
    return "|" if line.text.count("|") > min(bars) else ""


def _sign_in_joint(line: Line, clue: _Clue, clues: Sequence[_Clue]) -> str:
    """The colon of `A : 3` is a division, unless other clues have one before an operator."""
    joint = clue.joint.strip()
    signed = [other for other in clues if other.sign]
    if not joint or any(other.joint.strip() == joint for other in signed):
        return ""
    if joint == "=" or (signed and all(other.sign_first for other in signed)):
        return joint
    if clue.joint[0] == ":" and not signed:
        return ""
    raise line.error(
        f"the colon may or may not be a division: write '{clue.label} {clue.target}/', or "
        f"'{clue.label} {clue.target}' to hide the operator."
    )


FORMAT = Format("text", _recognises, _read, str, has_variants=True)
