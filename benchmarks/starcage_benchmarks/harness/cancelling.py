"""Ending a benchmark from another thread, in the way that Ctrl-C does."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

POLL = 0.05
"""Seconds between two looks at the work."""

_event: ContextVar[Event | None] = ContextVar("cancel", default=None)


@contextmanager
def cancelled_by(event: Event | None) -> Iterator[None]:
    token = _event.set(event)
    try:
        yield
    finally:
        _event.reset(token)


def check_cancel() -> None:
    if (event := _event.get()) is not None and event.is_set():
        raise KeyboardInterrupt
