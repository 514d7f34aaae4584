"""Writing a puzzle in a format of the user's choice."""

import json
from collections.abc import Mapping
from typing import Any

from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_reading.lines import ID_MARK
from starcage_reading.notations import formats, require_choice


def written_formats(kind: str | None = None) -> list[str]:
    names = [format.name for format in formats(kind) if format.write]
    return list(dict.fromkeys(["text", "json", *names]))


def require_format(name: str) -> None:
    require_choice("reading.no_such_format_to_write", name, written_formats())


def takes_id_lines(name: str) -> bool:
    """Whether the puzzles of a collection in this format need a line between them."""
    return any(format.name == name and not format.one_line for format in formats())


def write(puzzle: Puzzle, format: str) -> str:
    """Text that reads back as an equal puzzle. A format that can't hold it refuses."""
    if format == "json":
        return json.dumps(_record(puzzle))
    for candidate in formats(puzzle.kind, format):
        if candidate.write and not puzzle._is_plain and format != "text":
            code = "reading.cannot_hold_rule" if puzzle._added else "reading.cannot_hold_variant"
            raise PuzzleError(say(code, format=format, title=puzzle.title))
        if candidate.write:
            return candidate.write(puzzle)
    others = ", ".join(written_formats(puzzle.kind))
    raise PuzzleError(
        say("reading.cannot_hold_kind", format=format, kind=puzzle.kind, others=others)
    )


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
        f.caveat(puzzle) for f in formats(puzzle.kind, format) if f.caveat and f.name == format
    )
    return [say("reading.only_for_starcage", caveat=caveat) for caveat in found if caveat]
