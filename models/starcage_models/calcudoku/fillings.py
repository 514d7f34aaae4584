"""The fillings of one cage, as a decision diagram.

The cells are filled in order. Partial fillings that leave the same goal, and that agree on the
digits in the lines that the cage has yet to visit, merge into one *state*. A *filling* is a path
through the states.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache, reduce
from math import inf, prod
from operator import and_, or_
from typing import TypeVar

from starcage_models.calcudoku.bounds import within_bounds
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.goals import Digits, Goal, goals, remainders, span
from starcage_models.core.automata import Candidates
from starcage_models.core.grid import Cell

EFFORT = 20_000
"""Moves to try for one cage. A cage that needs more gets only the bounds of its arithmetic."""
LISTED = 1000
"""A cage with more fillings than this has no short list of them."""

Groups = tuple[tuple[Cell, ...], ...]
Apart = Groups
"""Groups of a cage's cells that must differ, besides those in one line."""
Claims = list[dict[int, int]]
"""For each cell and digit, a bit for that digit in each of the cell's lines and groups."""
Filling = tuple[int, ...]
State = tuple[Goal, int]
"""What is left of a goal, and the claims that its digits have made."""
Layer = dict[State, list[tuple[int, State]]]
"""For one cell: from each state, the digits that it can take, with the states they lead to."""
T = TypeVar("T")
Moves = list[tuple[int, T]]


def table_effort(cage: Cage, candidates: Candidates) -> int:
    """About how many rows `table` tries at most. A sum or a product settles the last cell."""
    is_free = all(candidates) and any(not goal.fold for goal in goals(cage, span(candidates)))
    return prod(sorted(map(len, candidates))[: None if is_free else -1])


def table(cage: Cage, candidates: Candidates, apart: Apart = ()) -> list[Filling]:
    """Each way to meet the clue with no digit twice in a line. Ask `table_effort` first."""
    layers = diagram(cage, candidates, inf) if all(candidates) else None
    return (layers and paths(layers, claims(cage, span(candidates), apart))) or []


def paths(layers: list[Layer], taken: Claims, most: float = inf) -> list[Filling] | None:
    """Those without a digit twice in a line, or None if more than `most` are on the way."""
    found: list[tuple[Filling, int, State]] = [((), 0, state) for state in layers[0]]
    for layer, bits in zip(layers, taken, strict=True):
        found = [
            ((*digits, digit), used | bits[digit], after)
            for digits, used, state in found
            for digit, after in layer[state]
            if not used & bits[digit]
        ]
        if len(found) > most:
            return None
    # 1 and 2 make a hidden 2 by × and by ÷, but count once.
    return sorted({digits for digits, _, _ in found})


def combinations(cage: Cage, digits: Digits, most: int, apart: Apart = ()) -> list[Filling]:
    """Up to `most` of the sorted sets of digits that can fill the cage on an empty board.

    There are none for a cage that is too large to work out.
    """
    fillings = Fillings(cage, [digits] * len(cage.cells), 5 * EFFORT, apart)
    return fillings.combinations(most) if fillings.exact else []


class Fillings:
    """All that fit these candidates. Unless `exact`, some that break a rule as well."""

    def __init__(
        self, cage: Cage, candidates: Candidates, effort: float = EFFORT, apart: Apart = ()
    ) -> None:
        self.cage, self._span = cage, span(candidates)
        self._claims = claims(cage, self._span, apart)
        layers = diagram(cage, candidates, effort, self._claims)
        self.exact = layers is not None
        if layers is None:
            state, kept = (Goal(), 0), within_bounds(cage, candidates)
            layers = [{state: [(digit, state) for digit in digits]} for digits in kept]
        self._layers = layers

    @cached_property
    def digits(self) -> list[set[int]]:
        """For each cell, the digits that some filling gives it."""
        return [{digit for moves in x.values() for digit, _ in moves} for x in self._layers]

    @cached_property
    def count(self) -> int:
        """A filling that meets two goals counts twice."""
        return sum(self._fold(1, lambda _, moves: sum(count for _, count in moves)))

    @cached_property
    def listed(self) -> list[Filling] | None:
        return paths(self._layers, self._claims) if self.exact and self.count <= LISTED else None

    def combinations(self, most: int) -> list[Filling]:
        def extend(_: int, moves: Moves[list[Filling]]) -> list[Filling]:
            return sorted({tuple(sorted((d, *rest))) for d, sets in moves for rest in sets})[:most]

        empty: list[Filling] = [()]
        return sorted({digits for sets in self._fold(empty, extend) for digits in sets})[:most]

    @cached_property
    def certain(self) -> list[tuple[int, int, int]]:
        """The digits that every filling puts in a line: (0 for a row or 1, the line, the digit)."""
        lines = _lines(self.cage)
        held = zip(lines, self.always_in(tuple(lines.values())), strict=True)
        return [(axis, index, digit) for (index, axis), digits in held for digit in digits]

    def always_in(self, groups: Groups) -> list[list[int]]:
        """For each group of cells, the digits that every filling puts there. It needs a filling."""
        bits = _fields(self.cage, self._span, groups)

        def shared(cell: int, moves: Moves[int]) -> int:
            return reduce(and_, (later | bits[cell][digit] for digit, later in moves))

        held, width = reduce(and_, self._fold(0, shared)), len(self._span)
        fields = (held >> field * width for field in range(len(groups)))
        return [[x for rank, x in enumerate(self._span) if field >> rank & 1] for field in fields]

    def _fold(self, end: T, combine: Callable[[int, Moves[T]], T]) -> list[T]:
        """Work back from the last cell. Gives one value for each goal that can be met."""
        values: dict[State, T] = {}
        for cell in reversed(range(len(self._layers))):
            values = {
                state: combine(cell, [(digit, values.get(after, end)) for digit, after in moves])
                for state, moves in self._layers[cell].items()
            }
        return list(values.values())


