"""The operators. What each one means stands in `goals.py` for the engines, and in `rules.py`."""

from enum import StrEnum

_PRINTED_SIGNS = str.maketrans("-*/", "−×÷")


class Operator(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    """The largest digit minus the rest."""
    MULTIPLY = "*"
    DIVIDE = "/"
    """The largest digit divided by the product of the rest."""
    HIDDEN = ""
    """Any operator that fits, where − and ÷ fit two cells only. On one cell: the digit itself."""

    @property
    def _printed(self) -> str:
        return self.translate(_PRINTED_SIGNS)


def hideable(cells: int) -> tuple[Operator, ...]:
    """What a hidden operator may be, on a cage of so many cells."""
    return _ON_A_PAIR if cells == 2 else _ON_A_PAIR[: min(cells, 2)]


_ON_A_PAIR = Operator.ADD, Operator.MULTIPLY, Operator.SUBTRACT, Operator.DIVIDE
