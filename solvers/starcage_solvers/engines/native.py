"""The engine that runs the compiled kernel.

The kernel searches in short slices without the GIL. Time limits and Ctrl-C are seen in between.
"""

import sys
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import Protocol

from starcage_common.messages import say
from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers import kernel
from starcage_solvers.engines import kernel_rules
from starcage_solvers.engines.budget import SLICE, Budget
from starcage_solvers.kinds import kind_of

BATCH = 256


class Search(Protocol):
    """A search that goes on where it paused. Each kind's `native.search` makes one."""

    def find(self, most: int, seconds: float, /) -> Sequence[Values]:
        """Further solutions: as many as it finds in that time, up to `most`."""

    def skip(self, most: int, seconds: float, /) -> int:
        """Like `find`, but only says how many."""

    @property
    def done(self) -> bool:
        """Whether every solution has been given."""

    @property
    def nodes(self) -> int: ...


def start(puzzle: Puzzle, budget: Budget) -> Search:
    if not kernel.AVAILABLE:
        raise Unsupported(say("solving.no_kernel", remedy=kernel.remedy()))
    begin, started = kind_of(puzzle).native or kernel_rules.search, perf_counter()
    try:
        search = begin(puzzle, budget)
    except OverflowError:
        raise Unsupported(say("solving.too_many_for_kernel")) from None
    budget.statistics.build_seconds += perf_counter() - started
    return search


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    return _slices(start(puzzle, budget), budget)


def _slices(search: Search, budget: Budget) -> Iterator[Values]:
    left = sys.maxsize if budget.wanted is None else budget.wanted
    while not search.done:
        budget.check()
        seconds = min(SLICE, budget.seconds_left)
        found = search.find(max(1, min(left, BATCH)), seconds)
        budget.statistics.nodes = search.nodes
        left -= len(found)
        yield from found
