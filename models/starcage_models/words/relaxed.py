"""A sentence with only some of its words."""

from collections.abc import Sequence

from starcage_models.core.puzzle import Unit
from starcage_models.words.puzzle import Words


def relax(puzzle: Words, units: Sequence[Unit]) -> Words:
    """This is a puzzle itself, so any engine can take it, however long its words are."""
    rows = sorted(unit.cells[0][0] for unit in units)
    words, properties = (puzzle.words[row] for row in rows), (puzzle.properties[r] for r in rows)
    return Words(words, properties, puzzle.leading_zeros)
