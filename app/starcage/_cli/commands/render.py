"""`starcage render`."""

import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from enum import Enum, auto
from functools import partial
from typing import Annotated

from typer import Option

from starcage import _rendering
from starcage._cli import batch, output
from starcage._cli.batch import Report
from starcage._cli.options import Inputs, Reading, Running
from starcage._cli.output import Exit
from starcage._cli.progress import Progress
from starcage._drawing.booklet import CAVEATS, Item
from starcage.models.errors import PuzzleError
from starcage.models.files import replacing
from starcage.models.reading import Entry
from starcage.solvers.answers import solve
from starcage.solvers.diagnosing import diagnose
from starcage.solvers.parallel import ordered_map

Prepared = tuple[Item | None, Report]


class View(Enum):
    PUZZLE = auto()
    PUZZLE_AND_ANSWER = auto()
    SOLUTION = auto()
    DIAGNOSIS = auto()


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    path: Annotated[
        str,
        Option("--output", "-o", metavar="FILE", help="A .svg, .png or .pdf; - prints SVG."),
    ],
    solution: Annotated[bool, Option("--solution", help="Draw the solution.")] = False,
    diagnosis: Annotated[bool, Option("--diagnosis", help="Draw the setter's report.")] = False,
    title: Annotated[str, Option(metavar="TEXT", help="The heading.")] = "",
    paper: Annotated[str, Option(metavar="NAME", help="For a PDF: a4 or letter.")] = "a4",
    answers: Annotated[bool, Option(help="End a PDF with the answers.")] = True,
) -> Exit:
    """Draw a puzzle as SVG or PNG, or any number of them as a PDF booklet."""
    if solution and diagnosis:
        raise PuzzleError("give --solution or --diagnosis, not both.")
    format = "svg" if path == "-" else _rendering.checked_format(path, paper)
    plain = View.PUZZLE_AND_ANSWER if answers and format == "pdf" else View.PUZZLE
    view = View.SOLUTION if solution else View.DIAGNOSIS if diagnosis else plain
    entries = list(batch.entries(inputs, reading))
    _rendering.check_count(sum(entry.puzzle is not None for entry in entries) or 1, format)
    items, status = _gather(partial(_prepare, view, running), entries, running)
    if items:
        with nullcontext(sys.stdout.buffer) if path == "-" else replacing(path) as file:
            _rendering.write(items, file, format, title, paper)
    return status


def _gather(
    prepare: Callable[[Entry], Prepared], entries: list[Entry], running: Running
) -> tuple[list[Item], Exit]:
    items, status = [], Exit.ANSWERED
    prepared = ordered_map(prepare, entries, jobs=running.jobs, scheduler=running.scheduler)
    with Progress(len(entries)) as progress, closing(prepared):
        for item, report in prepared:
            for complaint in report.complaints:
                with progress.paused(for_errors=True):
                    output.complain(complaint)
            items += [item] if item else []
            status = max(status, report.status)
            progress.done += 1
    return items, status


def _prepare(view: View, running: Running, entry: Entry) -> Prepared:
    def report(status: Exit, remark: str = "") -> Report:
        return Report("", status, entry.notes + (f"{entry.id}: {remark}",) * bool(remark))

    if entry.puzzle is None:
        return None, Report("", Exit.BAD_INPUT, (*entry.notes, str(entry.error)))
    name = "" if entry.id == str(entry.puzzle) else str(entry.id)  # A sentence is its own id.
    if view is View.PUZZLE:
        return Item(name, entry.puzzle), report(Exit.ANSWERED)
    try:
        if view is View.DIAGNOSIS:
            found = diagnose(entry.puzzle, running.budget())
            return Item(name, found), report(Exit.LIMIT if found.stopped else Exit.ANSWERED)
        result = solve(entry.puzzle, running.budget())
    except PuzzleError as error:
        return None, report(Exit.BAD_INPUT, str(error))
    status = Exit.LIMIT if result.stopped else Exit.ANSWERED
    caveat = CAVEATS.get(result.verdict, "")
    if view is View.PUZZLE_AND_ANSWER:
        return Item(name, entry.puzzle, result), report(status, caveat)
    if not result.solutions:
        return None, report(max(status, Exit.FAILED), caveat)
    return Item(name, result.solutions[0], caveat=caveat), report(status, caveat)
