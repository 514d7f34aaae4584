"""What a format is, and what a kind of puzzle provides to be read."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from starcage_common.messages import Message
from starcage_models.core.puzzle import Puzzle
from starcage_reading.excerpt import Excerpt
from starcage_reading.lines import Line

P = TypeVar("P", bound=Puzzle)


class Format(NamedTuple):
    name: str
    read: Callable[[Excerpt], Puzzle | None]
    """Gives None for blocks that are not its own. Else it uses them all, or raises the fault."""
    write: Callable[[Any], str] | None = None
    one_line: bool = False
    """Its reader is given the excerpts that are one line, and no others."""
    is_marked: Callable[[Line], object] | None = None
    """Whether the line is in this format by its look, as a link or an ID is, sound or not."""
    length: Callable[[Sequence[Line], int], int] | None = None
    """For a format that names itself: how many lines it takes from this one on, or 0."""
    caveat: Callable[[Any], str | None] | None = None
    """Why the program that this format is from would refuse the puzzle."""


class Notation(NamedTuple, Generic[P]):
    """The forms in which one kind of puzzle and its solutions are written."""

    formats: Sequence[Format]
    read_solution: Callable[[P, Sequence[Line]], Sequence[int]]
    read_position: Callable[[P, Sequence[Line]], Sequence[int | None]]
    """None stands for an open cell."""
    other_readings: Callable[[P], Iterable[tuple[Message, P]]] = lambda _: ()
    """What a text with no solution may have meant instead, each with its note."""
