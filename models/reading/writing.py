"""Writing a puzzle in a format of the user's choice."""

import json
from collections.abc import Mapping
from typing import Any

from starcage.models.errors import PuzzleError
from starcage.models.puzzle import Puzzle
from starcage.models.reading.format import formats, require_choice


def written_formats(kind: str | None = None) -> list[str]:
    names = [format.name for format in formats(kind) if format.write]
    return list(dict.fromkeys(["text", "json", *names]))


def write(puzzle: Puzzle, format: str) -> str:
    """Text that reads back as an equal puzzle. A format that can't hold the puzzle refuses it."""
    require_choice("format to write", format, written_formats())
    if format == "json":
        return write_record(puzzle, {})
    for candidate in formats(puzzle.kind, format):
        if candidate.write:
            return candidate.write(puzzle)
    others = ", ".join(written_formats(puzzle.kind))
    raise PuzzleError(f"{format} can't hold a puzzle of the kind {puzzle.kind}: use {others}.")


def write_record(puzzle: Puzzle, keys: Mapping[str, Any]) -> str:
    """A line of JSON Lines."""
    return json.dumps({**keys, "kind": puzzle.kind, "puzzle": str(puzzle)})
