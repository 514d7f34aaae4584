"""A sweep in plain Python: the twin of the kernel's, and its stand-in."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from time import perf_counter

from starcage_solvers.counting.automata import DEAD
from starcage_solvers.counting.stages import Stage

ENTRY_BYTES = 200
"""What a dictionary takes for an entry with two small numbers, at worst: while it grows."""
MOST_STATES = 2**20
"""Larger dictionaries take so long to grow and to free that a time limit would be missed."""


class Sweep:
    """It starts with one state, which is reached in one way."""

    def __init__(self, memory: int, threads: int) -> None:
        self._memory = memory
        self._ways = Counter({0: 1})
        self.expanded = 0
        """How many states have taken this stage."""
        self.full = False
        """Whether this stage ran out of memory."""

    @property
    def size(self) -> int:
        return len(self._ways)

    @property
    def total(self) -> int:
        return self._ways.total()

    def begin(self, stage: Stage, width: int) -> None:
        """Start a stage from the states reached so far: the `width` that have the most ways."""
        ways = self._ways
        self._sources = (
            list(ways) if self.size <= width else nlargest(width, ways, ways.__getitem__)
        )
        self._stage, self._source_ways, self._ways = stage, ways, Counter()
        self._room = min(self._memory // 2 // (ENTRY_BYTES + 16 * stage.words), MOST_STATES)
        self.expanded, self.full = 0, False

    def advance(self, seconds: float) -> float:
        """Go on with the stage for a while. Returns the share of it that is done."""
        end = perf_counter() + seconds
        while self.expanded < len(self._sources):
            state = self._sources[self.expanded]
            for successor in successors(state, self._stage):
                self._ways[successor] += self._source_ways[state]
            self.expanded += 1
            self.full = self.size > self._room
            if self.full or perf_counter() >= end:
                return self.expanded / len(self._sources)
        return 1.0


def successors(state: int, stage: Stage) -> Iterator[int]:
    reached = dict.fromkeys(range(stage.moves), 0)
    untouched = state
    for source, target, effects, choices in stage.fields:
        mask = (1 << (len(effects[0]) - 1).bit_length()) - 1
        untouched &= ~(mask << source)
        outcomes = [effect[state >> source & mask] for effect in effects]
        reached = {
            move: bits | outcome << target
            for move, bits in reached.items()
            if (outcome := outcomes[choices[move]]) != DEAD
        }
    return (untouched | bits for bits in reached.values())
