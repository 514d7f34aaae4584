"""The types of rule that only a kind of puzzle makes."""

from starcage_models.calcudoku.rules import Arithmetic
from starcage_models.words.rules import Numeral

__all__ = ["Arithmetic", "Numeral"]
