"""Printing many quick results together, as a system call after each one slows the next."""

import sys
from threading import Event, Lock, Thread
from typing import Self

from starcage._cli import output
from starcage._cli.batch import Report

DELAY = 0.02
"""The most seconds that a result waits, also while a hard puzzle is being solved."""


class Bursts:
    """For input that is all there. A program that feeds a pipe may be waiting for each result."""

    def __init__(self) -> None:
        self._is_terminal = sys.stdout.isatty()
        self._lock, self._ended = Lock(), Event()
        self._pending: list[str] = []
        self._failure: OSError | None = None

    def __enter__(self) -> Self:
        Thread(target=self._keep_flushing, daemon=True).start()
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        self._ended.set()
        self._flush()
        if self._failure and not raised:
            raise self._failure

    def receive(self, report: Report) -> Report:
        """Gives what is left to print. A complaint keeps its place among the results."""
        if self._failure:
            raise self._failure
        if report.complaints or self._is_terminal:
            self._flush()
            return report
        with self._lock:
            self._pending.append(report.text)
        return Report("", report.status)

    def _keep_flushing(self) -> None:
        while not self._ended.wait(DELAY):
            self._flush()

    def _flush(self) -> None:
        with self._lock:
            texts, self._pending = self._pending, []
            try:
                if texts:  # Otherwise the stream is another writer's.
                    output.write("\n".join(texts))
            except OSError as error:
                self._failure = error
