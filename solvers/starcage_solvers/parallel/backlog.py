"""Items on their way to the workers, and answers on their way back into input order."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import copy_context
from heapq import heappop, heappush
from queue import Empty, SimpleQueue
from threading import Condition, Lock, Thread
from typing import Any, NamedTuple

BATCH_SECONDS = 0.05
"""Long enough to hide the cost of sending a batch; short enough to look immediate."""
LARGEST_BATCH = 256
AHEAD = 4 * LARGEST_BATCH
"""For each worker: how far reading may run ahead of the answers that the caller has taken."""

Batch = dict[int, Any]
"""Items or answers, by their places in the input."""


class Failure(NamedTuple):
    """In place of an answer: an error to raise, or None for the end of the input."""

    error: BaseException | None


def attempt(function: Callable[[Any], Any], item: Any) -> Any:
    try:
        return function(item)
    except Exception as error:
        return Failure(error)


class Backlog:
    """A thread of its own reads the items, so that a slow input holds up no answer."""

    def __init__(self, workers: int, if_lost: Callable[[Any], Any]) -> None:
        self._if_lost = if_lost
        self.workers = workers
        self.batch_seconds = BATCH_SECONDS
        self.closed = False
        self._waiting: list[tuple[int, Any]] = []  # A heap: the earliest item goes first.
        self._finished: SimpleQueue[Batch | BaseException] = SimpleQueue()
        self._batch_size = 1
        self._due = 0
        lock = Lock()
        self._work, self._room = Condition(lock), Condition(lock)

    def take(self) -> Batch:
        """Wait for a batch. It is empty once the backlog is closed."""
        with self._work:
            self._work.wait_for(lambda: self._waiting or self.closed)
            share = -(-len(self._waiting) // self.workers)
            size = 0 if self.closed else min(self._batch_size, share)
            return dict(heappop(self._waiting) for _ in range(size))

    def put(self, batch: Batch) -> None:
        with self._work:
            for numbered in batch.items():
                heappush(self._waiting, numbered)
            self._work.notify(len(batch))

    def finish(self, answers: Batch, seconds: float) -> None:
        """Hand in answers. The time that they took sets the size of the next batches."""
        fitting = int(len(answers) * self.batch_seconds / max(seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 4 * self._batch_size, LARGEST_BATCH))
        self._finished.put(answers)

    def give_up(self, place: int, item: Any) -> None:
        self._finished.put({place: attempt(self._if_lost, item)})

    def fail(self, error: BaseException) -> None:
        self._finished.put(error)

    def start(self, task: Callable[..., object], *arguments: Any) -> Thread:
        """Run a task in a thread, in the caller's language. An error in it ends the whole run."""

        def guarded() -> None:
            try:
                task(*arguments)
            except BaseException as error:
                self.fail(error)

        thread = Thread(target=copy_context().run, args=[guarded], daemon=True)
        thread.start()
        return thread

    def answers(self, items: Iterable[Any]) -> Iterator[Any]:
        ready: Batch = {}
        try:
            self.start(self._read, items)
            yield from self._in_order(ready)
        except KeyboardInterrupt:
            self._close()
            while not self._finished.empty():
                if isinstance(answers := self._finished.get(), dict):
                    ready |= answers
            yield from (ready[i] for i in sorted(ready) if not isinstance(ready[i], Failure))
            raise
        finally:
            self._close()

    def _in_order(self, ready: Batch) -> Iterator[Any]:
        due = 0
        while True:
            with suppress(Empty):  # Without a timeout, Windows would not see Ctrl-C.
                answers = self._finished.get(timeout=0.2)
                if isinstance(answers, BaseException):
                    raise answers
                ready |= answers
            while due in ready:
                if not isinstance(answer := ready.pop(due), Failure):
                    yield answer
                elif answer.error is None:
                    return
                else:
                    raise answer.error
                due += 1
            with self._room:
                self._due = due
                self._room.notify()

    def _read(self, items: Iterable[Any]) -> None:
        # Python aborts if it closes standard input, on its way out, while a thread reads it.
        _kept_open = sys.stdin
        read, ending = 0, None
        try:
            for item in items:
                self.put({read: item})
                read += 1
                with self._room:
                    while read - self._due >= AHEAD * self.workers and not self.closed:
                        self._room.wait()
                if self.closed:
                    return
        except Exception as error:
            ending = error
        self._finished.put({read: Failure(ending)})

    def _close(self) -> None:
        with self._work:
            self.closed = True
            self._work.notify_all()
            self._room.notify()
