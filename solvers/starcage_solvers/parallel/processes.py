"""Workers on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any

from starcage_solvers.parallel.backlog import BATCH_SECONDS, Backlog, Batch, attempt


def map_in_processes(
    function: Callable[[Any], Any], items: Iterable[Any], if_lost: Callable[[Any], Any], jobs: int
) -> Generator[Any, None, None]:
    backlog = Backlog(jobs, if_lost)
    with ExitStack() as stack:
        workers = [Worker(function, backlog) for _ in range(jobs)]
        for worker in workers:
            stack.callback(worker.stop)
            worker.start()
        for worker in workers:
            backlog.start(worker.feed)
        yield from backlog.answers(items)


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
            with far_end, _ctrl_c_deferred(spawning=not alone):
                process.start()
                self._process = process

    def stop(self) -> None:
        with self._changing:
            if self._process:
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
def _ctrl_c_deferred(spawning: bool) -> Iterator[None]:
    """A new process inherits this, so that an early Ctrl-C draws no traceback from it."""
    if sys.platform == "win32":
        yield
        return
    if spawning:
        resource_tracker.ensure_running()  # Its start would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(function: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    todo: deque[tuple[int, Any]] = deque()
    done: deque[tuple[int, Any]] = deque()

    def work() -> None:
        for place, item in _drain(todo):
            done.append((place, attempt(function, item)))

    with ThreadPoolExecutor(1) as runner, suppress(EOFError, OSError):
        while True:
            todo.extend(pipe.recv().items())
            running = runner.submit(work)
            if wait([running], 2 * BATCH_SECONDS).not_done:
                # A slow item must hold up neither the answers before it nor the items after it.
                declined = [place for place, _ in _drain(todo)]
                pipe.send((dict(_drain(done)), declined))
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
        os._exit(1)
