"""`starcage explain`."""

from collections.abc import Iterator

from starcage._cli import batch
from starcage._cli.batch import Report, WorkItem
from starcage._cli.options import Inputs, Json, Reading, Running
from starcage._cli.output import Exit
from starcage._cli.prose import told
from starcage._drawing import terminal
from starcage_common.messages import language
from starcage_solvers.hints.explaining import Explanation, Outcome, explain


def command(inputs: Inputs, reading: Reading, running: Running, as_json: Json = False) -> Exit:
    """Solve by human steps, and give a grade: the highest rung of the ladder that is needed."""
    return batch.run(_explain, reading.find(inputs, running), running, as_json)


def _explain(item: WorkItem) -> Report:
    found = explain(item.puzzle, item.budget, language.get())
    item.note_if_impossible(found.outcome is Outcome.IMPOSSIBLE)
    text = item.record(found.to_json()) if item.as_json else item.page(*_paragraphs(found, item))
    return Report(text, Exit.LIMIT if found.outcome is Outcome.STOPPED else Exit.ANSWERED)


def _paragraphs(found: Explanation, item: WorkItem) -> Iterator[str]:
    yield terminal.draw(item.puzzle, item.screen)
    width = len(str(len(found.steps)))
    for number, step in enumerate(found.steps, 1):
        yield told(step, item.screen, f"{number:{width}}. [{step.rung}] ")
    if placed := {mark[:2]: mark[2] for step in found.steps for mark in step.place}:
        yield terminal.figure(item.puzzle, item.screen, placed)
    yield found.text
