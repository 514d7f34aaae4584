"""The forms in which a Stardoku is written."""

from starcage.models.stardoku.formats import grids, puzzlink, sbn

FORMATS = (
    sbn.FORMAT,
    puzzlink.FORMAT,
    grids.TASK,
    grids.SHORT_TASK,
    grids.QUEENS,
    grids.JANKO,
    grids.TEXT,
)
