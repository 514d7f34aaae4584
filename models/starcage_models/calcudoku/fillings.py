"""The ways to fill one cage, without a table of them.

The cells are filled in order. Partial fillings that agree on the arithmetic so far, and on the
digits in the lines that the cage has yet to visit, merge into one *state*. A *way* is a path
through the states. Sets of digits are bit masks: bit d stands for digit d.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache, reduce
from math import prod
from operator import and_, or_
from typing import TypeVar

from starcage_models.calcudoku.cages import Candidates, goals, within_bounds
from starcage_models.calcudoku.puzzle import Cage, Calcudoku

EFFORT = 20_000
"""Moves to try for one cage. A cage that needs more gets only the bounds of its arithmetic."""
LISTED = 1000
"""A cage with more ways than this has no list of them."""
FIELD = 17
"""Bits for one line's digits. Row r has field 2r, and column c has field 2c + 1."""

State = tuple[bool, int, int, int]
"""What is left of a `Goal` (multiply, total, largest or 0), and the digits used in the lines."""
Layer = dict[State, list[tuple[int, State]]]
"""For one cell: from each state, the digits that it can take, with the states they lead to."""
T = TypeVar("T")
Moves = list[tuple[int, T]]


@lru_cache(maxsize=2**12)
def members(mask: int) -> tuple[int, ...]:
    return tuple(bit for bit in range(mask.bit_length()) if mask >> bit & 1)


def combinations(puzzle: Calcudoku, cage: Cage, most: int) -> list[tuple[int, ...]]:
    """Up to `most` of the sorted sets of digits that can fill the cage on an empty board.

    There are none for a cage that is too large to work out.
    """
    ways = Ways(cage, [(2 << puzzle.size) - 2] * len(cage.cells), 5 * EFFORT)
    return ways.combinations(most) if ways.exact else []


class Ways:
    """Every way that fits these candidates. Unless `exact`, some that break a rule as well."""

    def __init__(self, cage: Cage, candidates: Sequence[int], effort: int = EFFORT) -> None:
        self.cage = cage
        self._lines = [1 << 2 * r * FIELD | 1 << (2 * c + 1) * FIELD for r, c in cage.cells]
        choices = [members(mask) for mask in candidates]
        layers = _layers(cage, choices, self._lines, effort)
        self.exact = layers is not None
        if layers is None:
            state, kept = (False, 0, 0, 0), within_bounds(cage, choices)
            layers = [{state: [(digit, state) for digit in digits]} for digits in kept]
        self._layers = layers
        self.digits = [
            sum({1 << digit for moves in layer.values() for digit, _ in moves}) for layer in layers
        ]
        """For each cell, the digits that some way gives it."""

    @cached_property
    def count(self) -> int:
        """A way that meets two goals counts twice."""
        return sum(self._fold(1, lambda _, moves: sum(count for _, count in moves)))

    @cached_property
    def listed(self) -> list[tuple[int, ...]] | None:
        if not self.exact or self.count > LISTED:
            return None
        empty: list[tuple[int, ...]] = [()]
        found = self._fold(empty, lambda _, moves: [(d, *w) for d, ways in moves for w in ways])
        return [way for ways in found for way in ways]

    def combinations(self, most: int) -> list[tuple[int, ...]]:
        def extend(_: int, moves: Moves[list[tuple[int, ...]]]) -> list[tuple[int, ...]]:
            return sorted({tuple(sorted((d, *rest))) for d, sets in moves for rest in sets})[:most]

        empty: list[tuple[int, ...]] = [()]
        return sorted({digits for sets in self._fold(empty, extend) for digits in sets})[:most]

    @cached_property
    def certain(self) -> list[tuple[int, int, int]]:
        """The digits that every way puts in a line: (0 for a row or 1, the line, the digit)."""

        def shared(cell: int, moves: Moves[int]) -> int:
            return reduce(and_, (later | self._lines[cell] << digit for digit, later in moves))

        bits = members.__wrapped__(reduce(and_, self._fold(0, shared)))
        return [(bit // FIELD % 2, bit // FIELD // 2, bit % FIELD) for bit in bits]

    def _fold(self, end: T, combine: Callable[[int, Moves[T]], T]) -> list[T]:
        """Work back from the last cell. Gives one value for each goal that can be met."""
        values: dict[State, T] = {}
        for cell in reversed(range(len(self._layers))):
            values = {
                state: combine(cell, [(digit, values.get(after, end)) for digit, after in moves])
                for state, moves in self._layers[cell].items()
            }
        return list(values.values())


def _layers(cage: Cage, choices: Candidates, lines: list[int], effort: int) -> list[Layer] | None:
    """The states that lie on some way, or None if finding them takes too much effort."""
    top = max(map(max, choices))
    states = {(multiply, total, largest or 0, 0) for multiply, total, largest in goals(cage, top)}
    layers: list[Layer] = []
    for cell, digits in enumerate(choices):
        if (effort := effort - len(states) * len(digits)) < 0:
            return None
        later = slice(cell + 1, None)
        layers.append(_layer(states, digits, lines[cell], choices[later], lines[later]))
        states = {after for moves in layers[-1].values() for _, after in moves}
    states = {state for state in states if not state[2]}
    for cell, layer in reversed(list(enumerate(layers))):
        live = {state: [m for m in moves if m[1] in states] for state, moves in layer.items()}
        layers[cell] = {state: moves for state, moves in live.items() if moves}
        states = set(layers[cell])
    return layers


def _layer(
    states: set[State], digits: Collection[int], lines: int, later: Candidates, ahead: list[int]
) -> Layer:
    """The moves for one cell after which the later cells may still meet the clue."""
    reach = [(total(map(min, later)), total(map(max, later))) for total in (sum, prod)]
    remembered = reduce(or_, ahead, 0) * ((1 << FIELD) - 1)
    layer: Layer = {}
    for state in states:
        multiply, left, wanted, used = state
        least, most = reach[multiply]
        moves = layer[state] = []
        for digit in digits:
            rest, remainder = divmod(left, digit) if multiply else (left - digit, 0)
            if least <= rest <= most and not remainder and not used & lines << digit:
                now_used = (used | lines << digit) & remembered
                moves.append((digit, (multiply, rest, wanted * (wanted != digit), now_used)))
    return layer
