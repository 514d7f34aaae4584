"""The forms in which a Calcudoku is written."""

from starcage_models.calcudoku.formats import data, janko, keen, lists, text
from starcage_models.calcudoku.formats.solutions import read_position, read_solution

__all__ = ["FORMATS", "read_position", "read_solution"]

FORMATS = (
    keen.FORMAT,
    keen.SAVED,
    lists.NEKNEK,
    lists.CELLS,
    lists.ON_ONE_LINE,
    janko.SITE,
    janko.FORMAT,
    janko.BARE,
    text.FORMAT,
    lists.CAGES,
    data.FORMAT,
)
