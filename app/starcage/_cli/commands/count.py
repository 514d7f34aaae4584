"""`starcage count`."""

import sys
from functools import partial
from typing import Annotated

from starcage._cli import batch, verdicts
from starcage._cli.amounts import roughly
from starcage._cli.batch import Report, WorkItem
from starcage._cli.options import Counting, EngineName, Inputs, Json, Reading, Seed, Stats
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage._drawing import terminal
from starcage._wording import verdict_said
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_solvers.counting import race
from starcage_solvers.counting.race import ESTIMATE_SECONDS, EstimateOptions
from starcage_solvers.engines.registry import named_engine
from starcage_solvers.engines.result import Result, Verdict
from starcage_solvers.parallel import Workers


def command(
    inputs: Inputs,
    reading: Reading,
    running: Counting,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Stop at this many.")] = None,
    estimate: Annotated[
        bool,
        Option(
            "--estimate",
            help=f"Spend the time limit, by default {ESTIMATE_SECONDS} s, on an estimate.",
        ),
    ] = False,
    seed: Seed = None,
    engine: EngineName = "auto",
    stats: Stats = False,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Print only the number.")] = False,
    as_json: Json = False,
) -> Exit:
    """Count the solutions exactly or up to a limit, or estimate their number."""
    if quiet and (as_json or stats):
        other = "--json" if as_json else "--stats"
        raise PuzzleError(say("commands.not_both", first="--quiet", second=other))
    estimating = EstimateOptions(seed=seed, shows_progress=sys.stderr.isatty())
    if estimate:
        if limit is not None or named_engine(engine).base != "auto":
            raise PuzzleError(say("commands.estimate_alone"))
        # The workers share each puzzle's runs, so the puzzles take turns.
        estimating = estimating._replace(
            has_priority=True, workers=Workers(running.jobs, running.scheduler)
        )
        seconds = ESTIMATE_SECONDS if running.time_limit is None else running.time_limit
        running = Counting(seconds, running.threads, memory_limit=running.memory_limit)
    job = partial(_count, engine, limit, estimating, stats, quiet)
    return batch.run(job, reading.find(inputs, running), running, as_json)


def _count(
    engine: str,
    limit: int | None,
    estimating: EstimateOptions,
    stats: bool,
    quiet: bool,
    item: WorkItem,
) -> Report:
    result = race.count(item.puzzle, item.budget, engine, limit, estimating)
    item.note_if_impossible(result.verdict is Verdict.NONE)
    status = verdicts.status(result, if_none=Exit.ANSWERED)
    if item.as_json:
        return Report(item.record(verdicts.fields(result, stats)), status)
    guess = _estimate(result, engine)
    if quiet:
        number = result.estimate if estimating.has_priority and not result.stopped else result.count
        # A bare bound or estimate would pass for the count.
        doubt = (f"{item.id}: {verdict_said(result)} {guess}",) if guess else ()
        return Report(str(number), status, doubt)
    as_read = terminal.draw(item.puzzle, item.screen) if item.entry.picture else ""
    lines = verdicts.sentence(result, stats), guess, item.page(as_read)
    return Report("\n".join(filter(None, lines)), status)


def _estimate(result: Result, engine: str) -> str:
    if result.estimate and result.interval and not result.exact:
        low = roughly(result.interval[0], "ROUND_FLOOR")
        high = roughly(result.interval[1], "ROUND_CEILING")
        return say("commands.estimate", about=roughly(result.estimate), low=low, high=high)
    if not result.stopped:
        return ""
    is_auto = named_engine(engine).base == "auto"
    return say("commands.estimate_lacks_evidence" if is_auto else "commands.estimate_needs_auto")
