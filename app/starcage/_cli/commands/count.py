"""`starcage count`."""

from functools import partial
from typing import Annotated

from typer import Option

from starcage._cli import batch, verdicts
from starcage._cli.batch import Report, WorkItem
from starcage._cli.options import EngineName, Inputs, Json, Reading, Running, byte_count
from starcage._cli.output import Exit
from starcage_solvers.counting import race
from starcage_solvers.engines.budget import DEFAULT_MEMORY


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Stop at this many.")] = None,
    memory_limit: Annotated[
        int | None,
        Option(
            parser=byte_count,
            metavar="SIZE",
            help=f"For a count's tables, such as 500M or 8G. By default {DEFAULT_MEMORY >> 30}G.",
        ),
    ] = None,
    engine: EngineName = "auto",
    as_json: Json = False,
) -> Exit:
    """Count the solutions exactly, or up to a limit."""
    memory = DEFAULT_MEMORY if memory_limit is None else memory_limit
    return batch.run(partial(_count, engine, limit, memory), reading.find(inputs), running, as_json)


def _count(engine: str, limit: int | None, memory: int, item: WorkItem) -> Report:
    item.budget.memory = memory
    result = race.count(item.puzzle, item.budget, engine, limit)
    return verdicts.report(item, result, if_none=Exit.ANSWERED)
