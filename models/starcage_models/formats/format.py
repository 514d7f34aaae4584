"""What a format is, and what its reader is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.formats.lines import Line
from starcage_models.words.puzzle import Property

if TYPE_CHECKING:
    from starcage_models.formats.data import Context, Group
    from starcage_models.pictures.sighting import Sighting

P = TypeVar("P", bound=Puzzle, contravariant=True)
PuzzleTypes = tuple[type[Puzzle], ...]


class Options(NamedTuple):
    """What the user has said about the input. Each overrules what would be detected."""

    puzzle_types: PuzzleTypes
    """The kinds that there are."""
    count_up_to_two: Callable[[Puzzle, float], int | None]
    """A solver, for what only the puzzle can decide. None if so many seconds don't settle it."""
    read_picture: Callable[[bytes, "Options"], Iterator["Sighting | PuzzleError"]]
    """Gives each board in a picture or a PDF. That too takes a solver."""
    kind: str | None = None
    format: str | None = None
    stars: int | None = None
    property: str | None = None
    """What the words without a mark of their own must be."""
    leading_zeros: bool = False
    around: tuple[str, ...] = ()
    """Like a title: what the record that holds the text says of it."""

    def check(self) -> None:
        require_choice("kind", self.kind, [known.kind for known in self.puzzle_types])
        require_choice("property", self.property, list(Property))
        if self.format is not None:
            names = [format.name for format in formats(self.puzzle_types, self.kind)]
            require_choice(
                f"format{f' for {self.kind}' * bool(self.kind)}", self.format, [*names, "json"]
            )
        if self.stars is not None and not 1 <= self.stars <= limits.STARS:
            raise PuzzleError(f"the star count must be positive, and at most {limits.STARS}.")

    def formats(self) -> tuple["Format", ...]:
        return formats(self.puzzle_types, self.kind, self.format)


@dataclass
class PuzzleText:
    """What a reader is given, and where it leaves what it has to say."""

    lines: Sequence[Line]
    options: Options
    title: Sequence[Line] = ()
    notes: list[str] = field(default_factory=list)
    """What it assumed, skipped or corrected."""
    settle: Callable[[], Puzzle] | None = None
    """Gives the puzzle, where that takes a search. It pickles, so that a worker can run it."""


class Found(NamedTuple):
    puzzle: Puzzle
    text: PuzzleText


class Unrecognised(PuzzleError):
    """A reader gave up before it was sure that the text is in its format."""


@dataclass(frozen=True)
class Format:
    name: str
    recognises: Callable[[Sequence[Line]], object]
    """Whether the lines may be meant to be in this format, even if they have a fault."""
    read: Callable[[PuzzleText], Puzzle]
    write: Callable[[Any], str] | None = None
    one_line: bool = False
    plain: bool = False
    """It has no mark to know it by, so every other format is tried first."""
    has_variants: bool = False
    """Whether it takes the lines of `variants.py`."""
    opens: Callable[[Line], object] | None = None
    """For a format with words of its own: whether it starts here, and takes the lines below."""
    caveat: Callable[[Any], str | None] | None = None
    """Why the program that this format is from would refuse the puzzle."""
    from_data: Callable[["Group", "Context", PuzzleText], Puzzle | None] | None = None
    """The puzzle that is this part of a document, if it has the shape of one."""


class Notation(Protocol[P]):
    """A kind's `formats` package."""

    @property
    def FORMATS(self) -> Sequence[Format]: ...  # noqa: N802

    def read_solution(self, puzzle: P, lines: Sequence[Line], /) -> Sequence[int]: ...

    def read_position(self, puzzle: P, lines: Sequence[Line], /) -> Sequence[int | None]:
        """None stands for an open cell."""


@cache
def formats(
    puzzle_types: PuzzleTypes, kind: str | None = None, name: str | None = None
) -> tuple[Format, ...]:
    """The formats of one kind and name, or of any, in the order in which they are tried."""
    every = [f for t in puzzle_types if kind in (None, t.kind) for f in t._notation().FORMATS]
    chosen = (format for format in every if name in (None, "json", format.name))
    return tuple(sorted(chosen, key=lambda format: format.plain))


def require_choice(what: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise PuzzleError(f"{value!r} is not a {what}: use {', '.join(dict.fromkeys(choices))}.")
