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
from starcage_reading import writing
from starcage_reading.files import replacing


def command(
    inputs: Inputs,
    reading: Reading,
    to: Annotated[str, Option(metavar="FORMAT", help=", ".join(writing.written_formats()))],
    path: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
) -> Exit:
    """Write puzzles in another format."""
    writing.require_format(to)
    in_place = path is not None and InputFiles(*inputs).includes(path)
    puzzles = reading.find(inputs, Running())
    first = list(islice(puzzles, 2 if writing.takes_id_lines(to) else 0))
    job = partial(_convert, to, len(first) > 1, not reading.changes_puzzles(), in_place)
    run = partial(batch.run, job, chain(first, puzzles), Running(), to == "json")
    if path is None:
        return run()
    converted: set[bool | None] = set()
    with replacing(path) as file:
        status = run(keep=converted.add, say=lambda text: file.write(f"{text}\n".encode()))
        if status and (True not in converted or path.exists()):
            raise PuzzleError(f"{path} is left as it was, as not every puzzle could be converted.")
    return status


def _convert(to: str, named: bool, with_extras: bool, in_place: bool, item: WorkItem) -> Report:
    if in_place:
        named |= item.is_named and writing.takes_id_lines(to)
        if lost := _lost(to, named, with_extras, item):
            raise PuzzleError(f"the output is also an input, and {lost}: write somewhere else.")
    extras = item.extras if with_extras else {}
    extras = {"notes": item.notes, **extras} if item.notes else extras
    text = writing.write_entry(item.id, item.puzzle, extras, to, named=named)
    caveats = tuple(f"{item.id}: {caveat}" for caveat in writing.caveats(item.puzzle, to))
    return Report(text, complaints=caveats, product=True)


def _lost(to: str, named: bool, with_extras: bool, item: WorkItem) -> str | None:
    """What of the input would not be in the output."""
    if item.picture:
        return "the picture would be lost"
    if item.has_more:
        return "what it holds beside the puzzle would be lost"
    if item.is_named and not named and to != "json":
        return f"{to} would lose the id"
    keys = item.extras.keys() - {"kind"} if to != "json" or not with_extras else ()
    return f"the key {min(keys)!r} would be lost" if keys else None
