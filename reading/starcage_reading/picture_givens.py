"""Which marks in a picture are givens. The picture may show it, or else the user must say."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from starcage_common.messages import LANGUAGES, say, section
from starcage_models.core.board import Board
from starcage_reading.options import Options
from starcage_reading.pictures.inks import Ink, Mark, has_notes, marks_on, odd_ones
from starcage_reading.pictures.marks import UnclearMarks
from starcage_reading.pictures.reading import DoubtfulPicture, PictureReading, listed
from starcage_reading.pictures.view import BoardView
from starcage_solvers.engines import answers
from starcage_solvers.engines.result import Verdict

SECONDS = 10.0
"""To find a verdict. After that it is quicker to ask."""
BOLD = 0.15
"""The least `weight` of a bold digit."""
UNEVEN = 0.025
"""Type strays less than this from its usual place and height, in cells."""


def with_givens(
    view: BoardView,
    reading: PictureReading,
    options: Options,
    reconsider: Callable[[PictureReading], PictureReading],
) -> PictureReading:
    """Its position is what remains. Raises `UnclearMarks`, or `DoubtfulPicture` for a given.

    `reconsider` chooses again what was chosen without the givens.
    """
    givens, unclear = _sorted_marks(view, reading, options)
    if givens:
        plain = {x.cell: reading.position[x.cell] for x in _plain(givens)}
        rest = {cell: value for cell, value in reading.position.items() if cell not in plain}
        puzzle = reading.puzzle._with_entries(plain)
        assert puzzle
        reading = reconsider(replace(reading, puzzle=puzzle, position=rest))
    if doubtful := [x.cell for x in givens if x.cell not in reading.puzzle.givens]:
        reading = replace(reading, doubtful_clues=(*reading.doubtful_clues, *doubtful))
        raise DoubtfulPicture(say("marks.doubtful", cells=listed(doubtful)), reading)
    if unclear and not options.uses_marks and _must_ask(view, reading, unclear, options):
        raise UnclearMarks(say("marks.unclear", cells=listed([x.cell for x in unclear])), reading)
    notes = [say("marks.givens", cells=len(givens))] if givens else []
    if reading.position:
        notes.append(say("pictures.players_marks", cells=len(reading.position)))
    return replace(reading, notes=(*reading.notes, *notes))


def _sorted_marks(
    view: BoardView, reading: PictureReading, options: Options
) -> tuple[list[Mark], list[Mark]]:
    """The givens, and the marks that may be givens. The rest are a player's, or an answer."""
    if options.marks == "player" or not (marks := marks_on(view, reading)):
        return [], []
    if options.marks == "given":
        # Beside printed marks, those in another colour are still a player's.
        return [x for x in marks if x.ink is not Ink.OTHER_COLOUR] or marks, []
    printed = [x for x in marks if x.ink is Ink.PRINT]
    # A setter's report has numbered lines, and shows what all solutions share.
    if view.caption.has_heading and not any(view.surroundings.numbers()):
        ours = [x for x in marks if x.ink is not Ink.OTHER_COLOUR and x.looks_like_ours]
        givens, unclear = _in_own_drawing(view, reading.puzzle, ours)
        others = [x for x in printed if x not in ours]
        return givens, unclear + others
    if sum(x.is_cross for x in printed) > 2 * view.size:  # No setter gives so many.
        return [], [x for x in printed if not x.is_cross]
    return [], printed


def _in_own_drawing(
    view: BoardView, puzzle: Board, marks: list[Mark]
) -> tuple[list[Mark], list[Mark]]:
    """All are givens, unless it shows a solution. There a given digit is bold, but no star is."""
    if puzzle.clues:
        bold = [x for x in marks if x.weight > BOLD]
        if len(marks) < len(puzzle.cells):
            return bold, [x for x in marks if x not in bold]
        least = 1.5 * min(x.weight for x in marks)  # Blur makes all digits heavier.
        return [x for x in bold if x.weight > least], [x for x in bold if x.weight <= least]
    stars = [x for x in marks if not x.is_cross]
    per_row = {sum(x.cell[0] == row for x in stars) for row in range(view.size)}
    if per_row != {getattr(puzzle, "stars", None)}:
        return marks, []
    return [x for x in marks if x.is_cross], [] if _is_one_of_several(view) else stars


def _is_one_of_several(view: BoardView) -> bool:
    """Whether it says so below the board."""
    below = re.sub(r"\W", "", "".join(view.surroundings.below))
    caveats = (section("book", language)["caveat_multiple"] for language in LANGUAGES)
    return any(re.sub(r"\W", "", caveat) in below for caveat in caveats)


def _plain(givens: list[Mark]) -> list[Mark]:
    """A light one among dark ones may be faded, or in pencil."""
    has_dark = any(x.ink is Ink.PRINT and not x.is_cross for x in givens)
    sure = [x for x in givens if x.is_sure and not (has_dark and x.ink is Ink.LIGHTER)]
    odd = odd_ones(sure)
    return [x for x in sure if x not in odd]


def _must_ask(
    view: BoardView, reading: PictureReading, unclear: list[Mark], options: Options
) -> bool:
    """Whether the verdict may be another if these are givens."""
    budget = options.budget()

    def verdict(puzzle: Board) -> Verdict:
        return answers.solve(puzzle, budget.within(SECONDS)).verdict

    without = verdict(reading.puzzle)
    if without is Verdict.NONE:
        return False
    if without is Verdict.UNIQUE and (options.is_played or _is_played(view, reading, unclear)):
        return False
    if without is not Verdict.UNIQUE and not all(x.is_sure for x in unclear):
        return True
    # On a board that needs no givens, what is not plain to read may be a shadow.
    sure = {x.cell: reading.position[x.cell] for x in unclear if x.is_sure}
    given = reading.puzzle._with_entries(sure)
    is_settled = without in (Verdict.UNIQUE, Verdict.MULTIPLE)
    return not (is_settled and given and verdict(given) is without)


def _is_played(view: BoardView, reading: PictureReading, marks: list[Mark]) -> bool:
    """Whether a player has been at work. A puzzle with one solution has no need of givens."""
    if not marks[0].is_digit and 0 in reading.position.values():
        return True
    legible = [x for x in marks if x.value is not None]
    places = np.array([(x.off_centre, *x.edges[1::2]) for x in legible]).reshape(-1, 3)
    is_by_hand = len(places) > 2 and np.abs(places - np.median(places, 0)).mean() > UNEVEN
    return bool(is_by_hand) or (marks[0].is_digit and has_notes(view))
