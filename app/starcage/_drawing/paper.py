"""Sizes of paper, and the margins of a page."""

import re
from typing import NamedTuple

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError

PAPERS = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612.0, 792.0)}
POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
SHORTEST_MM, LONGEST_MM = 100, 1200
BINDING = 7 * POINTS["mm"]
FOOT = 16
"""For the page number."""

_LENGTH = r"(\d{1,9}(?:[.,]\d{1,9})?)"
_SIZE = re.compile(rf"{_LENGTH} ?(mm|cm|in)? ?[x×] ?{_LENGTH} ?(mm|cm|in)")


class Paper(NamedTuple):
    width: float
    height: float
    is_bound: bool = False

    @property
    def margin(self) -> float:
        """At least a quarter of an inch, which a print shop may trim."""
        return max(18, (0.06 if self.is_bound else 0.08) * min(self.width, self.height))

    @property
    def type_width(self) -> float:
        return self.width - 2 * self.margin - BINDING * self.is_bound

    @property
    def type_height(self) -> float:
        return self.height - 2 * self.margin - FOOT

    def left(self, page: int) -> float:
        """Odd pages lie on the right, so they are bound on their left."""
        return self.margin + BINDING * self.is_bound * (page % 2)


def paper_size(name: str) -> tuple[float, float]:
    """The width and the height of `A4`, `6x9in` or `148x210mm`."""
    text = str(name).strip().lower()
    if text in PAPERS:
        return PAPERS[text]
    if not (size := _SIZE.fullmatch(text)):
        raise PuzzleError(say("book.no_paper", paper=name))
    sides = (size[1], size[2] or size[4]), (size[3], size[4])
    width, height = (float(length.replace(",", ".")) * POINTS[unit] for length, unit in sides)
    if not all(SHORTEST_MM <= round(x / POINTS["mm"]) <= LONGEST_MM for x in (width, height)):
        raise PuzzleError(say("book.odd_paper", paper=name, least=SHORTEST_MM, most=LONGEST_MM))
    return width, height
