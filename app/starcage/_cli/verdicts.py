"""A result in words and in JSON."""

from typing import Any

from starcage._cli.amounts import roughly
from starcage._cli.batch import Report, WorkItem
from starcage._cli.output import Exit
from starcage._drawing import terminal
from starcage_solvers.engines.result import Result, Verdict


def fields(result: Result) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "count": result.count,
        "exact": result.exact,
        "engine": result.engine,
        "seconds": round(result.seconds, 6),
    }


def status(result: Result, if_none: Exit) -> Exit:
    if result.stopped:
        return Exit.LIMIT
    return if_none if result.verdict is Verdict.NONE else Exit.ANSWERED


def sentence(result: Result, counted_by: str | None = None) -> str:
    """For a count, `counted_by` is the engine that was asked for."""
    match result.verdict:
        case Verdict.UNIQUE:
            words = "Unique: there is exactly 1 solution."
        case Verdict.MULTIPLE:
            bound = "exactly" if result.exact else "at least"
            words = f"Multiple solutions: there are {bound} {result.count:,}."
        case Verdict.NONE:
            words = "No solution."
        case Verdict.SOLVED:
            words = "Solved; whether there are other solutions is not settled."
        case Verdict.UNKNOWN:
            words = "Unknown: no solution was found, but there may be one."
    estimate = ""
    if counted_by and result.estimate and result.interval and not result.exact:
        low = roughly(result.interval[0], "ROUND_FLOOR")
        high = roughly(result.interval[1], "ROUND_CEILING")
        about = roughly(result.estimate)
        estimate = f"\nEstimate: about {about}. With 95% confidence it is from {low} to {high}."
    elif counted_by == "auto" and result.stopped:
        estimate = "\nThere is too little evidence for an estimate."
    elif counted_by and result.stopped:
        estimate = "\nThere is no estimate: only the engine `auto` makes one."
    limit = " A limit on time or memory ended the work." if result.stopped else ""
    took = f"{result.seconds * 1000:.1f} ms" if result.seconds < 1 else f"{result.seconds:.1f} s"
    return f"{words}{limit} ({result.engine}, {took}){estimate}"


def report(item: WorkItem, result: Result, if_none: Exit, counted_by: str | None = None) -> Report:
    item.note_if_impossible(result.verdict is Verdict.NONE)
    if item.as_json:
        solutions = [solution.to_json() for solution in result.solutions]
        guess = {"estimate": result.estimate, "interval": result.interval} if counted_by else {}
        text = item.record({**fields(result), **guess, "solutions": solutions})
    else:
        text = item.page(
            terminal.outcome(item.puzzle, result.solutions, item.screen),
            sentence(result, counted_by),
        )
    return Report(text, status(result, if_none))
