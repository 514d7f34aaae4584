"""The ways to fill one cage, without a table of them.

The cells are filled in order. Partial fillings that agree on the arithmetic so far, and on the
digits in the lines that the cage has yet to visit, merge into one *state*. A *way* is a path
through the states. Sets of digits are bit masks: bit d stands for digit d.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, reduce
from math import prod
from operator import and_, or_
from typing import TypeVar

from starcage.models.calcudoku.puzzle import Cage, Calcudoku

EFFORT = 20_000
"""Moves to try for one cage. With more, the rule against repeats is left out; then the clue too."""
LISTED = 1000
"""A cage with more ways than this has no list of them."""
FIELD = 17
"""Bits for one line's digits. Row r has field 2r, and column c has field 2c + 1."""

State = tuple[str, int, int, int]
"""The operator, the sum or product so far, the largest digit for − and ÷, and the lines' digits."""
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
        layers = _layers(cage, candidates, self._lines, effort)
        self.exact = layers is not None
        if layers is None:
            layers = _layers(cage, candidates, [0] * len(candidates), effort // 4)
        if layers is None:
            state = ("", 0, 0, 0)
            layers = [{state: [(digit, state) for digit in members(m)]} for m in candidates]
        self._layers = layers
        self.digits = [
            sum({1 << digit for moves in layer.values() for digit, _ in moves}) for layer in layers
        ]
        """For each cell, the digits that some way gives it."""

    @cached_property
    def count(self) -> int:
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
        """Work back from the last cell. Gives one value for each operator that fits."""
        values: dict[State, T] = {}
        for cell in reversed(range(len(self._layers))):
            values = {
                state: combine(cell, [(digit, values.get(after, end)) for digit, after in moves])
                for state, moves in self._layers[cell].items()
            }
        return list(values.values())


def _layers(
    cage: Cage, candidates: Sequence[int], lines: list[int], effort: int
) -> list[Layer] | None:
    """The states that lie on some way, or None if finding them takes too much effort."""
    choices = [members(mask) for mask in candidates]
    states = {(operator, int(operator in "*/"), 0, 0) for operator in _operators(cage)}
    layers: list[Layer] = []
    for cell, digits in enumerate(choices):
        if (effort := effort - len(states) * len(digits)) < 0:
            return None
        ahead = reduce(or_, lines[cell + 1 :], 0) * ((1 << FIELD) - 1)
        advance = _arithmetic(cage.target, choices[cell + 1 :])
        layers.append(
            {
                state: [
                    (digit, (*reached, (state[3] | lines[cell] << digit) & ahead))
                    for digit in digits
                    if not state[3] & lines[cell] << digit and (reached := advance(state, digit))
                ]
                for state in states
            }
        )
        states = {after for moves in layers[-1].values() for _, after in moves}
    for layer in reversed(layers):
        for state, moves in list(layer.items()):
            layer[state] = [move for move in moves if move[1] in states]
            if not layer[state]:
                del layer[state]
        states = set(layer)
    return layers


def _operators(cage: Cage) -> str:
    return cage.operator.value or {1: "+", 2: "+*-/"}.get(len(cage.cells), "+*")


def _arithmetic(
    target: int, later: list[tuple[int, ...]]
) -> Callable[[State, int], tuple[str, int, int] | None]:
    """What a digit makes of a state, if the later cells may still meet the clue after it."""
    lowest, highest = [digits[0] for digits in later], [digits[-1] for digits in later]
    sums = range(target - sum(highest), target - sum(lowest) + 1)
    least, most = prod(lowest), prod(highest)
    top = max(highest, default=0)

    def advance(state: State, digit: int) -> tuple[str, int, int] | None:
        operator, total, largest, _ = state
        total = total + digit if operator in "+-" else total * digit
        if operator == "+":
            fits = total in sums
        elif operator == "*":
            fits = target % total == 0 and least <= target // total <= most
        else:
            largest = max(largest, digit)
            # Both say: the largest digit, counted twice, makes up for all digits and the clue.
            best = max(largest, top)
            spare = 2 * best - total - target if operator == "-" else best**2 - total * target
            fits = spare >= 0 if later else spare == 0
        return (operator, total, largest) if fits else None

    return advance
