"""What must be done even if a signal ends the process: remove drafts, and stop workers."""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import RLock
from typing import NoReturn

Action = Callable[[], object]
"""A signal can come anywhere, so an action may run twice, or before there is anything to undo."""

_actions: list[Action] = []

staying = RLock()
"""Hold this while making what an action undoes. Otherwise another thread could make it too late."""


def register(action: Action) -> None:
    _actions.append(action)


def unregister(action: Action) -> None:
    with suppress(ValueError):  # A fork has forgotten it.
        _actions.remove(action)


@contextmanager
def finally_do(action: Action) -> Iterator[None]:
    """Run the action when the block ends, or when the process leaves in the middle of it."""
    register(action)
    try:
        yield
    finally:
        try:
            action()
        finally:
            unregister(action)


def leave(exit_code: int) -> NoReturn:
    """Run the actions, and end the process without waiting for its threads."""
    try:
        staying.acquire()
        _run_actions()
    finally:
        os._exit(exit_code)


def leave_on_signals() -> None:
    """For a process of our own: a library has no say in its caller's signals."""
    numbers = [signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda received, _: leave(128 + received))


def _run_actions() -> None:
    for action in _actions[::-1]:
        with suppress(Exception):
            action()


atexit.register(_run_actions)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_actions.clear)  # They are the parent's.
