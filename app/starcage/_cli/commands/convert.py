"""`starcage convert`."""

import json
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Option

from starcage._cli import batch, output
from starcage._cli.options import Inputs, Reading
from starcage._cli.output import Exit
from starcage_models.core.errors import PuzzleError
from starcage_models.core.files import replacing
from starcage_models.formats import Entry, writing
from starcage_solvers.kinds import puzzle_types


def command(
    inputs: Inputs,
    reading: Reading,
    to: Annotated[
        str, Option(metavar="FORMAT", help=", ".join(writing.written_formats(puzzle_types())))
    ],
    path: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
) -> Exit:
    """Write puzzles in another format."""
    writing.require_format(to, puzzle_types())
    entries = batch.entries(inputs, reading)
    if reading.stars or reading.property or reading.leading_zeros:
        # A recorded count or solution would be that of another puzzle.
        entries = (Entry(e.id, e.puzzle, e.error, e.notes) for e in entries)
    if path is None:
        _, failed = _convert(entries, to, output.say)
        return Exit.BAD_INPUT if failed else Exit.ANSWERED
    with replacing(path) as file:
        written, failed = _convert(entries, to, lambda text: file.write(f"{text}\n".encode()))
        if failed and (not written or path.exists()):
            raise PuzzleError(f"{path} is left as it was, as not every puzzle could be converted.")
    return Exit.BAD_INPUT if failed else Exit.ANSWERED


def _convert(entries: Iterator[Entry], to: str, put: Callable[[str], object]) -> tuple[int, int]:
    """Returns how many puzzles were written, and how many failed."""
    written = failed = 0
    first = list(islice(entries, 2 if writing.takes_id_lines(to, puzzle_types()) else 0))
    for entry in chain(first, entries):
        for note in entry.notes:
            output.complain(note)
        try:
            text = writing.write_entry(entry, to, named=len(first) > 1)
        except PuzzleError as error:
            failed += 1
            output.complain(str(error))
            if to == "json":
                put(json.dumps({"id": entry.id, "error": str(error)}))
        else:
            written += 1
            put(text)
    return written, failed
