"""Runs a job on every puzzle of the input, and prints the reports in order."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple

from starcage._cli import output
from starcage._cli.options import Reading, Running
from starcage._cli.output import Exit
from starcage._cli.progress import Progress
from starcage._drawing.terminal import Screen
from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError
from starcage_reading import Entry, Unread, notes_on_no_solution
from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.parallel import WORKERS_DIED, ordered_map

BURST = 0.003
"""Seconds of reading ahead."""

_to_json = json.JSONEncoder(check_circular=False).encode


class Report(NamedTuple):
    text: str
    """For standard output."""
    status: Exit = Exit.ANSWERED
    complaints: tuple[str, ...] = ()
    """For standard error."""
    product: Any = None
    """For the command to keep."""
    as_read: tuple[str, str] | None = None
    """The id and the text of a doubtful picture, for standard error."""

    @classmethod
    def failure(
        cls, id: str, message: str, as_json: bool, status: Exit = Exit.BAD_INPUT
    ) -> "Report":
        return cls(json.dumps({"id": id, "error": message}) if as_json else "", status, (message,))

    @classmethod
    def unread(cls, entry: Entry, as_json: bool) -> "Report":
        record = json.dumps({"id": entry.id, "error": entry.error, **entry.as_read})
        status = Exit.LIMIT if entry.is_stopped else Exit.BAD_INPUT
        as_read = (entry.id, entry.as_read["puzzle"]) if entry.as_read else None
        return cls(record if as_json else "", status, (str(entry.error),), as_read=as_read)


class WorkItem:
    """One puzzle, and how its answer is wanted."""

    def __init__(self, entry: Entry, budget: Budget, screen: Screen, as_json: bool) -> None:
        assert entry.puzzle
        self.entry, self.id, self.puzzle, self.notes = entry, entry.id, entry.puzzle, entry.notes
        self.budget, self.screen, self.as_json = budget, screen, as_json
        if entry.picture:  # It was read before the budget began.
            budget.deadline = Budget.clock() + entry.seconds_left

    def note_if_impossible(self, impossible: bool) -> None:
        if impossible:
            self.notes += notes_on_no_solution(self.puzzle, self.budget)

    def record(self, fields: dict[str, Any]) -> str:
        """The JSON line with these fields."""
        about: dict[str, Any] = {"id": self.id, "kind": self.puzzle.kind}
        if self.entry.picture:
            about["puzzle"] = str(self.puzzle)
        about["notes"] = self.notes
        return _to_json(about | fields)

    def heading(self) -> str:
        title = self.puzzle.title
        title = say("cli.from_picture", title=title) if self.entry.picture else title
        return f"{printable(str(self.id))}: {title}"

    def page(self, *paragraphs: str) -> str:
        """The text for people, under a heading, and with the notes beside its verdict."""
        return "\n".join([self.heading(), *filter(None, paragraphs), *self.note_lines(), ""])

    def note_lines(self) -> list[str]:
        return [say("cli.note", note=printable(note)) for note in self.notes]

    def remarks(self, shown: str) -> tuple[str, ...]:
        """The notes for standard error, unless this text has put them before the user's eyes."""
        if self.screen.is_terminal and all(line in shown for line in self.note_lines()):
            return ()
        return tuple(f"{self.id}: {note}" for note in self.notes)


Job = Callable[[WorkItem], Report]
"""A module-level function or a `partial` of one, so that it can go to another process."""

Receiver = Callable[[Report], Report]
"""Gets the reports in order, in this process, and gives what is to be printed of each."""


class _ReadAhead:
    def __init__(self, entry: Entry, seconds: float) -> None:
        self.entry, self.seconds = entry, seconds

    def __call__(self) -> Entry:
        return self.entry


def read_ahead(puzzles: Iterable[Unread]) -> Iterator[Unread]:
    """The processor's caches hold the code for reading or for solving, so those take long turns."""
    burst: list[Unread] = []
    until = perf_counter() + BURST
    for read in puzzles:
        began = perf_counter()
        entry, now = read(), perf_counter()
        burst.append(_ReadAhead(entry, now - began))
        if now > until:
            yield from burst
            burst, until = [], perf_counter() + BURST
    yield from burst


def only_item(
    source: str, reading: Reading, as_json: bool, time_limit: float | None = None
) -> WorkItem:
    """For a command that takes just one puzzle."""
    running = Running(time_limit)
    budget = running.budget()
    first, *others = (read() for read in islice(reading.find([source], running), 2))
    if first.as_read or first.is_stopped:
        raise SystemExit(show(Report.unread(first, as_json)))
    if first.puzzle is None:
        raise PuzzleError(first.error)
    if others:
        raise PuzzleError(say("commands.several_puzzles", source=source))
    return WorkItem(first, budget, output.screen(), as_json)


def run(
    job: Job,
    puzzles: Iterable[Unread],
    running: Running,
    as_json: bool,
    receive: Receiver | None = None,
    progress: Progress | None = None,
) -> Exit:
    """Returns the highest exit code of all the puzzles."""
    progress = progress or Progress()
    # Reading can cost as much as solving, so the workers do it.
    watched = progress if running.is_here else None
    work = partial(_work, job, running, output.screen(), as_json, watched)
    return deliver(work, puzzles, lambda read: read().id, running, as_json, receive, progress)


def deliver(
    work: Callable[[Any], Report],
    items: Iterable[Any],
    id_of: Callable[[Any], str],
    running: Running,
    as_json: bool,
    receive: Receiver | None,
    progress: Progress,
) -> Exit:
    """Print each item's report."""

    def if_lost(item: Any) -> Report:
        id = id_of(item)
        return Report.failure(id, f"{id}: {WORKERS_DIED}", as_json)

    if running.jobs > 1:
        kernel.usable()  # The workers keep quiet about a missing kernel.
    status = Exit.ANSWERED
    reports = ordered_map(work, items, if_lost, jobs=running.jobs, scheduler=running.scheduler)
    with progress, closing(reports):
        for report in map(receive, reports) if receive else reports:
            if report.text or report.complaints:
                with progress.paused(for_errors=bool(report.complaints)):
                    show(report)
            progress.done += 1
            status = max(status, report.status)
    return status


def show(report: Report) -> Exit:
    for complaint in report.complaints:
        output.complain(complaint)
    if report.as_read:
        with suppress(OSError):  # As for a complaint.
            print(say("files.as_read"), report.as_read[1], sep="\n", file=sys.stderr, flush=True)
    if report.text:
        output.write(report.text)
    return report.status


def attempt(work: Callable[[], Report], id: str, as_json: bool) -> Report:
    """The work's report, or else that of its failure."""
    try:
        return work()
    except PuzzleError as error:
        return Report.failure(id, f"{id}: {error}", as_json)
    except LimitReached:
        return Report.failure(id, f"{id}: {say('commands.time_limit')}", as_json, Exit.LIMIT)


def _work(
    job: Job,
    running: Running,
    screen: Screen,
    as_json: bool,
    progress: Progress | None,
    read: Unread,
) -> Report:
    budget = running.budget()  # Reading may take a search too.
    if isinstance(read, _ReadAhead):
        budget.deadline -= read.seconds
    entry = read()
    if entry.puzzle is None:
        return Report.unread(entry, as_json)
    item = WorkItem(entry, budget, screen, as_json)
    if progress:
        progress.statistics = budget.statistics
    report = attempt(partial(job, item), entry.id, as_json)
    if item.notes:
        return report._replace(complaints=item.remarks(report.text) + report.complaints)
    return report
