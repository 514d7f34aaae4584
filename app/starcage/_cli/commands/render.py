"""`starcage render`."""

import sys
from contextlib import nullcontext
from enum import Enum, auto
from functools import partial
from typing import Annotated

from typer import Option

from starcage import _rendering
from starcage._cli import batch
from starcage._cli.batch import Report, Task
from starcage._cli.options import Inputs, Reading, Running
from starcage._cli.output import Exit
from starcage._drawing.booklet import CAVEATS, Item
from starcage_models.core.errors import PuzzleError
from starcage_models.core.files import replacing
from starcage_solvers.diagnosis.diagnosing import diagnose
from starcage_solvers.engines.answers import solve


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
    items: list[Item] = []

    def keep(item: Item | None) -> None:
        if item:
            items.append(item)
            _rendering.check_count(len(items), format)

    status = batch.run(partial(_prepare, view), inputs, reading, running, False, keep=keep)
    if items:
        with nullcontext(sys.stdout.buffer) if path == "-" else replacing(path) as file:
            _rendering.write(items, file, format, title, paper)
    return status


def _prepare(view: View, task: Task) -> Report:
    name = "" if task.id == str(task.puzzle) else task.id  # A sentence is its own id.
    if view is View.PUZZLE:
        return Report("", product=Item(name, task.puzzle))
    if view is View.DIAGNOSIS:
        found = diagnose(task.puzzle, task.budget)
        return Report("", Exit.LIMIT if found.stopped else Exit.ANSWERED, (), Item(name, found))
    result = solve(task.puzzle, task.budget)
    status = Exit.LIMIT if result.stopped else Exit.ANSWERED
    caveat = CAVEATS.get(result.verdict, "")
    remarks = (f"{task.id}: {caveat}",) if caveat else ()
    if view is View.PUZZLE_AND_ANSWER:
        return Report("", status, remarks, Item(name, task.puzzle, result))
    if not result.solutions:
        return Report("", max(status, Exit.FAILED), remarks)
    return Report("", status, remarks, Item(name, result.solutions[0], caveat=caveat))
