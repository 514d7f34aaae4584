"""A result in words and in JSON."""

from typing import Any

from starcage._cli.batch import Report, WorkItem
from starcage._cli.output import Exit
from starcage._drawing import terminal
from starcage._wording import counts_said, verdict_said
from starcage_common.messages import say
from starcage_solvers.engines.result import Result, Verdict

ONLY_FOR_COUNT = "estimate", "interval"


def fields(result: Result, stats: bool, *left_out: str) -> dict[str, Any]:
    record = result.to_json()
    for key in left_out if stats else (*left_out, "statistics"):
        del record[key]
    return record


def status(result: Result, if_none: Exit) -> Exit:
    if result.stopped:
        return Exit.LIMIT
    return if_none if result.verdict is Verdict.NONE else Exit.ANSWERED


def sentence(result: Result, stats: bool = False) -> str:
    words = [verdict_said(result)]
    if result.stopped:
        words.append(say("cli.stopped"))
    if result.seconds < 1:
        took = say("cli.milliseconds", amount=1000 * result.seconds)
    else:
        took = say("cli.seconds", amount=result.seconds)
    line = " ".join([*words, f"({result.engine}, {took})"])
    return "\n".join([line, counts_said(result) or say("cli.counted_nothing")]) if stats else line


def report(item: WorkItem, result: Result, stats: bool) -> Report:
    """Of `solve`."""
    item.note_if_impossible(result.verdict is Verdict.NONE)
    if item.as_json:
        text = item.record(fields(result, stats, *ONLY_FOR_COUNT))
    else:
        drawing = terminal.outcome(item.puzzle, result.solutions, item.screen)
        text = item.page(drawing, sentence(result, stats))
    return Report(text, status(result, if_none=Exit.FAILED))
