"""The forms in which a Calcudoku is written."""

from starcage_models.calcudoku.formats import janko, keen, lists, text
from starcage_models.calcudoku.formats.solutions import read_position, read_solution

__all__ = ["FORMATS", "read_position", "read_solution"]

FORMATS = (keen.FORMAT, lists.NEKNEK, lists.CELLS, janko.FORMAT, text.FORMAT)
