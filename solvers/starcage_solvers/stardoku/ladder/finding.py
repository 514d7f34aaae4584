"""What a rule finds on a sheet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from starcage_common.messages import Message
from starcage_solvers.stardoku.ladder.bits import Cells

News = tuple[Cells, Cells] | None
"""New stars and new crosses, or None for a contradiction."""


class NewStars(int):
    """A number of stars that are still to come in some cells. Each star put there lowers it."""

    cells: Cells

    @classmethod
    def of(cls, count: int, cells: Cells) -> Self:
        stars = cls(count)
        stars.cells = cells
        return stars


class Finding(NamedTuple):
    """A deduction in bits. If it neither places nor removes, it is a contradiction."""

    technique: str
    rung: int
    reason: Message
    about: Cells
    place: Cells = 0
    remove: Cells = 0
    sequel: Message | None = None
    """A second sentence for the reason."""
    summary: Message | None = None
    """The conclusion without a list of cells. Such a finding is not cut down in a chain."""
    nudge: Message | None = None
    """Unless it is to look at the reason's subject."""
    is_explicit: bool = True
    """Whether the reason itself says what follows."""
    areas: Sequence[int] = ()
    """If it is told as a supposition: the numbers of the areas that lead to the contradiction."""

    @property
    def impossible(self) -> bool:
        return not (self.place or self.remove)


def together(findings: Iterable[Finding]) -> News:
    place = remove = 0
    for finding in findings:
        if finding.impossible:
            return None
        place, remove = place | finding.place, remove | finding.remove
    return place, remove & ~place
