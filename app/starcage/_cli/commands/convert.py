"""`starcage convert`."""

from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Option

from starcage._cli import batch
from starcage._cli.batch import Report, WorkItem
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Inputs, Reading, Running
from starcage._cli.output import Exit
from starcage_models.core.errors import PuzzleError
from starcage_models.core.files import replacing
from starcage_models.formats import writing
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
    if path:
        InputFiles(*inputs).refuse_as_output(path)
    puzzles = reading.find(inputs)
    first = list(islice(puzzles, 2 if writing.takes_id_lines(to, puzzle_types()) else 0))
    job = partial(_convert, to, len(first) > 1, not reading.changes_puzzles())
    run = partial(batch.run, job, chain(first, puzzles), Running(), to == "json")
    if path is None:
        return run()
    converted: set[bool | None] = set()
    with replacing(path) as file:
        status = run(keep=converted.add, say=lambda text: file.write(f"{text}\n".encode()))
        if status and (True not in converted or path.exists()):
            raise PuzzleError(f"{path} is left as it was, as not every puzzle could be converted.")
    return status


def _convert(to: str, named: bool, with_extras: bool, item: WorkItem) -> Report:
    extras = item.extras if with_extras else {}
    extras = {"notes": item.notes, **extras} if item.notes else extras
    text = writing.write_entry(item.id, item.puzzle, extras, to, named=named)
    caveats = tuple(f"{item.id}: {caveat}" for caveat in writing.caveats(item.puzzle, to))
    return Report(text, complaints=caveats, product=True)
