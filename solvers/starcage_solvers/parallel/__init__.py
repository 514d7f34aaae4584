"""One function over many items: here, in threads, in several processes, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, NoReturn, TypeVar

from starcage_models.core.errors import PuzzleError, require_extra

Item = TypeVar("Item")
Answer = TypeVar("Answer")

WORKERS_DIED = "each worker that took this puzzle died, perhaps for lack of memory."


class Workers(NamedTuple):
    jobs: int = 1
    scheduler: str | None = None


HERE = Workers()


def _give_up(item: object) -> NoReturn:
    raise PuzzleError(WORKERS_DIED)


def ordered_map(
    function: Callable[[Item], Answer],
    items: Iterable[Item],
    if_lost: Callable[[Item], Answer] = _give_up,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    threads: int = 1,
) -> Generator[Answer, None, None]:
    """Like `map`: lazy, in input order, and an error rises where its item's answer was due.

    The function, items and answers must pickle. Ctrl-C first yields the answers that are ready,
    with gaps for those that are not. Closing the iterator ends the local workers.
    `if_lost` answers for an item that kills one worker after another. `threads` are used
    if there are no other workers, and suit a function that releases the GIL.
    """
    if jobs < 1:
        raise PuzzleError(f"the number of jobs must be positive, not {jobs}.")
    if scheduler is not None:
        require_extra("cluster", "distributed")
        from starcage_solvers.parallel.cluster import map_on_cluster

        return map_on_cluster(function, items, if_lost, scheduler)
    if jobs > 1:
        from starcage_solvers.parallel.processes import map_in_processes

        return map_in_processes(function, items, if_lost, jobs)
    if threads > 1:
        from starcage_solvers.parallel.threads import map_in_threads

        return map_in_threads(function, items, threads)
    return (function(item) for item in items)
