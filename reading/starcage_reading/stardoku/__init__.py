"""The forms in which a Stardoku is written."""

from starcage_reading.format import Notation
from starcage_reading.stardoku import grids, puzzlink, saved, sbn, task
from starcage_reading.stardoku.solutions import read_position, read_solution

_FORMATS = sbn.FORMAT, puzzlink.FORMAT, saved.JANKO, saved.PZPRV3, task.FORMAT, *grids.FORMATS
NOTATION = Notation(_FORMATS, read_solution, read_position)
