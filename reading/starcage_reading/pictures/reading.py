"""A puzzle as it was seen in a picture. This module needs no extra."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from starcage_common.messages import Series, say
from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_reading.options import Options

Side = tuple[Cell, Cell]
"""Between two neighbours, in reading order."""

NAMED = 8
"""The most places that a note lists."""


class VariantError(PuzzleError):
    """A board that shows other rules than the plain ones."""


@dataclass(frozen=True)
class PictureReading:
    puzzle: Board
    position: Mapping[Cell, int]
    """What the player has filled in."""
    notes: tuple[str, ...] = ()
    doubtful_walls: tuple[Side, ...] = ()
    doubtful_clues: tuple[Cell, ...] = ()
    """The first cell of each cage."""


class DoubtfulPicture(PuzzleError):
    """A board that gets no verdict. Its likeliest reading is for the user to mend."""

    def __init__(self, message: str, reading: PictureReading) -> None:
        super().__init__(message)
        self.reading = reading
        """A cage whose clue is illegible has none."""


def ignores_variants(options: Options) -> bool:
    """Whether the user has said that the board is plain, whatever it seems."""
    return "variant" in options.ignore


def variant_refusal(code: str, /, **values: object) -> PuzzleError:
    """`code` is that of the cause."""
    return VariantError(say("pictures.variant", cause=say(code, **values)))


def side_name(side: Side) -> str:
    return say("pictures.side", one=side[0], other=side[1])


def listed(places: Sequence[object]) -> str:
    named, more = Series(places[:NAMED], ", "), len(places) - NAMED
    return say("pictures.and_more", places=named, more=more) if more > 0 else str(named)


def wall_corrections(layout: tuple[int, ...], size: int, sides: Iterable[Side]) -> list[str]:
    """Notes on the sides that were changed to come to this layout."""
    notes = []
    for side in sides:
        one, other = (layout[row * size + column] for row, column in side)
        code = "pictures.taken_as_open" if one == other else "pictures.taken_as_wall"
        notes.append(say(code, side=side_name(side)))
    return notes
