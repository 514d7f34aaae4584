"""The forms in which a Stardoku is written."""

from starcage_models.stardoku.formats import grids, puzzlink, saved, sbn
from starcage_models.stardoku.formats.solutions import read_position, read_solution

__all__ = ["FORMATS", "read_position", "read_solution"]

FORMATS = (
    sbn.FORMAT,
    puzzlink.FORMAT,
    grids.TASK,
    grids.SHORT_TASK,
    grids.QUEENS,
    saved.JANKO,
    saved.PZPRV3,
    grids.JANKO,
    grids.TEXT,
)
