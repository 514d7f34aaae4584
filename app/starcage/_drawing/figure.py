"""What goes on a puzzle's figure, and round it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from starcage._drawing.shapes import INK, MUTED, Drawing, Text, stacked, text_width
from starcage_common.text import printable
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit

NOTE_SIZE = 8
SHRINK = 0.7
"""How far a long heading may shrink."""


@dataclass(frozen=True)
class Overlay:
    """What is drawn on a puzzle."""

    filled: Mapping[Cell, int] = field(default_factory=dict)
    shaded: Collection[Cell] = ()
    flagged: Collection[Unit] = ()
    """Rows and columns whose numbers stand out."""
    named: bool = False
    """Whether to number the lines and label the regions, so that a text can refer to them."""
    brief: bool = False
    """Whether to leave out what only a solver needs, as answers in small print do."""
    heat: Mapping[Cell, float] = field(default_factory=dict)
    """Shares, to be shown as percentages on a ground that darkens with them."""


def standalone(strips: Sequence[Drawing], width: float, name: str, detail: str = "") -> Drawing:
    """The strips below a heading, as a picture of their own."""
    lines = heading(name, detail, width)
    return stacked([*lines, *strips], margin=12)


def heading(name: str, detail: str, width: float, size: float = 11) -> list[Drawing]:
    """A line for each, so that the figures below the headings line up."""
    lines = [_one_line(name, width, size, INK, bold=True)]
    if detail:
        lines.append(_one_line(detail, width, 0.8 * size, MUTED))
    return [*lines, Drawing(width, 0.4 * size)]


def _one_line(text: str, width: float, size: float, colour: str, bold: bool = False) -> Drawing:
    """A long text shrinks a little, and then loses its end."""
    text = printable(text[:400])
    fitted = max(SHRINK * size, min(size, width / (text_width(text, 1, bold) + 0.01)))
    while text_width(text, fitted, bold) > width:
        text = text[:-2] + "…"
    return Drawing(width, 1.4 * size, [Text(0, size, text, fitted, "start", colour, bold)])
