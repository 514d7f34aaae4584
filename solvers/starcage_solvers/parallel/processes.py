"""Workers on this machine."""

import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any

from starcage_common import cleanup
from starcage_solvers.parallel.backlog import BATCH_SECONDS, Backlog, Batch, attempt

GRACE = 3
"""Seconds that a worker gets to clean up, before it is killed."""
WAKE = 0.2
"""Seconds that a worker's main thread sleeps at most. Only it handles signals, and one that lands
on another thread does not wake it."""


def map_in_processes(
    function: Callable[[Any], Any], items: Iterable[Any], if_lost: Callable[[Any], Any], jobs: int
) -> Generator[Any, None, None]:
    backlog = Backlog(jobs, if_lost)
    workers = [Worker(function, backlog) for _ in range(jobs)]
    with cleanup.finally_do(partial(_stop_all, workers, backlog)):
        for worker in workers:
            worker.start()
        for worker in workers:
            backlog.start(worker.feed)
        yield from backlog.answers(items)


def _stop_all(workers: list["Worker"], backlog: Backlog) -> None:
    backlog.closed = True  # Or they would be replaced.
    for worker in workers:
        worker.ask_to_stop()
    deadline = perf_counter() + GRACE
    for worker in workers:
        worker.stop(max(deadline - perf_counter(), 0))


class Worker:
    """A process, which is replaced if it dies."""

    def __init__(self, function: Callable[[Any], Any], backlog: Backlog) -> None:
        self._function, self._backlog = function, backlog
        self._process: multiprocessing.process.BaseProcess | None = None
        self._changing = threading.RLock()

    def start(self) -> None:
        # Forking saves the imports, but is safe only while no other thread can hold a lock.
        alone = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if alone else "spawn")
        with self._changing:
            self.stop()
            if self._backlog.closed:
                return
            self._pipe, far_end = context.Pipe()
            process = context.Process(target=_serve, args=(self._function, far_end), daemon=True)
            with far_end, _signals_deferred(spawning=not alone):
                process.start()
                self._process = process

    def ask_to_stop(self) -> None:
        with self._changing:
            if self._process:
                self._process.terminate()

    def stop(self, patience: float = 0) -> None:
        with self._changing:
            if self._process:
                self._process.join(patience)
                self._process.kill()
                self._process.join()

    def feed(self) -> None:
        while batch := self._backlog.take():
            # What a dying worker loses gets a second chance, alone, which shows the culprit.
            for place, item in self._run(batch).items():
                if self._run({place: item}):
                    self._backlog.give_up(place, item)

    def _run(self, batch: Batch) -> Batch:
        """Have the process work on a batch, and return what its death left unanswered."""
        started = perf_counter()
        try:
            self._pipe.send(batch)
            while batch:
                answers, declined = self._pipe.recv()
                self._backlog.finish(answers, perf_counter() - started)
                self._backlog.put({place: batch.pop(place) for place in declined})
                for place in answers:
                    del batch[place]
        except (EOFError, OSError):
            self.start()
        return batch


@contextmanager
def _signals_deferred(spawning: bool) -> Iterator[None]:
    """A new process inherits this, so that an early Ctrl-C draws no traceback from it."""
    if sys.platform == "win32":
        yield
        return
    if spawning:
        resource_tracker.ensure_running()  # Its start would let the signal through again.
    # A fork starts with its parent's handler for SIGTERM, which may be anyone's.
    deferred = [signal.SIGINT] if spawning else [signal.SIGINT, signal.SIGTERM]
    before = signal.pthread_sigmask(signal.SIG_BLOCK, deferred)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(function: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    cleanup.leave_on_signals()
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    threading.Thread(target=_die_with_parent, daemon=True).start()
    todo: deque[tuple[int, Any]] = deque()
    done: deque[tuple[int, Any]] = deque()

    def work() -> None:
        for place, item in _drain(todo):
            done.append((place, attempt(function, item)))

    with ThreadPoolExecutor(1) as runner, suppress(EOFError, OSError):
        while True:
            while not pipe.poll(WAKE):
                pass
            todo.extend(pipe.recv().items())
            running = runner.submit(work)
            if wait([running], 2 * BATCH_SECONDS).not_done:
                # A slow item must hold up neither the answers before it nor the items after it.
                declined = [place for place, _ in _drain(todo)]
                pipe.send((dict(_drain(done)), declined))
                while wait([running], WAKE).not_done:
                    pass
            running.result()
            if done:
                pipe.send((dict(_drain(done)), []))


def _drain(queue: deque[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
    """Each entry goes to exactly one of the threads that drain the queue."""
    with suppress(IndexError):
        while True:
            yield queue.popleft()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        cleanup.leave(1)
