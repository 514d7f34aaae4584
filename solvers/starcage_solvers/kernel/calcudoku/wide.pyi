"""The same, compiled for larger boards. Its `Goals` fit only its own search."""

from starcage_solvers.kernel.calcudoku.narrow import (
    MAX_SIZE,
    Goals,
    Search,
    digits_left,
    rounds_taken,
)

__all__ = ["MAX_SIZE", "Goals", "Search", "digits_left", "rounds_taken"]
