"""Workers on this machine."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import Any

from starcage_common import cleanup
from starcage_solvers.parallel.backlog import BATCH_SECONDS, Backlog, Batch, attempt
from starcage_solvers.parallel.worker_process import WAKE, Channel, WorkerProcess


def map_in_processes(
    function: Callable[[Any], Any], items: Iterable[Any], if_lost: Callable[[Any], Any], jobs: int
) -> Generator[Any, None, None]:
    backlog = Backlog(jobs, if_lost)
    workers = [Worker(function, backlog) for _ in range(jobs)]
    with cleanup.finally_do(partial(_stop_all, workers, backlog)):
        for worker in workers:
            backlog.start(worker.feed)
        yield from backlog.answers(items)


def _stop_all(workers: list["Worker"], backlog: Backlog) -> None:
    backlog.closed = True  # Or they would be replaced.
    for worker in workers:
        worker.process.ask_to_stop()
    for worker in workers:
        worker.process.stop()


class Worker:
    """Takes batches from the backlog to a process, and replaces that if it dies."""

    def __init__(self, function: Callable[[Any], Any], backlog: Backlog) -> None:
        self._serve, self._backlog = partial(_serve, function), backlog
        self.process = WorkerProcess(self._serve)

    def feed(self) -> None:
        while batch := self._backlog.take():
            # What a dying worker loses gets a second chance, alone, which shows the culprit.
            for place, item in self._run(batch).items():
                if self._run({place: item}):
                    self._backlog.give_up(place, item)

    def _run(self, batch: Batch) -> Batch:
        """Have the process work on a batch, and return what its death left unanswered."""
        started = perf_counter()
        self.process.channel.send(batch)
        try:
            while batch:
                answers, declined = self.process.channel.receive()
                self._backlog.finish(answers, perf_counter() - started)
                self._backlog.put({place: batch.pop(place) for place in declined})
                for place in answers:
                    del batch[place]
        except EOFError:
            self._replace()
        return batch

    def _replace(self) -> None:
        if not self._backlog.closed:
            self.process.stop()
            self.process = WorkerProcess(self._serve)
            if self._backlog.closed:  # In the meantime, so that nobody else will stop it.
                self.process.stop()


def _serve(function: Callable[[Any], Any], channel: Channel) -> None:
    logging.getLogger("starcage").disabled = True  # Or every worker would repeat a warning.
    todo: deque[tuple[int, Any]] = deque()
    done: deque[tuple[int, Any]] = deque()

    def work() -> None:
        for place, item in _drain(todo):
            done.append((place, attempt(function, item)))

    with ThreadPoolExecutor(1) as runner:
        for batch in channel:
            todo.extend(batch.items())
            running = runner.submit(work)
            if wait([running], 2 * BATCH_SECONDS).not_done:
                # A slow item must hold up neither the answers before it nor the items after it.
                declined = [place for place, _ in _drain(todo)]
                channel.send((dict(_drain(done)), declined))
                while wait([running], WAKE).not_done:
                    pass
            running.result()
            if done:
                channel.send((dict(_drain(done)), []))


def _drain(queue: deque[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
    """Each entry goes to exactly one of the threads that drain the queue."""
    with suppress(IndexError):
        while True:
            yield queue.popleft()