def diagram(
    cage: Cage, candidates: Candidates, effort: float, taken: Claims | None = None
) -> list[Layer] | None:
    """The states that lie on some path, or None if finding them takes too much effort.

    Without `taken`, a path may repeat a digit in a line, and there are far fewer states.
    """
    possible = span(candidates)
    taken = taken or [dict.fromkeys(possible, 0)] * len(candidates)
    states = {(goal, 0) for goal in goals(cage, possible)}
    layers: list[Layer] = []
    for cell, digits in enumerate(candidates):
        if (effort := effort - len(states) * len(digits)) < 0:
            return None
        layers.append(_layer(states, possible, candidates[cell:], taken[cell:]))
        states = {after for moves in layers[-1].values() for _, after in moves}
    states = {state for state in states if state[0].met}
    for cell, layer in reversed(list(enumerate(layers))):
        live = {state: [m for m in moves if m[1] in states] for state, moves in layer.items()}
        layers[cell] = {state: moves for state, moves in live.items() if moves}
        states = set(layers[cell])
    return layers


def _lines(cage: Cage) -> dict[tuple[int, int], tuple[Cell, ...]]:
    """Its cells in each line that it meets, by the line's number, and 0 for a row or 1."""
    lines = sorted({(cell[axis], axis) for cell in cage.cells for axis in (0, 1)})
    return {(n, axis): tuple(x for x in cage.cells if x[axis] == n) for n, axis in lines}


@lru_cache(maxsize=2**12)
def claims(cage: Cage, digits: Digits, apart: Apart = ()) -> Claims:
    """A line within one of the groups is left out: it would only split states."""
    lines = (x for x in _lines(cage).values() if not any({*x} <= {*group} for group in apart))
    return _fields(cage, digits, (*lines, *apart))


@lru_cache(maxsize=2**12)
def _fields(cage: Cage, digits: Digits, groups: Groups) -> Claims:
    """Each group has a field with a bit for each digit."""
    fields = (
        sum(1 << field * len(digits) for field, group in enumerate(groups) if cell in group)
        for cell in cage.cells
    )
    return [{digit: first << rank for rank, digit in enumerate(digits)} for first in fields]


def _layer(states: set[State], possible: Digits, candidates: Candidates, taken: Claims) -> Layer:
    """The moves for the first cell after which the others may still meet the clue."""
    digits, *later = candidates
    lowest, highest = [*map(min, later)], [*map(max, later)]
    sums = sum(lowest), sum(highest)
    if possible[0] < 0:  # A product leaves out the signs.
        lowest, highest = [0], [max(map(abs, each)) for each in later]
    spans = (0, 0), sums, (prod(lowest), prod(highest))  # By fold.
    ahead = reduce(or_, [bits[possible[0]] for bits in taken[1:]], 0)
    remembered = ahead * ((1 << len(possible)) - 1)
    options: dict[Goal, list[tuple[int, int, Goal]]] = {}
    layer: Layer = {}
    for state in states:
        goal, used = state
        if goal not in options:
            least, most = spans[goal.fold]
            options[goal] = [
                (digit, taken[0][digit], left)
                for digit, left in remainders(goal, possible).items()
                if least <= left.total <= most and digit in digits
            ]
        layer[state] = [
            (digit, (left, (used | bits) & remembered))
            for digit, bits, left in options[goal]
            if not used & bits
        ]
    return layer
