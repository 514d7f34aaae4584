"""Whose the marks on a board are: the setter's givens, or a player's."""

from starcage_reading.pictures.reading import DoubtfulPicture


class UnclearMarks(DoubtfulPicture):
    """The marks change the verdict, and the picture doesn't show whose they are.

    Its reading has the puzzle without them, and the marks as its position.
    """
