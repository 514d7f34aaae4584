"""A progress bar on standard error, for work that turns out to be long."""

import sys
from contextlib import AbstractContextManager
from contextvars import copy_context
from threading import Event, RLock, Thread
from time import monotonic
from typing import TYPE_CHECKING, Self

from starcage_solvers.engines.budget import Statistics

if TYPE_CHECKING:
    from starcage._cli.progress_bar import Bar

PATIENCE = 0.5
"""Seconds of silence before the bar appears."""


class Progress:
    """Keep `done` and `statistics` up to date, and print only inside `paused`."""

    def __init__(self, total: int | None = None) -> None:
        self.total = total
        self.done = 0
        self.statistics = Statistics()
        self._bar: Bar | None = None
        self._started = self._silent_since = monotonic()
        self._shares_screen = sys.stdout.isatty()
        self._lock = RLock()
        self._ended = Event()

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            in_our_language = copy_context().run
            Thread(target=in_our_language, args=[self._watch], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self.paused(for_errors=True):
            self._ended.set()

    def paused(self, for_errors: bool = False) -> AbstractContextManager[object]:
        if for_errors or self._shares_screen:
            with self._lock:
                self._silent_since = monotonic()
                if self._bar:
                    self._bar.stop()
                    self._bar = None
        return self._lock

    def _watch(self) -> None:
        while not self._ended.wait(0.1):
            with self._lock:
                if monotonic() - self._silent_since > PATIENCE and not self._ended.is_set():
                    self._draw()

    def _draw(self) -> None:
        from starcage._cli.progress_bar import Bar  # Slow to import.

        self._bar = self._bar or Bar()
        self._bar.show(monotonic() - self._started, self.done, self.total, self.statistics)
