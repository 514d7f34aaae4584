"""`starcage explain`."""

from collections.abc import Iterator
from functools import partial

from starcage._cli import batch
from starcage._cli.batch import Report, Task
from starcage._cli.options import Inputs, Json, Reading, Running
from starcage._cli.output import Exit
from starcage._cli.prose import Language, wrapped
from starcage_models.drawing import terminal
from starcage_solvers.hints.explaining import Explanation, Outcome, explain


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    language: Language = "en",
    as_json: Json = False,
) -> Exit:
    """Solve by human steps, and give a grade: the highest rung of the ladder that is needed."""
    return batch.run(partial(_explain, language), inputs, reading, running, as_json)


def _explain(language: str, task: Task) -> Report:
    found = explain(task.puzzle, task.budget, language)
    text = task.record(found.to_json()) if task.as_json else task.page(*_paragraphs(found, task))
    return Report(text, Exit.LIMIT if found.outcome is Outcome.STOPPED else Exit.ANSWERED)


def _paragraphs(found: Explanation, task: Task) -> Iterator[str]:
    yield terminal.draw(task.puzzle, task.screen)
    width = len(str(len(found.steps)))
    for number, step in enumerate(found.steps, 1):
        yield wrapped(step.text, task.screen, f"{number:{width}}. [{step.rung}] ")
    if placed := {mark[:2]: mark[2] for step in found.steps for mark in step.place}:
        yield terminal.draw(task.puzzle, task.screen, placed)
    yield found.text
