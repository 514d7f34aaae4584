"""A puzzle as it was seen in a picture. This module needs no extra."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from starcage_models.core.board import Board
from starcage_models.core.grid import Cell, cell_name

Side = tuple[Cell, Cell]
"""Between two neighbours, in reading order."""

NAMED = 8
"""The most places that a note lists."""


@dataclass(frozen=True)
class PictureReading:
    puzzle: Board
    position: Mapping[Cell, int]
    """What the player has filled in."""
    notes: tuple[str, ...] = ()
    doubtful_walls: tuple[Side, ...] = ()
    doubtful_clues: tuple[Cell, ...] = ()
    """The first cell of each cage."""


def side_name(side: Side) -> str:
    return f"the side between {cell_name(side[0])} and {cell_name(side[1])}"


def listed(places: Iterable[str]) -> str:
    names = list(places)
    return ", ".join(names[:NAMED]) + f" and {len(names) - NAMED} more" * (len(names) > NAMED)


def doubt_note(places: Iterable[str], has_solution: bool) -> list[str]:
    names = listed(places)
    if has_solution:
        return [
            f"the picture is unclear, so the answer may be another puzzle's: check {names}."
        ] * (bool(names))
    check = f"check first {names}" if names else "no place in it was doubtful"
    return [f"this is the likeliest reading of a picture, and none has a solution: {check}."]


def wall_corrections(layout: tuple[int, ...], size: int, sides: Iterable[Side]) -> list[str]:
    """Notes on the sides that were changed to come to this layout."""
    return [
        f"{side_name(side)} is taken as {'open' if len(groups) == 1 else 'a wall'}, "
        "as the picture's likeliest reading has no solution."
        for side in sides
        for groups in [{layout[row * size + column] for row, column in side}]
    ]
