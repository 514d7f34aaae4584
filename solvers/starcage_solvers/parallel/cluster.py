"""Workers on a Dask cluster. Dask places the batches, and repeats those of a lost worker."""

import logging
import pickle
import re
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from contextvars import copy_context
from functools import partial
from math import inf
from threading import Condition
from time import perf_counter, sleep
from typing import Any

import distributed

from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError
from starcage_solvers.parallel import FREE_IN_WORKER
from starcage_solvers.parallel.backlog import BATCH_SECONDS, Backlog, Batch, attempt

CONNECT_SECONDS = 3
WORKERLESS_SECONDS = 30
BATCHES_A_SECOND = 100
"""About what one client can collect, so a large cluster gets longer batches."""


def map_on_cluster(
    function: Callable[[Any], Any],
    items: Iterable[Any],
    if_lost: Callable[[Any], Any],
    address: str,
) -> Generator[Any, None, None]:
    backlog = Backlog(1, if_lost)
    with closing(Cluster(address, backlog)) as cluster:
        backlog.start(cluster.watch)
        backlog.start(cluster.feed, function)
        yield from backlog.answers(items)


class Cluster:
    def __init__(self, address: str, backlog: Backlog) -> None:
        if not re.fullmatch(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):[0-9]{1,5}", address):
            raise PuzzleError(say("workers.bad_address", address=address))
        self._address, self._backlog = address, backlog
        self._in_flight: set[Any] = set()
        self._suspects: set[int] = set()
        """The places of the items that were in a batch that killed workers."""
        self._changed = Condition()
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Errors are raised instead.
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise PuzzleError(say("workers.unreachable", address=address)) from error

    def close(self) -> None:
        self._client.close()

    def watch(self) -> None:
        """Follow the cluster's size, and give up on a cluster that can do no more work."""
        staffed = perf_counter()
        while not self._backlog.closed:
            try:
                threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise PuzzleError(say("workers.scheduler_lost", address=self._address)) from error
            if threads:
                staffed = perf_counter()
                with self._changed:
                    self._backlog.workers = threads
                    self._backlog.batch_seconds = max(BATCH_SECONDS, threads / BATCHES_A_SECOND)
                    self._changed.notify()
            elif perf_counter() - staffed > WORKERLESS_SECONDS:
                raise PuzzleError(say("workers.no_workers", address=self._address))
            sleep(1)

    def feed(self, function: Callable[[Any], Any]) -> None:
        while batch := self._backlog.take():
            # Alone, which shows the culprit: Dask blames all that a dead worker was given.
            for place in self._suspects.intersection(batch):
                self._wait_until_idle()
                self._submit(function, {place: batch.pop(place)})
                self._wait_until_idle()
            if batch:
                self._submit(function, batch)

    def _submit(self, function: Callable[[Any], Any], batch: Batch) -> None:
        # As bytes, so that Dask does not search every item for tasks of its own.
        message = pickle.dumps((function, batch, 4 * self._backlog.batch_seconds))
        future = self._client.submit(_work, message, pure=False)
        with self._changed:
            self._in_flight.add(future)
            context = copy_context()  # For the language: Dask calls back in a thread of its own.
            future.add_done_callback(lambda _: context.run(self._collect, batch, future))
            self._changed.wait_for(lambda: len(self._in_flight) < 2 * self._backlog.workers)

    def _wait_until_idle(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._in_flight)

    def _collect(self, batch: Batch, future: Any) -> None:
        try:
            answers, seconds = pickle.loads(future.result())
            self._backlog.finish(answers, seconds)
            self._backlog.put({place: batch[place] for place in batch.keys() - answers})
        except distributed.KilledWorker:
            if self._suspects.issuperset(batch):
                self._backlog.give_up(*batch.popitem())
            self._suspects.update(batch)
            self._backlog.put(batch)
        except BaseException as error:
            cause = printable(f"{type(error).__name__}: {error}"[:200])
            message = say("workers.unfinished", address=self._address, cause=cause)
            self._backlog.fail(PuzzleError(message))
        with self._changed:
            self._in_flight.remove(future)
            self._changed.notify()


def _work(message: bytes) -> bytes:
    """Answer a batch, or its first part if the items are slower than was expected."""
    function, batch, patience = pickle.loads(message)
    FREE_IN_WORKER.set(partial(_free_memory, distributed.get_worker()))
    started = perf_counter()
    answers = {}
    for place, item in batch.items():
        answers[place] = attempt(function, item)
        if perf_counter() - started > patience:
            break
    return pickle.dumps((answers, perf_counter() - started))


def _free_memory(worker: distributed.Worker) -> float:
    """One thread's share of what is left before Dask pauses the worker, and soon kills it."""
    limit = worker.memory_manager.memory_limit or inf
    share = worker.memory_manager.memory_pause_fraction or 0.8
    return float(share * limit - worker.monitor.get_process_memory()) / worker.state.nthreads
