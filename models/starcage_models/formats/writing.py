"""Writing a puzzle in a format of the user's choice."""

import json
from collections.abc import Mapping
from typing import Any

from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.text import printable
from starcage_models.formats.format import PuzzleTypes, formats, require_choice
from starcage_models.formats.splitting import ID_MARK


def written_formats(puzzle_types: PuzzleTypes) -> list[str]:
    names = [format.name for format in formats(puzzle_types) if format.write]
    return list(dict.fromkeys(["text", "json", *names]))


def require_format(name: str, puzzle_types: PuzzleTypes) -> None:
    require_choice("format to write", name, written_formats(puzzle_types))


def takes_id_lines(name: str, puzzle_types: PuzzleTypes) -> bool:
    """Whether the puzzles of a collection in this format need a line between them."""
    return any(format.name == name and not format.one_line for format in formats(puzzle_types))


def write(puzzle: Puzzle, format: str) -> str:
    """Text that reads back as an equal puzzle. A format that can't hold it refuses."""
    if format == "json":
        return json.dumps(_record(puzzle))
    own = (type(puzzle),)
    for candidate in formats(own, name=format):
        if candidate.write:
            return candidate.write(puzzle)
    others = ", ".join(written_formats(own))
    raise PuzzleError(f"{format} can't hold a puzzle of the kind {puzzle.kind}: use {others}.")


def write_entry(
    id: str, puzzle: Puzzle, extras: Mapping[str, Any], format: str, *, named: bool
) -> str:
    """As part of a collection. JSON keeps the id and the extras; `named` adds an id line."""
    if format == "json":
        record = {"id": id, **_record(puzzle)}
        return json.dumps(record | {key: extras[key] for key in extras if key not in record})
    text = write(puzzle, format)
    return f"{ID_MARK} {printable(id)}\n{text}\n" if named else text


def _record(puzzle: Puzzle) -> dict[str, str]:
    return {"kind": puzzle.kind, "puzzle": write(puzzle, "text")}


def caveats(puzzle: Puzzle, format: str) -> list[str]:
    """Notes on what other programs will make of the text."""
    found = (
        f.caveat(puzzle)
        for f in formats((type(puzzle),), name=format)
        if f.caveat and f.name == format
    )
    return [f"{caveat}, so only starcage will read this." for caveat in found if caveat]
