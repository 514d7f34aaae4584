"""A grid of cage labels with a clue for each cage: above it, below it, or in its cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cells_by_label
from starcage_reading.calcudoku.cages import cage, from_cages, has_negative_digits, label_grid
from starcage_reading.calcudoku.clues import IN_A_CELL, WrittenClue, clue_in_cell, clues_in
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.format import Format
from starcage_reading.lines import Line, quoted
from starcage_reading.values import flat

if TYPE_CHECKING:
    from starcage_models.calcudoku.cage import Cage
    from starcage_models.calcudoku.puzzle import Calcudoku

_MINUS = "-", "−"


def _read(excerpt: Excerpt) -> Calcudoku | None:
    lines = excerpt.lines(Shape.GRID)
    if excerpt.consists_of(Shape.CLUES):
        raise PuzzleError(say("reading.clues_without_grid"))
    if excerpt.consists_of(Shape.GRID, Shape.CLUES):
        is_one_cell = len(lines) == len(lines[0].words) == 1
        rows = label_grid(excerpt, lines, 1 if is_one_cell else None)
        clues = [clue for line in excerpt.lines(Shape.CLUES) for clue in _required_clues(line)]
    elif excerpt.consists_of(Shape.GRID) and (clues := _in_cells(lines)):
        rows = [[re.sub(IN_A_CELL, r"\1", x) for x in row] for row in label_grid(excerpt, lines)]
    else:
        return None
    cells = cells_by_label(flat(rows), len(rows[0]))
    clues = _with_labels(excerpt, clues, cells)
    cages: dict[str, Cage] = {}
    signs_lead = any(clue.is_sign_first and clue.sign not in _MINUS for clue in clues)
    has_negatives = has_negative_digits(excerpt) or any(x.target[:1] == "-" for x in clues)
    for clue in clues:
        label = _label_in(cells, clue.label, clue.line)
        if _is_negative(clue, len(cells[label]), signs_lead, has_negatives):
            clue = clue._replace(sign="", target=f"-{clue.target}", is_sign_first=False)
        line, sign = clue.line, clue.sign
        if label in cages:
            raise line.error("reading.second_clue", label=label)
        if not sign and len(cells[label]) > 1 and "|" in line.text:
            sign = _sign_among_bars(line, [other.line for other in clues if other.sign])
        if not sign and len(cells[label]) > 1:
            sign = _sign_in_joint(clue, clues)
        cages[label] = cage(line, cells[label], sign, clue.target, label)
    digits_are_given = not any(character.isdecimal() for x in clues for character in x.label)
    for label in (label for label in cells if label not in cages):
        line = lines[cells[label][0][0]]
        if not (label.isdecimal() and digits_are_given):
            raise line.error("reading.missing_clue", label=label)
        excerpt.notes.append(say("reading.assumed_given", label=label))
        cages |= {f"{label}{cell}": cage(line, [cell], "", label) for cell in cells[label]}
    if excerpt.path is not None and not any(clue.sign for clue in clues):
        excerpt.notes.append(say("reading.assumed_hidden"))
    return from_cages(excerpt, cages.values())


def _is_negative(clue: WrittenClue, cells: int, signs_lead: bool, has_negatives: bool) -> bool:
    """`A -2` is a difference among clues such as `B +3`, or if nothing else is negative."""
    if clue.sign not in _MINUS or not clue.is_sign_first or clue.target[0] == "-":
        return False
    if cells == 1 and has_negatives:
        return True
    is_joined = f"{clue.sign}{clue.target}" in clue.line.text and (clue.joint or not clue.label)
    return bool(is_joined) and not signs_lead and has_negatives


def _in_cells(lines: Sequence[Line]) -> list[WrittenClue]:
    cells = ((line, clue_in_cell(word)) for line in lines for word in line.words)
    written = (Line(line.number, f"{cell[1]} {cell[2]}") for line, cell in cells if cell)
    return [clue for line in written for clue in clues_in(line)]


def _required_clues(line: Line) -> list[WrittenClue]:
    if clues := clues_in(line):
        return clues
    raise line.error("reading.not_a_clue", text=quoted(line.text))


def _with_labels(
    excerpt: Excerpt, clues: list[WrittenClue], labels: Collection[str]
) -> list[WrittenClue]:
    """Clues without labels are in the order of the labels."""
    bare = [clue for clue in clues if not clue.label]
    if not bare:
        return clues
    if len(bare) < len(clues) == len(labels) and all(
        x.label in "xX" and not (x.label and x.sign) for x in clues
    ):
        bare = clues = [x._replace(label="", sign=x.sign or x.label) for x in clues]  # As `x 12`.
    if len(bare) < len(clues):
        raise bare[0].line.error("reading.clue_without_label", text=quoted(bare[0].line.text))
    if len(bare) != len(labels):
        raise bare[0].line.error("reading.clue_count", cages=len(labels), clues=len(bare))
    ordered = sorted(labels, key=lambda label: label.zfill(9))
    excerpt.notes.append(say("reading.assumed_order", labels=", ".join(ordered[:3])))
    return [clue._replace(label=label) for label, clue in zip(ordered, clues, strict=True)]


def _label_in(labels: Collection[str], label: str, line: Line) -> str:
    """The label as the grid spells it. Case matters only if the grid has both cases."""
    if label in labels:
        return label
    joined = "".join(labels)
    if (joined.isupper() or joined.islower()) and label.swapcase() in labels:
        return label.swapcase()
    raise line.error("reading.no_such_cage", label=quoted(label)[1:-1])


def _sign_among_bars(line: Line, signed: Sequence[Line]) -> str:
    """A bar is the operator if clues with another operator have fewer bars."""
    bars = [other.text.count("|") for other in signed]
    if bars:
        return "|" if line.text.count("|") > min(bars) else ""
    if line.text[0] == "|" and "||" not in line.text.replace("\\", "").replace(" ", ""):
        return ""  # A table.
    raise line.error("reading.unclear_bar")


def _sign_in_joint(clue: WrittenClue, clues: Sequence[WrittenClue]) -> str:
    """The colon of `A : 3` is a division, unless other clues have one before an operator."""
    joint = clue.joint.strip()
    signed = [other for other in clues if other.sign]
    if not joint or any(other.joint.strip() == joint for other in signed):
        return ""
    if joint == "=" or (signed and all(other.is_sign_first for other in signed)):
        return joint
    if clue.joint[0] == ":" and not signed:
        return ""
    raise clue.line.error("reading.unclear_colon", label=clue.label, target=clue.target)


FORMAT = Format("text", _read, str)
