"""Some cells of a Calcudoku, and their clue."""

from collections.abc import Iterable
from operator import index

from starcage_common.frozen import Frozen
from starcage_common.messages import say
from starcage_common.text import signed
from starcage_models.calcudoku.operators import Operator
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError, whole_number
from starcage_models.core.grid import Cell


class Cage(Frozen, uncompared=["label"]):
    """Cells whose digits make the target with the operator."""

    cells: tuple[Cell, ...]
    operator: Operator
    target: int
    label: str

    def __init__(
        self, cells: Iterable[Cell], operator: str, target: int | None, label: str = ""
    ) -> None:
        cells = tuple(sorted([(index(row), index(column)) for row, column in cells]))
        target = 0 if operator == Operator.NO_CLUE else whole_number(target, "puzzle.a_clue")
        if not cells:
            raise PuzzleError(say("puzzle.empty_cage"))
        if abs(target) >= 10**limits.CLUE_DIGITS:
            raise PuzzleError(say("puzzle.clue_out_of_range", most=limits.CLUE_DIGITS))
        if operator not in tuple(Operator):
            signs = ", ".join(filter(None, Operator))
            raise PuzzleError(say("puzzle.no_operator", operator=operator, signs=signs))
        if operator == Operator.MODULO and len(cells) > 2:
            raise PuzzleError(say("puzzle.mod_on_many", cells=len(cells)))
        # On one cell every operator means the same.
        operator = Operator(operator if len(cells) > 1 or operator == Operator.NO_CLUE else "")
        vars(self).update(cells=cells, operator=operator, target=target, label=str(label))

    @property
    def clue(self) -> str:
        """As it is printed: `12×`."""
        return signed(self._written(self.operator._printed))

    def _written(self, sign: str) -> str:
        return sign if self.operator is Operator.NO_CLUE else f"{self.target}{sign}"
