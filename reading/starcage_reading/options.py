"""What the user has said about the input."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from starcage_solvers.engines.budget import Budget


class Options(NamedTuple):
    """Each overrules what the input says, or what would be detected."""

    kind: str | None = None
    format: str | None = None
    stars: int | Literal["auto"] | None = None
    property: str | None = None
    """What the words without a mark of their own must be."""
    leading_zeros: bool = False
    ignore: frozenset[str] = frozenset()
    """Keys, and words of titles, to go on without: in small letters, without joints."""
    marks: Literal["given", "player"] | None = None
    """Whether the digits or stars in a picture are part of the puzzle."""
    is_played: bool = False
    """Whether a player is known to be at work, so that a wrong mark is no misprint."""
    uses_marks: bool = False
    """Whether the work starts from the marks, so that there is no need to ask whose they are."""
    budget: Callable[[], Budget] = Budget
    """Starts the time for reading a board in a picture, or for choosing a star count."""

    def has_format(self) -> bool:
        """Whether the puzzle's own is named. JSON only wraps a puzzle in another format."""
        return self.format not in (None, "json")
