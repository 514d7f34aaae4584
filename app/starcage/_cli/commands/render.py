"""`starcage render`."""

import sys
from functools import partial
from itertools import count
from typing import Annotated

from starcage import _rendering
from starcage._cli import batch
from starcage._cli.batch import Report, WorkItem
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Inputs, Reading, Running
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage._drawing.panels import MOST_PER_PAGE, Caption, Chapters, Edition, Panel, caveat_of
from starcage._web.publishing import Unplayable
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.sources import file_lines
from starcage_solvers.diagnosis.diagnosing import diagnose
from starcage_solvers.engines.answers import solve
from starcage_solvers.engines.result import Result


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    path: Annotated[
        str,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .svg, .png, .pdf or .html; with {n} in it, a file each. - prints SVG.",
        ),
    ],
    solution: Annotated[bool, Option("--solution", help="Draw the solution.")] = False,
    diagnosis: Annotated[bool, Option("--diagnosis", help="Draw the setter's report.")] = False,
    title: Annotated[str, Option(metavar="TEXT", help="The heading.")] = "",
    paper: Annotated[
        str, Option(metavar="SIZE", help="For a PDF: a4, a5, letter, or as in 6x9in and 148x210mm.")
    ] = "a4",
    per_page: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            max=MOST_PER_PAGE,
            help="Puzzles on a page. By default, what fills it.",
        ),
    ] = None,
    answers: Annotated[bool, Option(help="End a PDF with the answers.")] = True,
    book: Annotated[bool, Option("--book", help="Add a cover, contents and chapters.")] = False,
    chapters: Annotated[
        Chapters | None, Option(help="What starts a chapter. In a book, by default the level.")
    ] = None,
    subtitle: Annotated[str, Option(metavar="TEXT", help="For the cover.")] = "",
    rules: Annotated[str | None, Option(metavar="FILE", help="Your own text of the rules.")] = None,
) -> Exit:
    """Draw a puzzle as SVG or PNG, or any number as a PDF booklet or as a page to play."""
    if solution and diagnosis:
        raise PuzzleError(say("commands.not_both", first="--solution", second="--diagnosis"))
    input_files = InputFiles(*inputs, rules)
    if path != "-" and _rendering.NUMBER not in path:
        input_files.refuse_as_output(path)
    own_rules = None if rules is None else "\n".join(file_lines(rules))
    edition = Edition(title, paper, own_rules, book, subtitle, per_page, chapters)
    format = _rendering.checked_format("-.svg" if path == "-" else path, edition)
    if format == "html" and (solution or diagnosis):
        raise PuzzleError(say("book.only_puzzles"))
    unsolved = partial(_puzzle, format, answers, edition)
    job = _solution if solution else _diagnosis if diagnosis else unsolved
    panels: dict[int, Panel] = {}
    numbers = count(1)

    def keep(report: Report) -> Report:
        number = next(numbers)
        if report.product:
            panels[number] = report.product
            _rendering.check_count(len(panels), path, format)
        return report

    status = batch.run(job, reading.find(inputs, running), running, False, keep)
    if panels and path == "-":
        _rendering.write([*panels.values()], sys.stdout.buffer, format, edition)
    elif panels:
        input_files.refuse_as_output(*_rendering.files_for(panels, path))
        _rendering.save(panels, path, format, edition)
    return status


def _puzzle(format: str, answers: bool, edition: Edition, item: WorkItem) -> Report:
    try:
        panel = _rendering.panel_of(
            item.puzzle, _caption(item), format, answers, edition, item.budget
        )
    except Unplayable as why:
        return Report("", Exit.FAILED, (f"{item.id}: {why}",))
    if panel.game and not panel.game["has_all_hints"]:
        return Report("", Exit.LIMIT, (say("book.hints_cut_short", id=item.id),), panel)
    if panel.is_grading_cut_short and not (panel.result and panel.result.stopped):
        return Report("", Exit.LIMIT, (say("book.no_time_for_level", id=item.id),), panel)
    return _with_caveat(item, panel.result, panel) if panel.result else Report("", product=panel)


def _solution(item: WorkItem) -> Report:
    result = solve(item.puzzle, item.budget)
    panels = (Panel(one, _caption(item), caveat=caveat_of(result)) for one in result.solutions)
    return _with_caveat(item, result, next(panels, None))


def _diagnosis(item: WorkItem) -> Report:
    found = diagnose(item.puzzle, item.budget)
    status = Exit.LIMIT if found.stopped else Exit.ANSWERED
    return Report("", status, product=Panel(found, _caption(item)))


def _with_caveat(item: WorkItem, result: Result, panel: Panel | None) -> Report:
    status = Exit.LIMIT if result.stopped else Exit.ANSWERED if panel else Exit.FAILED
    caveat = caveat_of(result)
    return Report("", status, (f"{item.id}: {caveat}",) if caveat else (), panel)


def _caption(item: WorkItem) -> Caption:
    is_named = item.entry.is_named and item.id != str(item.puzzle)  # A sentence is its own id.
    return Caption.of(item.id if is_named else "", item.entry.record)
