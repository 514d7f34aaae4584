"""What the Calcudoku formats share: operators as they are typed, and cages from labels."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from starcage_models.calcudoku.puzzle import Cage
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_models.formats.lines import Line

Label = TypeVar("Label", bound=Hashable)

_OPERATORS = {
    sign: operator
    for operator, signs in {"+": "+", "-": "-−–—", "*": "*xX×·", "/": "/÷:", "": "=!"}.items()
    for sign in signs
}
SIGN = f"[{re.escape(''.join(_OPERATORS))}]"
"""A pattern for any operator."""


def cage(line: Line, cells: Sequence[Cell], sign: str, target: str, label: str = "") -> Cage:
    if sign and not _OPERATORS[sign] and len(cells) > 1:
        raise line.error(
            f"{sign} is for a cage of one cell, but this one has {len(cells)}: give its operator, "
            "or a bare number to hide it."
        )
    return Cage(cells, _OPERATORS.get(sign, ""), line.integer(target), label)


def cells_by_label(labels: Iterable[Label], size: int) -> dict[Label, list[Cell]]:
    """The cells of each cage, from the labels in reading order."""
    cells: dict[Label, list[Cell]] = {}
    for index, label in enumerate(labels):
        cells.setdefault(label, []).append(divmod(index, size))
    return cells


def read_size(line: Line, digits: str) -> int:
    size = line.integer(digits)
    if not 1 <= size <= CALCUDOKU_SIZE:
        raise PuzzleError(f"a Calcudoku has 1 to {CALCUDOKU_SIZE} rows, not {size:,}.")
    return size
