"""A progress bar on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread
from time import monotonic
from typing import TYPE_CHECKING, Self

from starcage._cli.amounts import roughly, time_span
from starcage_solvers.engines.budget import Budget

if TYPE_CHECKING:
    import rich.progress

PATIENCE = 0.5
"""Seconds of silence before the bar appears."""


class Progress:
    """Keep `done` and `budget` up to date, and print only inside `paused`."""

    def __init__(self, total: int | None = None) -> None:
        self.total = total
        self.done = 0
        self.budget: Budget | None = None
        self._bar: rich.progress.Progress | None = None
        self._started = self._silent_since = monotonic()
        self._shares_screen = sys.stdout.isatty()
        self._lock = RLock()
        self._ended = Event()

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self.paused(for_errors=True):
            self._ended.set()

    @contextmanager
    def paused(self, for_errors: bool = False) -> Iterator[None]:
        with self._lock:
            if for_errors or self._shares_screen:
                self._silent_since = monotonic()
                if self._bar:
                    self._bar.stop()
                    self._bar = None
            yield

    def _watch(self) -> None:
        while not self._ended.wait(0.1):
            with self._lock:
                if monotonic() - self._silent_since > PATIENCE and not self._ended.is_set():
                    self._draw()

    def _draw(self) -> None:
        self._bar = self._bar or _new_bar()
        facts = [f"{monotonic() - self._started:.0f} s"]
        share = self.done / self.total if self.total else None
        if self.done:
            facts.append(f"{self.done:,} done")
        if self.budget and self.budget.statistics.estimate:
            facts.append(f"about {roughly(self.budget.statistics.estimate, digits=2)}")
            if self.budget.statistics.seconds_to_go:
                facts.append(
                    f"exact in {time_span(self.budget.statistics.seconds_to_go)} at this pace"
                )
        elif self.budget and self.budget.statistics.found:
            facts.append(f"{self.budget.statistics.found:,} found")
        if self.budget and share is None:
            share = self.budget.statistics.progress
        (task,) = self._bar.tasks
        task.total, task.completed = (None, 0) if share is None else (1, share)
        task.description = ", ".join(facts)
        self._bar.refresh()


def _new_bar() -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn

    bar = Progress(
        SpinnerColumn("line"),
        BarColumn(30),
        TaskProgressColumn(),
        "{task.description}",
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=None)
    bar.start()
    return bar
