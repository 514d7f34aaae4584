"""`starcage solve`."""

import json
from functools import partial
from time import perf_counter
from typing import Annotated

from starcage._cli import batch, output, verdicts
from starcage._cli.batch import Report, WorkItem
from starcage._cli.bursts import Bursts
from starcage._cli.options import EngineName, Inputs, Json, Reading, Running, Stats
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage._cli.progress import Progress
from starcage._drawing import terminal
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_reading.sources import is_stored
from starcage_solvers.engines import answers
from starcage_solvers.engines.result import Result


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    first: Annotated[bool, Option("--first", help="Stop at the first solution.")] = False,
    every: Annotated[bool, Option("--all", help="List every solution.")] = False,
    engine: EngineName = "auto",
    stats: Stats = False,
    as_json: Json = False,
) -> Exit:
    """Solve, and prove whether the solution is the only one."""
    if first and every:
        raise PuzzleError(say("commands.not_both", first="--first", second="--all"))
    puzzles = reading.find(inputs, running)
    if not every:
        job = partial(_solve, engine, first, stats)
        # A pipe may keep its next puzzle back, and workers read for themselves.
        if not running.is_here or not all(map(is_stored, inputs)):
            return batch.run(job, puzzles, running, as_json)
        with Bursts() as bursts:
            return batch.run(job, batch.read_ahead(puzzles), running, as_json, bursts.receive)
    # Solutions are printed as they come, which only this process can do.
    here = Running(running.time_limit, running.threads)
    progress = Progress()
    return batch.run(
        partial(_list, engine, stats, progress), puzzles, here, as_json, progress=progress
    )


def _solve(engine: str, first: bool, stats: bool, item: WorkItem) -> Report:
    result = answers.solve(item.puzzle, item.budget, engine, 1 if first else 2)
    return verdicts.report(item, result, stats)


def _list(engine: str, stats: bool, progress: Progress, item: WorkItem) -> Report:
    """Print every solution in flat memory; in JSON, inside one line that ends with the verdict."""
    opening = (
        item.record({"solutions": []}).removesuffix("]}") if item.as_json else f"{item.heading()}\n"
    )
    shown, started = 0, perf_counter()

    def show(solution: Solution) -> None:
        nonlocal shown
        if item.as_json:
            text = ", " * (shown > 0) + json.dumps(solution.to_json())
        else:
            heading = say("cli.solution_number", number=shown + 1)
            text = f"{heading}\n{terminal.figure(item.puzzle, item.screen, solution)}\n"
        with progress.paused():
            shown += 1
            output.write(opening * (shown == 1) + text, end="")

    def closing(result: Result) -> str:
        if item.as_json:
            fields = verdicts.fields(result, stats, "solutions", *verdicts.ONLY_FOR_COUNT)
            return "], " + json.dumps(fields).removeprefix("{")
        key = terminal.key(item.puzzle, item.screen)
        return "\n".join([*key, verdicts.sentence(result, stats), *item.note_lines(), ""])

    try:
        result = answers.solve(item.puzzle, item.budget, engine, None, each=show)
    except KeyboardInterrupt:
        if shown:
            name, seconds = item.budget.statistics.engine or engine, perf_counter() - started
            output.write(closing(Result(shown, False, [], name, seconds)))
        raise
    if not shown:
        return verdicts.report(item, result, stats)
    return Report(closing(result), verdicts.status(result, if_none=Exit.FAILED))
