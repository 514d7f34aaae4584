"""`starcage render`."""

import sys
from contextlib import nullcontext
from enum import Enum, auto
from functools import partial
from typing import Annotated

from typer import Option

from starcage import _rendering
from starcage._cli import batch
from starcage._cli.batch import Report, WorkItem
from starcage._cli.options import Inputs, Reading, Running
from starcage._cli.output import Exit
from starcage._drawing.booklet import CAVEATS, Panel
from starcage._web.publishing import Unplayable, stored_game
from starcage_models.core.errors import PuzzleError
from starcage_models.core.files import replacing
from starcage_solvers.diagnosis.diagnosing import diagnose
from starcage_solvers.engines.answers import solve


class View(Enum):
    PUZZLE = auto()
    PUZZLE_AND_ANSWER = auto()
    SOLUTION = auto()
    DIAGNOSIS = auto()
    GAME = auto()


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    path: Annotated[
        str,
        Option("--output", "-o", metavar="FILE", help="A .svg, .png, .pdf or .html; - prints SVG."),
    ],
    solution: Annotated[bool, Option("--solution", help="Draw the solution.")] = False,
    diagnosis: Annotated[bool, Option("--diagnosis", help="Draw the setter's report.")] = False,
    title: Annotated[str, Option(metavar="TEXT", help="The heading.")] = "",
    paper: Annotated[str, Option(metavar="NAME", help="For a PDF: a4 or letter.")] = "a4",
    answers: Annotated[bool, Option(help="End a PDF with the answers.")] = True,
) -> Exit:
    """Draw a puzzle as SVG or PNG, or any number as a PDF booklet or as a page to play."""
    if solution and diagnosis:
        raise PuzzleError("give --solution or --diagnosis, not both.")
    format = "svg" if path == "-" else _rendering.checked_format(path, paper)
    plain = View.PUZZLE_AND_ANSWER if answers and format == "pdf" else View.PUZZLE
    view = View.SOLUTION if solution else View.DIAGNOSIS if diagnosis else plain
    if format == "html":
        if view is not View.PUZZLE:
            raise PuzzleError(_rendering.ONLY_PUZZLES)
        view = View.GAME
    panels: list[Panel] = []

    def keep(panel: Panel | None) -> None:
        if panel:
            panels.append(panel)
            _rendering.check_count(len(panels), format)

    status = batch.run(partial(_prepare, view), reading.find(inputs), running, False, keep=keep)
    if panels:
        with nullcontext(sys.stdout.buffer) if path == "-" else replacing(path) as file:
            _rendering.write(panels, file, format, title, paper)
    return status


def _prepare(view: View, item: WorkItem) -> Report:
    name = "" if item.id == str(item.puzzle) else item.id  # A sentence is its own id.
    if view is View.PUZZLE:
        return Report("", product=Panel(name, item.puzzle))
    if view is View.GAME:
        return _game(name, item)
    if view is View.DIAGNOSIS:
        found = diagnose(item.puzzle, item.budget)
        return Report("", Exit.LIMIT if found.stopped else Exit.ANSWERED, (), Panel(name, found))
    result = solve(item.puzzle, item.budget)
    status = Exit.LIMIT if result.stopped else Exit.ANSWERED
    caveat = CAVEATS.get(result.verdict, "")
    remarks = (f"{item.id}: {caveat}",) if caveat else ()
    if view is View.PUZZLE_AND_ANSWER:
        return Report("", status, remarks, Panel(name, item.puzzle, result))
    if not result.solutions:
        return Report("", max(status, Exit.FAILED), remarks)
    return Report("", status, remarks, Panel(name, result.solutions[0], caveat=caveat))


def _game(name: str, item: WorkItem) -> Report:
    try:
        panel = Panel(name, item.puzzle, game=stored_game(item.puzzle, item.budget))
    except Unplayable as why:
        return Report("", Exit.FAILED, (f"{item.id}: {why}",))
    if panel.game["has_all_hints"]:
        return Report("", product=panel)
    return Report("", Exit.LIMIT, (f"{item.id}: the time limit cut its hints short.",), panel)
