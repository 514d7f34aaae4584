"""A sweep in plain Python: the twin of the kernel's, and its stand-in."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from time import perf_counter

from starcage.solvers.merging.rules import DEAD
from starcage.solvers.merging.steps import Step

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
        """How many states have taken this step."""
        self.full = False
        """Whether this step ran out of memory."""

    @property
    def size(self) -> int:
        return len(self._ways)

    @property
    def total(self) -> int:
        return self._ways.total()

    def begin(self, step: Step, width: int) -> None:
        """Start a step from the states reached so far: the `width` that have the most ways."""
        ways = self._ways
        self._sources = (
            list(ways) if self.size <= width else nlargest(width, ways, ways.__getitem__)
        )
        self._step, self._source_ways, self._ways = step, ways, Counter()
        self._room = min(self._memory // 2 // (ENTRY_BYTES + 16 * step.words), MOST_STATES)
        self.expanded, self.full = 0, False

    def advance(self, seconds: float) -> float:
        """Go on with the step for a while. Returns the share of it that is done."""
        end = perf_counter() + seconds
        while self.expanded < len(self._sources):
            state = self._sources[self.expanded]
            for successor in successors(state, self._step):
                self._ways[successor] += self._source_ways[state]
            self.expanded += 1
            self.full = self.size > self._room
            if self.full or perf_counter() >= end:
                return self.expanded / len(self._sources)
        return 1.0


def successors(state: int, step: Step) -> Iterator[int]:
    reached = dict.fromkeys(range(step.moves), 0)
    untouched = state
    for source, target, effects, choices in step.fields:
        mask = (1 << (len(effects[0]) - 1).bit_length()) - 1
        untouched &= ~(mask << source)
        outcomes = [effect[state >> source & mask] for effect in effects]
        reached = {
            move: bits | outcome << target
            for move, bits in reached.items()
            if (outcome := outcomes[choices[move]]) != DEAD
        }
    return (untouched | bits for bits in reached.values())
