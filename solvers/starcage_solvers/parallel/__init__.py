"""One function over many items: here, in threads, in several processes, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple, NoReturn, TypeVar

from starcage_common.messages import Message, language, say, speaking
from starcage_models.core.errors import PuzzleError, require_extra

Item = TypeVar("Item")
Answer = TypeVar("Answer")

WORKERS_DIED = Message("workers.died")

FREE_IN_WORKER: ContextVar[Callable[[], float]] = ContextVar("free_in_worker")
"""Bytes of memory. Set on a cluster, whose workers have limits that the system knows nothing of."""


class Workers(NamedTuple):
    jobs: int = 1
    scheduler: str | None = None


HERE = Workers()


def _give_up(item: object) -> NoReturn:
    raise PuzzleError(str(WORKERS_DIED))


def _in_language(chosen: str, function: Callable[[Item], Answer], item: Item) -> Answer:
    with speaking(chosen):
        return function(item)


def ordered_map(
    function: Callable[[Item], Answer],
    items: Iterable[Item],
    if_lost: Callable[[Item], Answer] = _give_up,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    threads: int = 1,
    waiting: Callable[[], object] = lambda: None,
) -> Generator[Answer, None, None]:
    """Like `map`: lazy, in input order, and an error rises where its item's answer was due.

    The function, items and answers must pickle. Ctrl-C first yields the answers that are ready,
    with gaps for those that are not. Closing the iterator ends the local workers.
    `if_lost` answers for an item that kills one worker after another. `threads` are used
    if there are no other workers, and suit a function that releases the GIL.
    While it waits for those, the caller's thread calls `waiting` often.
    All workers speak the caller's language.
    """
    if jobs < 1:
        raise PuzzleError(say("workers.jobs_not_positive", jobs=jobs))
    remote = partial(_in_language, language.get(), function)
    if scheduler is not None:
        require_extra("cluster", "distributed")
        from starcage_solvers.parallel.cluster import map_on_cluster

        return map_on_cluster(remote, items, if_lost, scheduler)
    if jobs > 1:
        from starcage_solvers.parallel.processes import map_in_processes

        return map_in_processes(remote, items, if_lost, jobs)
    if threads > 1:
        from starcage_solvers.parallel.threads import map_in_threads

        return map_in_threads(function, items, threads, waiting)
    return (function(item) for item in items)
