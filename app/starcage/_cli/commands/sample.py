"""`starcage sample`."""

from functools import partial
from random import Random
from typing import Annotated

from starcage._cli import batch
from starcage._cli.batch import Report, WorkItem
from starcage._cli.options import Counting, Inputs, Json, Reading, Seed
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage._drawing import terminal
from starcage_common.messages import say
from starcage_models.core.limits import SAMPLE_SIZE
from starcage_solvers.counting.sampling import Sample, sample


def command(
    inputs: Inputs,
    reading: Reading,
    running: Counting,
    number: Annotated[
        int, Option(min=1, max=SAMPLE_SIZE, metavar="N", help="Solutions for each puzzle.")
    ] = 1,
    seed: Seed = None,
    as_json: Json = False,
) -> Exit:
    """Draw solutions at random, each as likely as any other."""
    job = partial(_sample, number, seed)
    return batch.run(job, reading.find(inputs, running), running, as_json)


def _sample(number: int, seed: int | None, item: WorkItem) -> Report:
    drawn = sample(item.puzzle, number, Random(seed), item.budget)
    item.note_if_impossible(drawn.impossible)
    if item.as_json:
        solutions = [solution.to_json() for solution in drawn.solutions]
        text = item.record({"solutions": solutions, "uniform": drawn.uniform})
    else:
        drawings = (terminal.figure(item.puzzle, item.screen, one) for one in drawn.solutions)
        key = terminal.key(item.puzzle, item.screen)
        text = item.page("\n\n".join(drawings), *key, _sentence(drawn))
    status = Exit.LIMIT if drawn.stopped else Exit.FAILED if drawn.impossible else Exit.ANSWERED
    return Report(text, status)


def _sentence(drawn: Sample) -> str:
    if not drawn.solutions:
        return say("commands.sample_stopped" if drawn.stopped else "cli.none")
    code = "commands.sample_uniform" if drawn.uniform else "commands.sample_nearly_uniform"
    said = say(code, number=len(drawn.solutions))
    return f"{said} {say('cli.stopped')}" if drawn.stopped else said
