"""The engine that runs the compiled kernel.

The kernel searches in short slices without the GIL. Time limits and Ctrl-C are seen in between.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any, Protocol

from starcage_common.messages import say
from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers import kernel
from starcage_solvers.engines import kernel_rules
from starcage_solvers.engines.budget import SLICE, Budget
from starcage_solvers.engines.settings import SEED, Strategy, switches
from starcage_solvers.kinds import kind_of

if TYPE_CHECKING:
    from starcage_solvers.engines.steps import Origin, Trace

_BOARDS = "stardoku", "calcudoku"
SETTINGS = (
    *switches("rows", "pieces", "bands", "totals", "crowding", kinds=("stardoku",)),
    *switches("claims", "beliefs", kinds=("calcudoku",)),
    *switches("endings", "ordering", kinds=("words",)),
    *switches("cuts", "diagrams", "learning", "minimising", "forgetting", kinds=_BOARDS),
    *switches("restarts", "activity", "target", kinds=_BOARDS),
    SEED,
)
"""The kernel asks for each technique by its name, where it would use it."""
USUAL = Strategy.usual(SETTINGS)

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
    def statistics(self) -> dict[str, int]: ...

    def trace(self, tell: Callable[..., None], /) -> None:
        """From now on it calls this with the parts of each `Step`. That takes one thread."""


def start(puzzle: Puzzle, budget: Budget, strategy: Strategy = USUAL) -> Search:
    if not kernel.AVAILABLE:
        raise Unsupported(say("solving.no_kernel", remedy=kernel.remedy()))
    begin, started = kind_of(puzzle).native or kernel_rules.search, perf_counter()
    try:
        search = begin(puzzle, budget, strategy)
    except OverflowError:
        raise Unsupported(say("solving.too_many_for_kernel")) from None
    budget.statistics.build_seconds += perf_counter() - started
    return search


def solutions(puzzle: Puzzle, budget: Budget, strategy: Strategy = USUAL) -> Iterator[Values]:
    search = start(puzzle, budget, strategy)
    if budget.trace:
        search.trace(partial(_tell, budget.trace))
    return _slices(search, budget, batch=1 if budget.trace else BATCH)


def _slices(search: Search, budget: Budget, batch: int) -> Iterator[Values]:
    left = sys.maxsize if budget.wanted is None else budget.wanted
    while not search.done:
        budget.check()
        seconds = min(SLICE, budget.seconds_left)
        try:
            found = search.find(max(1, min(left, batch)), seconds)
        finally:
            budget.statistics.counts = search.statistics
        left -= len(found)
        yield from found


def _tell(
    trace: "Trace", level: int, origin: "Origin", fact: Any, masks: list[int], failure: Any
) -> None:
    from starcage_solvers.engines.steps import Fact, Failure, Step

    if failure:
        reason, places, facts = failure
        failure = Failure(reason, places, [Fact(*each) for each in facts])
    trace(Step(level, origin, fact and Fact(*fact), masks, failure))
