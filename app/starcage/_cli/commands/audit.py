"""`starcage audit`."""

import json
from contextlib import closing
from functools import partial
from typing import Annotated, Any, NamedTuple

from typer import Option

from starcage._cli import batch, output
from starcage._cli.options import Inputs, Json, Reading, Running
from starcage._cli.output import Exit
from starcage._cli.progress import Progress
from starcage._cli.tally import Tally
from starcage.models.errors import PuzzleError
from starcage.models.puzzle import Solution
from starcage.models.reading import Entry, read_solution
from starcage.models.text import printable
from starcage.solvers import auditing
from starcage.solvers.engines import ENGINES, find_engine
from starcage.solvers.parallel import ordered_map
from starcage.solvers.result import Verdict

_ENGINES_HELP = f"By default, the first two of {', '.join(auditing.ENGINES)} that take the puzzle."


class Finding(NamedTuple):
    record: dict[str, Any]
    status: Exit
    notes: tuple[str, ...]


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    engines: Annotated[str | None, Option(metavar="A,B", help=_ENGINES_HELP)] = None,
    as_json: Json = False,
) -> Exit:
    """Check with two engines that every puzzle has one solution, and tally by size and level."""
    work = partial(_audit, running, auditing.ENGINES if engines is None else _pair(engines))
    entries = batch.entries(inputs, reading)
    findings = ordered_map(work, entries, jobs=running.jobs, scheduler=running.scheduler)
    status, tally = Exit.ANSWERED, Tally()
    try:
        with closing(findings), Progress() as progress:
            for finding in findings:
                if as_json or finding.status or finding.notes:
                    with progress.paused(for_errors=bool(finding.notes)):
                        _show(finding, as_json)
                tally.add(finding.record)
                status = max(status, finding.status)
                progress.done += 1
    finally:
        if tally.total and not as_json:
            output.say(str(tally))
    return status


def _pair(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in text.split(","))
    for name in names:
        find_engine(name)
    if len(names) != 2 or names[0] == names[1] or "auto" in names:
        choice = ", ".join(name for name in ENGINES if name != "auto")
        raise PuzzleError(f"--engines takes two different ones of {choice}.")
    return names


def _show(finding: Finding, as_json: bool) -> None:
    for note in finding.notes:
        output.complain(note)
    if as_json:
        output.say(json.dumps(finding.record))
    elif failure := finding.record.get("failure"):
        output.say(f"{printable(str(finding.record['id']))}: {failure}")


def _audit(running: Running, engines: tuple[str, ...], entry: Entry) -> Finding:
    def error(message: str) -> Finding:
        return Finding({"id": entry.id, "error": message}, Exit.BAD_INPUT, (*entry.notes, message))

    if (puzzle := entry.puzzle) is None:
        return error(str(entry.error))
    try:
        audit = auditing.audit(puzzle, running.budget(), engines)
    except PuzzleError as refusal:
        return error(f"{entry.id}: {refusal}")
    status, failure = _judge(audit, entry)
    level = entry.record.get("level")
    record = {
        "id": entry.id,
        "kind": puzzle.kind,
        "title": puzzle.title,
        "size": getattr(puzzle, "size", None),
        "level": str(level) if isinstance(level, str | int) else None,
        "verdict": audit.verdict,
        "engines": {result.engine: result.verdict for result in audit.results},
        "failure": failure,
    }
    return Finding(record | audit.statistics, status, entry.notes)


def _judge(audit: auditing.Audit, entry: Entry) -> tuple[Exit, str | None]:
    said = ", ".join(f"{result.engine} says {result.verdict}" for result in audit.results)
    if not audit.agree:
        return Exit.FAILED, f"the engines disagree on the solutions ({said})."
    match audit.verdict:
        case Verdict.MULTIPLE:
            return Exit.FAILED, "not unique: it has multiple solutions."
        case Verdict.NONE:
            return Exit.FAILED, "not unique: it has no solution."
        case Verdict.SOLVED | Verdict.UNKNOWN:
            return Exit.LIMIT, f"not settled within the time limit ({said})."
    if _contradicts(entry.record.get("solution"), audit.results[0].solutions[0]):
        return Exit.FAILED, "its one solution is not the one that is stored with it."
    return Exit.ANSWERED, None


def _contradicts(stored: object, solution: Solution) -> bool:
    """A `solution` key that can't be read as one is somebody else's, and is left alone."""
    text = json.dumps({"solution": stored})
    try:
        return stored is not None and read_solution(solution.puzzle, text) != solution
    except PuzzleError:
        return False
