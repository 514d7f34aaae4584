"""One function over many items: here, in several processes, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from typing import NoReturn, TypeVar

from starcage_models.core.errors import PuzzleError, require_extra

Item = TypeVar("Item")
Answer = TypeVar("Answer")

WORKERS_DIED = "each worker that took this puzzle died, perhaps for lack of memory."


def _give_up(item: object) -> NoReturn:
    raise PuzzleError(WORKERS_DIED)


def ordered_map(
    function: Callable[[Item], Answer],
    items: Iterable[Item],
    if_lost: Callable[[Item], Answer] = _give_up,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[Answer, None, None]:
    """Like `map`: lazy, in input order, and an error rises where its item's answer was due.

    The function, items and answers must pickle. Ctrl-C first yields the answers that are ready,
    with gaps for those that are not. Closing the iterator ends the local workers.
    `if_lost` answers for an item that kills one worker after another.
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
    return (function(item) for item in items)
