"""A grid of cage labels and a clue for each cage, in either order."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from starcage_models.calcudoku.formats.cages import NEGATIVE, SIGN, cage, with_variants
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cells_by_label
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_models.formats import looks, variants
from starcage_models.formats.format import Format, PuzzleText, Unrecognised
from starcage_models.formats.lines import Line, grid, header_numbers, quoted

_CLUE = re.compile(rf"(\w++|[^\w\s])( ?[:=] ?| )(?:(\d++) ?({SIGN}?)|({SIGN}) ?(\d++)|(\?))")
_BARE = rf"\d++ ?{SIGN}?(?!\w)|{SIGN} ?\d++"
_JOINED = re.compile(rf"(\w+ ?[:=] ?(?:\d++{SIGN}?|{SIGN}\d++))(?:[\s,;]+|$)")
_INLINE = re.compile(rf"(\w+)[.:(=](\d++{SIGN}?|{SIGN}\d++)\)?")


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
    return (
        any(_clue(part) for line in ends for part in _parts(line))
        or any(map(_is_bare, ends))
        or any(map(_INLINE.fullmatch, lines[0].words + lines[1].words))
    )


def _read(text: PuzzleText) -> Calcudoku:
    lines = _in_full(text)
    try:
        return _read_grid_and_clues(text, lines)
    except PuzzleError:
        clues = [clue for line in lines if (clue := _clue(line))]
        rows = [line for line in lines if not _clue(line) and not looks.is_clue(line, ())]
        is_clear = any(
            clue.sign or (clue.label.isalpha() and (clues[1:] or len(lines) == 2)) for clue in clues
        ) and 4 * len(clues) >= len(rows)
        if text.options.format or (is_clear and (len(rows) < 2 or looks.is_like_grid(rows))):
            raise
        raise Unrecognised from None


def _parts(line: Line) -> list[Line]:
    """Clues such as `a=6+` may share a line."""
    parts = _JOINED.findall(line.text) if "=" in line.text or ":" in line.text else []
    is_all = len(parts) > 1 and not _JOINED.sub("", line.text)
    return [replace(line, text=part) for part in parts] if is_all else [line]


def _is_bare(line: Line) -> bool:
    """Whether the line has only clues without labels, and a sign among them."""
    return (
        bool(
            re.fullmatch(rf"(?:(?:\d++{SIGN}?|{SIGN}\d++)(?: |$))++|{_BARE}", " ".join(line.words))
        )
        and not "".join(line.words).isalnum()
    )


def _in_full(text: PuzzleText) -> list[Line]:
    """The lines as a grid, with a line for each clue, whatever layout they came in."""
    lines = [part for line in variants.others(text.lines) for part in _parts(line)]
    numbers = header_numbers(lines[0])
    size = len(lines[1].cells)
    if (
        len(numbers) == 2
        and size > 2
        and set(numbers) <= {size, len(lines) - size - 1}
        and size in numbers
    ) or (len(lines) > 2 and numbers == [size] and not _clue(lines[1])):
        lines = lines[1:]
    size = len(lines[0].cells)
    rows, rest = lines[:size], lines[size:]
    inline = [(line, m) for line in rows for cell in line.cells if (m := _INLINE.fullmatch(cell))]
    if inline and not rest:
        bare = [
            replace(
                line, text=" ".join(m[1] if (m := _INLINE.fullmatch(x)) else x for x in line.cells)
            )
            for line in rows
        ]
        return bare + [replace(line, text=f"{m[1]} {m[2]}") for line, m in inline]
    labels = sorted({cell for line in rows for cell in line.cells}, key=lambda x: x.zfill(9))
    if any(map(_is_bare, rest)) and not any(
        line.words[0] in labels and line.text[0].isalpha() for line in rest
    ):
        clues = [
            (line, x)
            for line in rest
            for x in (
                ["".join(line.words)] if re.fullmatch(_BARE, " ".join(line.words)) else line.words
            )
        ]
        if len(clues) == len(labels):
            text.notes.append(
                f"the clues were taken for the cages in order: {', '.join(labels[:3])} and so on."
            )
            return rows + [
                replace(line, text=f"{label} {x}")
                for label, (line, x) in zip(labels, clues, strict=True)
            ]
    return lines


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
    has_letters = any(map(str.isalpha, cages))
    for label in cells:
        if (
            label not in cages
            and label.isdecimal()
            and has_letters
            and not any(map(str.isdecimal, (c.label for _, c in clues)))
        ):
            text.notes.append(f"the {label} in the grid was taken for a given digit.")
            cages |= {
                f"{label}{cell}": cage(row_lines[0], [cell], "", label) for cell in cells[label]
            }
        elif label not in cages:
            line = row_lines[cells[label][0][0]]
            raise line.error(f"cage {label} has no clue: add a line such as '{label} 6+'.")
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
