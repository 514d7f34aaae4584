"""Workers in this process. They stay only one item each ahead of the caller."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any

PAUSE = 0.02
"""Seconds between two calls of `waiting`."""


def map_in_threads(
    function: Callable[[Any], Any],
    items: Iterable[Any],
    threads: int,
    waiting: Callable[[], object],
) -> Generator[Any, None, None]:
    running: deque[Future[Any]] = deque()
    pool = ThreadPoolExecutor(threads)

    def oldest() -> Any:
        while wait([running[0]], PAUSE).not_done:
            waiting()
        return running.popleft().result()

    try:
        for item in items:
            running.append(pool.submit(copy_context().run, function, item))
            if len(running) > threads:
                yield oldest()
        while running:
            yield oldest()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
