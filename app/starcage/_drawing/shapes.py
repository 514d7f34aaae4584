"""The few shapes that all pictures are made of. Lengths are in points, from the top left."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import cos, pi, sin
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from starcage_common.text import printable

Point = tuple[float, float]

# Each of these keeps its meaning when it is printed in grey.
INK = "#000000"
PAPER = "#ffffff"
FAINT = "#999999"
MUTED = "#555555"
SHADE = "#ffd479"
TINT = "#e2e8f0"
DEEP_SHADES = "#fbb848", "#d99420"
"""For a board with tints: on paper, and on a tint."""
DASHES = "#1c4587"


class Path(NamedTuple):
    """Lines of the given width, or else filled polygons."""

    pieces: Sequence[Sequence[Point]]
    colour: str = INK
    width: float = 0

    def moved(self, dx: float, dy: float) -> "Path":
        return self._replace(pieces=[[(x + dx, y + dy) for x, y in line] for line in self.pieces])

    def scaled(self, factor: float) -> "Path":
        pieces = [[(x * factor, y * factor) for x, y in line] for line in self.pieces]
        return Path(pieces, self.colour, self.width * factor)


class Text(NamedTuple):
    """One line, whose baseline is at `y`."""

    x: float
    y: float
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "start"
    colour: str = INK
    bold: bool = False

    def moved(self, dx: float, dy: float) -> "Text":
        return self._replace(x=self.x + dx, y=self.y + dy)

    def scaled(self, factor: float) -> "Text":
        return self._replace(x=self.x * factor, y=self.y * factor, size=self.size * factor)


Shape = Path | Text


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    shapes: Sequence[Shape] = ()

    def at(self, x: float, y: float) -> list[Shape]:
        return [shape.moved(x, y) for shape in self.shapes]

    def scaled(self, factor: float) -> "Drawing":
        shapes = [shape.scaled(factor) for shape in self.shapes]
        return Drawing(self.width * factor, self.height * factor, shapes)


def stacked(drawings: Sequence[Drawing], margin: float = 0) -> Drawing:
    """One below the other."""
    shapes, y = [], margin
    for drawing in drawings:
        shapes += drawing.at(margin, y)
        y += drawing.height
    return Drawing(max(d.width for d in drawings) + 2 * margin, y + margin, shapes)


def abreast(drawings: Sequence[Drawing], gap: float) -> Drawing:
    """One beside the other."""
    shapes, x = [], 0.0
    for drawing in drawings:
        shapes += drawing.at(x, 0)
        x += drawing.width + gap
    return Drawing(x - gap, max(drawing.height for drawing in drawings), shapes)


def shelves(drawings: Iterable[Drawing], width: float, gap: float) -> Iterator[Drawing]:
    """Rows of as many as fit the width."""
    row: list[Drawing] = []
    for drawing in drawings:
        if row and sum(other.width + gap for other in row) + drawing.width > width + 0.01:
            yield abreast(row, gap)
            row = []
        row.append(drawing)
    if row:
        yield abreast(row, gap)


def box(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]


def star(x: float, y: float, radius: float) -> list[Point]:
    reach = [radius, 0.42 * radius] * 5
    return [(x + r * sin(i * pi / 5), y - r * cos(i * pi / 5)) for i, r in enumerate(reach)]


def centred(x: float, y: float, text: str, size: float, colour: str = INK) -> Text:
    """Digits or capitals, with their middle on the point."""
    return Text(x, y + 0.36 * size, text, size, "middle", colour)


def text_width(text: str, size: float = 1, bold: bool = False) -> float:
    """An estimate on the wide side, since an SVG is shown in whatever font its reader has."""
    return size * (1.14 if bold else 1) * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in " .,:;'|!ijlftrI()-":
        return 0.37
    if character in "mwMW@%" or east_asian_width(character) in "WF":
        return 1.0
    if character.isascii() and character.isalnum():
        return 0.74 if character.isupper() else 0.64
    return 0.84


def paragraph(
    text: str, width: float, size: float, colour: str = INK, bold: bool = False
) -> list[Drawing]:
    """A drawing for each line, so that a page may break between them."""
    return [
        Drawing(width, 1.4 * size, [Text(0, size, line, size, "start", colour, bold)])
        for line in _wrapped(printable(text), width / size / (1.14 if bold else 1))
    ]


def _wrapped(text: str, ems: float) -> Iterator[str]:
    line = ""
    for character in text:
        if line and text_width(line + character) > ems:
            full, space, line = line.rpartition(" ")
            if not space:  # One long word is broken where it must be.
                full, line = line, ""
            yield full
        line += character
    yield line
