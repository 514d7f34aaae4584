"""A sweep in plain Python: the twin of the kernel's, and its stand-in."""

from collections import Counter
from collections.abc import Collection, Iterator
from time import perf_counter

from starcage_solvers.counting.moves import chosen
from starcage_solvers.counting.stages import Stage

ENTRY_BYTES = 200
"""What a dictionary takes for an entry with two small numbers, at worst: while it grows."""
MOST_STATES = 2**20
"""Larger dictionaries take so long to grow and to free that a time limit would be missed."""
SAMPLE_SIZE = 8192
"""About so many states set the threshold for thinning a layer."""
WORD = 2**64 - 1
CERTAIN = 2**53
"""A chance is a whole number below this."""


Step = tuple[int, int, int, int]
"""A state, a move, the state that it leads to, and the ways to reach the first."""


class Sweep:
    """It starts with one state, which is reached in one way.

    A stage is taken with `begin`, `advance` until it is done or must be cut short, and `end`.
    """

    def __init__(self, memory: int, threads: int, keeps_layers: bool) -> None:
        self._memory, self._keeps_layers = memory, keeps_layers
        self._earlier: list[dict[int, int]] = []
        self._latest, self._words = Counter({0: 1}), 1
        self.expanded = 0
        """How many states have taken this stage."""
        self.full = False
        """Whether this stage ran out of memory."""

    @property
    def size(self) -> int:
        return len(self._latest)

    @property
    def total(self) -> int:
        return self._latest.total()

    def begin(self, stage: Stage, width: int, seed: int | None = None) -> None:
        """Start a stage from about `width` of the states reached so far.

        Without a seed they are those with the most ways, and the total is a lower bound. With one
        they are drawn so that the total stays right on average.
        """
        self._source: dict[int, int] = self._latest
        if self.size > width and seed is not None:
            self._source = _thinned(self._latest, self._words, width, seed)
        elif self.size > width:
            self._source = dict(self._latest.most_common(width))
        self._stage, self._waiting, self._latest = stage, iter(self._source.items()), Counter()
        self._words = stage.words
        fitting = self._memory // (ENTRY_BYTES + 16 * stage.words)
        self._room = min(fitting // 2, MOST_STATES) - sum(map(len, self._earlier))
        self.expanded, self.full = 0, False

    def advance(self, seconds: float) -> float:
        """Go on with the stage for a while. Returns the share of it that is done."""
        end = perf_counter() + seconds
        for state, ways in self._waiting:
            for _, successor in successors(state, self._stage):
                self._latest[successor] += ways
            self.expanded += 1
            self.full = self.size > self._room
            if self.full or perf_counter() >= end:
                return self.expanded / len(self._source)
        return 1.0

    def end(self) -> None:
        if self._keeps_layers:
            self._earlier.append(self._source)

    def steps_into(self, number: int, stage: Stage, targets: Collection[int]) -> list[Step]:
        """How the stage with this number led to these states, if the layers were kept."""
        return [
            (state, move, successor, ways)
            for state, ways in self._earlier[number].items()
            for move, successor in successors(state, stage)
            if successor in targets
        ]


def _thinned(layer: dict[int, int], words: int, width: int, seed: int) -> dict[int, int]:
    """A state with fewer ways than the threshold gets that many, or none."""
    size = len(layer)
    sample = [
        ways
        for state, ways in layer.items()
        if size <= SAMPLE_SIZE or _chance(state, words, 1) * size < SAMPLE_SIZE * CERTAIN
    ]
    threshold = max(sample)
    for _ in range(8):
        threshold = -(-size * sum(min(ways, threshold) for ways in sample) // (width * len(sample)))
    return {
        state: max(ways, threshold)
        for state, ways in layer.items()
        if ways >= threshold or ways * CERTAIN > _chance(state, words, seed) * threshold
    }


def _chance(state: int, words: int, seed: int) -> int:
    """A random number for this state. It is the kernel's, so that a seed keeps the same states."""
    return _hash(_hash(state, words, seed), 1, seed) >> 11


def _hash(number: int, words: int, salt: int) -> int:
    for word in range(words):
        salt = (salt ^ number >> 64 * word) * 0x9E3779B97F4A7C15 & WORD
        salt ^= salt >> 32
    salt = salt * 0xD6E8FEB86659FD93 & WORD
    return salt ^ salt >> 32


def successors(state: int, stage: Stage) -> Iterator[tuple[int, int]]:
    """Each move that the state allows, and where it leads."""
    possible, untouched = (1 << stage.moves) - 1, state
    values = []
    for source, _, _, _, allowed in stage.fields:
        mask = (1 << (len(allowed) - 1).bit_length()) - 1
        untouched &= ~(mask << source)
        values.append(state >> source & mask)
        possible &= allowed[values[-1]]
    reached = dict.fromkeys(chosen(range(stage.moves), possible), untouched)
    for (_, target, effects, moves, _), value in zip(stage.fields, values, strict=True):
        for effect, having in zip(effects, moves, strict=True):
            if effect[value] and having & possible:
                for move in chosen(range(stage.moves), having & possible):
                    reached[move] |= effect[value] << target
    return iter(reached.items())
