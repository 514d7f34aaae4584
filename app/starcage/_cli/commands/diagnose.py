"""`starcage diagnose`."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from threading import Timer
from typing import Annotated

from starcage._arguments import word_list
from starcage._cli import batch, output
from starcage._cli.batch import Report, WorkItem
from starcage._cli.options import Inputs, Json, Reading, Running, WordFile
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage._drawing import findings, terminal
from starcage._drawing.terminal import MARK, Screen
from starcage_common.messages import language, say
from starcage_common.text import printable
from starcage_models.core.board import Board
from starcage_reading.sources import file_lines
from starcage_solvers.diagnosis.diagnosing import Diagnosis, diagnose
from starcage_solvers.diagnosis.repairing import Change, RepairOptions
from starcage_solvers.engines.result import Verdict

PATIENCE = 0.3
"""Seconds that a repair waits for the rest of the report."""


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    repair: Annotated[bool, Option(help="Look for a small change that makes it unique.")] = True,
    grade: Annotated[bool, Option(help="Grade a puzzle that is unique.")] = True,
    droppable: Annotated[
        bool, Option(help="List the clues that a unique puzzle can spare.")
    ] = True,
    heat: Annotated[bool, Option(help="Map how the solutions of a board are spread.")] = True,
    keep: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Regions, cages, words or rules that a repair must keep."),
    ] = None,
    words: WordFile = None,
    as_json: Json = False,
) -> Exit:
    """The setter's report: the cells left open or a conflict, a repair, and the grade."""
    options = RepairOptions(keep or (), word_list(words and file_lines(words)), language.get())
    wanted = {"repair": repair, "grade": grade, "droppable": droppable, "heat": heat}
    job = partial(_diagnose, wanted, options)
    return batch.run(job, reading.find(inputs, running), running, as_json)


def _diagnose(wanted: dict[str, bool], options: RepairOptions, item: WorkItem) -> Report:
    with ExitStack() as waiting:

        def announce(changes: tuple[Change, ...]) -> None:
            told = " ".join(change.message for change in changes)
            news = say("commands.early_repair", id=item.id, changes=told)
            (timer := Timer(PATIENCE, output.complain, [news])).start()
            waiting.callback(timer.cancel)

        on_repair = None if item.as_json else announce
        found = diagnose(item.puzzle, item.budget, **wanted, options=options, on_repair=on_repair)
    item.note_if_impossible(found.verdict is Verdict.NONE)
    if item.as_json:
        text = item.record(found.to_json())
    else:
        text = item.page(*_paragraphs(found, item.screen, wanted["repair"]))
    return Report(text, Exit.LIMIT if found.stopped else Exit.ANSWERED)


def _paragraphs(found: Diagnosis, screen: Screen, repair: bool) -> Iterator[str]:
    yield terminal.draw(found.puzzle, screen, findings.filled(found), findings.marked(found))
    if found.heat and isinstance(found.puzzle, Board):
        yield terminal.heat_map(found.puzzle, screen, findings.filled(found), findings.heat(found))
    yield from map(printable, findings.sentences(found, MARK, repair))
    if found.repair:
        yield f"\n{found.repair}"
