"""What the input is cut into: an excerpt for each puzzle, made of blocks."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import Any, TypeVar

from starcage_models.core.errors import PuzzleError
from starcage_reading.keys import Meaning, Setting
from starcage_reading.lines import Line
from starcage_reading.options import Options

T = TypeVar("T")


class Shape(Enum):
    __hash__ = object.__hash__  # Enum's own is slow.

    HEADER = auto()
    """A size or a count."""
    GRID = auto()
    CLUES = auto()
    CAGES = auto()
    """A list of cages or regions."""
    WHOLE = auto()
    """A puzzle on a line, or in a format that names itself."""
    RULE = auto()
    MARKS = auto()
    """A solution, or other marks for the board above."""
    PROSE = auto()
    COMMENT = auto()
    ID = auto()


BOARD = Shape.GRID, Shape.CLUES, Shape.CAGES
"""The shapes that a board of several lines is made of."""


class Block:
    """Lines of one shape."""

    def __init__(self, shape: Shape, lines: list[Line], is_rectangle: bool = False) -> None:
        self.shape, self.lines = shape, lines
        self.is_rectangle = is_rectangle
        """Whether it is a grid that is not square, and that a line below says is meant so."""

    @property
    def is_glued(self) -> bool:
        """Whether it stands right below the block above."""
        return not self.lines[0].set_off

    @property
    def rows(self) -> list[list[str]]:
        return [line.cells for line in self.lines]

    @property
    def width(self) -> int:
        """Of most of its lines."""
        if (first := len(self.lines[0].cells)) == len(self.lines[-1].cells):
            return first
        return Counter(map(len, self.rows)).most_common(1)[0][0]

    @property
    def is_square(self) -> bool:
        return self.shape is Shape.GRID and {len(x.cells) for x in self.lines} <= {len(self.lines)}

    @property
    def is_full(self) -> bool:
        """Whether it is a grid that lacks no row."""
        return self.is_rectangle or self.is_square


def has_shape(blocks: Iterable[Block], *shapes: Shape) -> bool:
    return any(block.shape in shapes for block in blocks)


class Excerpt:
    """All that the input says of one puzzle. It pickles, so that a worker can read it."""

    def __init__(
        self,
        number: int | None,
        options: Options,
        blocks: Iterable[Block] = (),
        settings: Iterable[Setting] = (),
        fault: PuzzleError | None = None,
        is_like_queens: bool = False,
    ) -> None:
        self.number = number
        """Of its first line. None for a fault in the input as a whole."""
        self.blocks = [*blocks]
        """Of the board itself."""
        self.settings = [*settings]
        """What stands beside the board."""
        self.options, self.fault = options, fault
        self.id: str | None = None
        self.notes: list[str] = []
        """What was assumed or skipped."""
        self.has_more = False
        """Whether it holds more than the puzzle, its id and its record: a title, say."""
        self.is_like_queens = is_like_queens
        """Whether it is in a form in which one star is usual at any size: an array, or colours."""
        # Of a puzzle in data:
        self.path: list[str | int] | None = None
        """The keys and places that lead to it."""
        self.text: str | None = None
        """In place of the blocks: a string that is still to be split."""
        self.is_board = False
        """Whether its key says so. A faulty one must not pass for a sentence."""
        self.record: Mapping[str, Any] = {}
        self.place: int | None = None
        """Which one it is, of several in one document."""

    def lines(self, *shapes: Shape) -> list[Line]:
        lines = []
        for block in self.blocks:
            if block.shape in shapes:
                lines += block.lines
        return lines

    def consists_of(self, *shapes: Shape) -> bool:
        """Whether it has one block of each of these shapes, and no other but for a header."""
        own = [block.shape for block in self.blocks if block.shape is not Shape.HEADER]
        return len(own) == len(shapes) and {*shapes} <= {*own}

    @property
    def line(self) -> Line:
        """The one that is the puzzle."""
        return self.blocks[-1].lines[0]

    def take(self, meaning: Meaning) -> list[Setting]:
        """The nearest settings of this meaning. They then count as used, as do the others."""
        if not self.has(meaning):
            return []
        found = [setting for setting in self.settings if setting.meaning is meaning]
        self.settings = [setting for setting in self.settings if setting.meaning is not meaning]
        nearest = min((setting.is_doubtful, setting.distance) for setting in found)
        found = [setting for setting in found if (setting.is_doubtful, setting.distance) == nearest]
        if found[0].is_doubtful and meaning is not Meaning.STARS:
            raise found[0].error("reading.doubtful_key")
        return found

    def take_all(self, meaning: Meaning) -> list[Setting]:
        """For settings that add up."""
        found = [setting for setting in self.settings if setting.meaning is meaning]
        if found:
            self.settings = [setting for setting in self.settings if setting.meaning is not meaning]
        for setting in (setting for setting in found if setting.is_doubtful):
            raise setting.error("reading.doubtful_key")
        return found

    def has(self, meaning: Meaning) -> bool:
        return bool(self.settings) and meaning in [setting.meaning for setting in self.settings]

    def value(self, meaning: Meaning, read: Callable[[Setting], T]) -> T | None:
        """What the nearest settings of this meaning agree on."""
        values = {read(setting): setting for setting in self.take(meaning)}
        if len(values) > 1:
            *_, last = values.values()
            raise last.error("reading.set_twice")
        return next(iter(values), None)


class Document(Line):
    """Data among the lines of a text, where it counts as one line."""

    def __init__(
        self,
        number: int,
        text: str,
        gap: int = 0,
        set_off: bool = False,
        excerpts: Iterable[Excerpt] = (),
        settings: Iterable[Setting] = (),
    ) -> None:
        Line.__init__(self, number, text, "", gap, set_off)
        self.excerpts = [*excerpts]
        self.settings = [*settings]
        """Of one that holds no board, and so speaks of a board beside it."""
