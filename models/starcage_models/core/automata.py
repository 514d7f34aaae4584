"""Constraints as automata, which read the values of some cells one by one."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from starcage_common.frozen import Frozen

Layer = Mapping[Any, Sequence[tuple[int, Hashable]]]
"""For one cell: from each state, the values that it can take, with the states they lead to."""

Candidates = Sequence[Collection[int]]
"""The values that are still open to each of some cells, in their order."""

MOST_STATES = 2_000_000
"""Of one constraint, over all its cells."""


class TooManyStates(MemoryError):
    """As in a long sum with many different weights."""


class Automaton(Protocol):
    """Takes a constraint's values in any order. It is hashable, and its states can be sorted."""

    @property
    def start(self) -> Any: ...
    def after(self, state: Any, value: int, role: int, /) -> Any: ...
    def accepts(self, state: Any, /) -> bool: ...


class Constraint(NamedTuple):
    cells: tuple[int, ...]
    """Places in reading order."""
    automaton: Automaton
    roles: tuple[int, ...] = ()
    """What the automaton is told of each cell, if they differ: its weight, or its column."""
    bounds: Callable[["Constraint"], tuple[range, ...]] | None = None
    """After each of the cells in their order, the states that may still lead to a solution."""

    def in_order(self, key: Callable[[int], int]) -> "Constraint":
        cells = tuple(sorted(self.cells, key=key))
        role = dict(zip(self.cells, self.roles, strict=False))
        return self._replace(cells=cells, roles=self.roles and tuple(map(role.__getitem__, cells)))

    @property
    def each_role(self) -> tuple[int, ...]:
        return self.roles or (1,) * len(self.cells)


class Total(NamedTuple):
    """The values, each times its cell's weight, add up to at least `low` and at most `high`."""

    low: int
    high: int
    start: int = 0

    def after(self, total: int, value: int, weight: int) -> int:
        return total + weight * value

    def accepts(self, total: int) -> bool:
        return self.low <= total <= self.high


class TotalsInReach(Frozen):
    """The bounds of a `Total`: what the cells that are left can still make good."""

    low: int
    high: int
    lowest_value: int
    highest_value: int

    def __init__(self, low: int, high: int, lowest_value: int, highest_value: int) -> None:
        vars(self).update(
            low=low, high=high, lowest_value=lowest_value, highest_value=highest_value
        )

    def __call__(self, constraint: Constraint) -> tuple[range, ...]:
        low, high, bounds = self.low, self.high, []
        for weight in reversed(constraint.roles):
            bounds.append(range(low, high + 1))
            least, most = sorted((weight * self.lowest_value, weight * self.highest_value))
            low, high = low - most, high - least
        return tuple(bounds[::-1])


class Weights(dict[int, int]):
    """For each value. Never changed, so it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.values()))


class WeightedSum(NamedTuple):
    """The weights of the values add up to at least `low` and at most `high`."""

    weights: Weights
    """None is negative."""
    low: int
    high: int

    @property
    def start(self) -> int:
        return 0

    def after(self, total: int, value: int, _: int) -> int:
        return min(total + self.weights[value], self.high + 1)

    def accepts(self, total: int) -> bool:
        return self.low <= total <= self.high


def occurrences(value: int, domain: Sequence[int], least: int, most: int) -> WeightedSum:
    return WeightedSum(Weights({other: int(other == value) for other in domain}), least, most)


Rows = tuple[tuple[int, ...], ...]


class AnyRow(NamedTuple):
    """The values spell a row of a table. A state is the rows that fit so far."""

    start: Rows

    def after(self, rows: Rows, value: int, column: int) -> Rows:
        return tuple([row for row in rows if row[column] == value])

    def accepts(self, rows: Rows) -> bool:
        return bool(rows)


def unrolled(constraint: Constraint, domains: Candidates) -> list[Layer]:
    """A layer for each cell, and a last one of the states that accept."""
    automaton, bounds = constraint.automaton, constraint.bounds and constraint.bounds(constraint)
    states = [automaton.start]
    layers: list[Layer] = []
    for turn, (role, domain) in enumerate(zip(constraint.each_role, domains, strict=True)):
        if sum(map(len, layers)) + len(states) > MOST_STATES // len(domain):
            raise TooManyStates
        layers.append({x: [(v, automaton.after(x, v, role)) for v in domain] for x in states})
        reached = {after for moves in layers[-1].values() for _, after in moves}
        states = sorted(filter(bounds[turn].__contains__, reached) if bounds else reached)
    return [*layers, dict.fromkeys(filter(automaton.accepts, states), ())]
