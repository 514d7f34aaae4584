"""`starcage convert`."""

from functools import partial
from itertools import chain, islice
from typing import Annotated

from starcage._cli import batch
from starcage._cli.batch import Report, WorkItem
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Inputs, OutputFile, Reading, Running, TimeLimit
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError
from starcage_reading import Entry, writing
from starcage_reading.files import replacing
from starcage_reading.lines import ID_MARK


def command(
    inputs: Inputs,
    reading: Reading,
    to: Annotated[str, Option(metavar="FORMAT", help=", ".join(writing.written_formats()))],
    path: OutputFile = None,
    time_limit: TimeLimit = None,
) -> Exit:
    """Write puzzles in another format."""
    writing.require_format(to)
    in_place = path is not None and InputFiles(*inputs).includes(path)
    running = Running(time_limit)
    puzzles = reading.find(inputs, running)
    first = list(islice(puzzles, 2 if writing.takes_id_lines(to) else 0))
    named = len(first) > 1
    job = partial(_convert, to, named, not reading.changes_puzzles(), in_place)
    run = partial(batch.run, job, chain(first, puzzles), running, to == "json")

    def with_doubtful(report: Report) -> Report:
        """The text of a doubtful picture comes out too, to be mended."""
        if to != "text" or not report.as_read:
            return report
        id, text = report.as_read
        text = f"{ID_MARK} {printable(id)}\n{text}\n" if named else text
        return report._replace(text=text, product=True, as_read=report.as_read if path else None)

    if path is None:
        return run(with_doubtful)
    with replacing(path) as file:
        converted = False

        def write(report: Report) -> Report:
            nonlocal converted
            report = with_doubtful(report)
            converted |= bool(report.product)
            if report.text:
                file.write(f"{report.text}\n".encode())
            return report._replace(text="")

        status = run(write)
        if status and (not converted or path.exists()):
            raise PuzzleError(say("commands.convert_left_alone", path=path))
    return status


def _convert(to: str, named: bool, with_extras: bool, in_place: bool, item: WorkItem) -> Report:
    if in_place:
        named |= item.entry.is_named and writing.takes_id_lines(to)
        if loss := _loss(to, named, with_extras, item.entry):
            raise PuzzleError(say("commands.convert_in_place", loss=loss))
    extras = item.entry.record if with_extras else {}
    extras = {"notes": item.notes, **extras} if item.notes else extras
    text = writing.write_entry(item.id, item.puzzle, extras, to, named=named)
    caveats = tuple(f"{item.id}: {caveat}" for caveat in writing.caveats(item.puzzle, to))
    return Report(text, complaints=caveats, product=True)


def _loss(to: str, named: bool, with_extras: bool, entry: Entry) -> str | None:
    """What of the input would not be in the output."""
    if entry.picture:
        return say("commands.loses_picture")
    if entry.has_more:
        return say("commands.loses_the_rest")
    if entry.is_named and not named and to != "json":
        return say("commands.loses_id", format=to)
    keys = entry.record.keys() - {"kind"} if to != "json" or not with_extras else ()
    return say("commands.loses_key", key=min(keys)) if keys else None
