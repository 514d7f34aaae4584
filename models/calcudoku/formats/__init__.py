"""The forms in which a Calcudoku is written."""

from starcage.models.calcudoku.formats import janko, keen, lists, text

FORMATS = (keen.FORMAT, lists.NEKNEK, lists.CELLS, janko.FORMAT, text.FORMAT)
