"""The operators. What each one means stands in `goals.py` for the engines, and in `check.py`."""

from enum import StrEnum

_PRINTED_SIGNS = str.maketrans("-*/", "−×÷")


class Operator(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    """One digit minus the rest."""
    MULTIPLY = "*"
    DIVIDE = "/"
    """One digit divided by the product of the rest, which is not 0."""
    HIDDEN = ""
    """Any operator that fits, where − and ÷ fit two cells only. On one cell: the digit itself."""
    MODULO = "mod"
    """Of two digits: what is left when one is divided by the other."""
    POWER = "^"
    """A tower of the digits in any order, worked from the right: a^(b^c). 0^0 is 1."""
    OR = "|"
    """The bitwise OR of the digits."""
    NO_CLUE = "?"
    """Any digits. Its target is 0."""

    @property
    def _printed(self) -> str:
        return self.translate(_PRINTED_SIGNS)


def hideable(cells: int) -> tuple[Operator, ...]:
    """What a hidden operator may be, on a cage of so many cells."""
    return _ON_A_PAIR if cells == 2 else _ON_A_PAIR[: min(cells, 2)]


_ON_A_PAIR = Operator.ADD, Operator.MULTIPLY, Operator.SUBTRACT, Operator.DIVIDE
