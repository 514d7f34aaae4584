"""What the input is cut into."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError
from starcage_models.formats.format import Found
from starcage_models.formats.lines import Line, quoted

NAMED_SKIPS = 8


@dataclass(slots=True)
class Piece:
    """One puzzle, or one fault."""

    number: int | None
    """Of its first line. None for a fault in the input as a whole."""
    outcome: Found | PuzzleError | Line
    """A line is a JSON record, which is read only later, and perhaps by a worker."""
    id: str | None = None
    notes: list[str] = field(default_factory=list)
    record: Mapping[str, Any] = field(default_factory=dict)
    place: int | None = None
    """Which one it is, of several in one document."""

    @property
    def board_size(self) -> int:
        """0 for anything but a board."""
        found = self.outcome
        return (
            found.puzzle.size if isinstance(found, Found) and isinstance(found.puzzle, Board) else 0
        )


def skipped(lines: Sequence[Line], why: str) -> list[str]:
    """A note for each line that is no comment."""
    lines = [line for line in lines if line.text[0] != "#"]
    notes = [f"line {line.number}, {quoted(line.text)}, {why}." for line in lines[:NAMED_SKIPS]]
    if rest := lines[NAMED_SKIPS:]:
        notes.append(f"{len(rest):,} more, up to line {rest[-1].number}, were skipped too.")
    return notes
