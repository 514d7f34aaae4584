"""Runs a job on every puzzle of the input, and prints the reports in order."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from starcage._cli import output
from starcage._cli.options import Reading, Running
from starcage._cli.output import Exit
from starcage._cli.progress import Progress
from starcage._drawing.terminal import Screen
from starcage.models.errors import PuzzleError
from starcage.models.puzzle import Puzzle
from starcage.models.reading import Entry, Unread, find_entries
from starcage.models.text import printable
from starcage.solvers.budget import Budget, LimitReached


@dataclass(frozen=True)
class Report:
    text: str
    """For standard output."""
    status: Exit = Exit.ANSWERED
    complaints: tuple[str, ...] = ()
    """For standard error."""


@dataclass(frozen=True)
class Task:
    """One puzzle, and how its answer is wanted."""

    id: str
    puzzle: Puzzle
    budget: Budget
    screen: Screen
    as_json: bool

    def record(self, fields: dict[str, Any]) -> str:
        """The JSON line with these fields."""
        return json.dumps({"id": self.id, "kind": self.puzzle.kind, **fields})

    def page(self, *paragraphs: str) -> str:
        """The text for people, under a heading."""
        heading = f"{printable(str(self.id))}: {self.puzzle.title}"
        return "\n".join([heading, *filter(None, paragraphs), ""])


Job = Callable[[Task], Report]
"""A module-level function or a `partial` of one, so that it can go to another process."""


def entries(inputs: Iterable[str], reading: Reading) -> Iterator[Entry]:
    return (read() for read in _unread(inputs, reading))


def _unread(inputs: Iterable[str], reading: Reading) -> Iterator[Unread]:
    options = reading.options()
    return (read for source in inputs for read in find_entries(source, options))


def only_entry(source: str, reading: Reading) -> tuple[str, Puzzle]:
    """The id and the puzzle, for a command that takes just one."""
    first, *others = islice(entries([source], reading), 2)
    if first.puzzle is None:
        raise PuzzleError(first.error)
    if others:
        raise PuzzleError(f"{source} holds several puzzles, but this command takes one.")
    for note in first.notes:
        output.complain(note)
    return first.id, first.puzzle


def run(
    job: Job,
    inputs: Iterable[str],
    reading: Reading,
    running: Running,
    as_json: bool,
    progress: Progress | None = None,
) -> Exit:
    """Returns the highest exit code of all the puzzles."""
    status = Exit.ANSWERED
    work = partial(_work, job, running, output.screen(), as_json)
    puzzles = _unread(inputs, reading)  # Reading can cost as much as solving, so workers do it.
    with ExitStack() as stack:
        progress = stack.enter_context(progress or Progress())
        if running.jobs == 1 and not running.scheduler:
            reports: Iterator[Report] = map(partial(work, progress=progress), puzzles)
        else:
            from starcage.solvers.parallel import ordered_map

            spread = ordered_map(work, puzzles, jobs=running.jobs, scheduler=running.scheduler)
            reports = stack.enter_context(closing(spread))
        for report in reports:
            with progress.paused(for_errors=bool(report.complaints)):
                for complaint in report.complaints:
                    output.complain(complaint)
                if report.text:
                    output.say(report.text)
            progress.done += 1
            status = max(status, report.status)
    return status


def _work(
    job: Job,
    running: Running,
    screen: Screen,
    as_json: bool,
    read: Unread,
    progress: Progress | None = None,
) -> Report:
    entry = read()

    def failure(message: str, status: Exit) -> Report:
        record = json.dumps({"id": entry.id, "error": message}) if as_json else ""
        return Report(record, status, (*entry.notes, message))

    if entry.puzzle is None:
        return failure(str(entry.error), Exit.BAD_INPUT)
    task = Task(entry.id, entry.puzzle, running.budget(), screen, as_json)
    if progress:
        progress.budget = task.budget
    try:
        report = job(task)
    except PuzzleError as error:
        return failure(f"{entry.id}: {error}", Exit.BAD_INPUT)
    except LimitReached:
        return failure(f"{entry.id}: the time limit ended the work.", Exit.LIMIT)
    return replace(report, complaints=entry.notes + report.complaints) if entry.notes else report
