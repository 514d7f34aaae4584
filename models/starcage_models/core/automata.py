"""Constraints as automata, which read the values of some cells one by one."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

Layer = Mapping[Any, Sequence[tuple[int, Hashable]]]
"""For one cell: from each state, the values that it can take, with the states they lead to."""


class Automaton(Protocol):
    """Takes a constraint's values in any order. It is hashable, and its states can be sorted."""

    @property
    def start(self) -> Any: ...
    def after(self, state: Any, value: int, /) -> Any: ...
    def accepts(self, state: Any, /) -> bool: ...


class Constraint(NamedTuple):
    cells: tuple[int, ...]
    """Places in reading order."""
    automaton: Automaton
    bounds: Callable[[Sequence[int]], tuple[range, ...]] | None = None
    """After each of the cells in this order, the states that the other rules leave possible."""
    negated: frozenset[int] = frozenset()
    """The cells whose values the automaton takes with a minus sign."""


class Total(NamedTuple):
    """The values add up to at least `low` and at most `high`."""

    low: int
    high: int
    start: int = 0

    def after(self, total: int, value: int) -> int:
        return total + value

    def accepts(self, total: int) -> bool:
        return self.low <= total <= self.high


class WeightedSum(NamedTuple):
    """The weights of the values add up to at least `low` and at most `high`."""

    weights: tuple[int, ...]
    """For each value from 0 on. None is negative."""
    low: int
    high: int

    @property
    def start(self) -> int:
        return 0

    def after(self, total: int, value: int) -> int:
        return min(total + self.weights[value], self.high + 1)

    def accepts(self, total: int) -> bool:
        return self.low <= total <= self.high


def occurrences(value: int, domain: range, least: int, most: int) -> WeightedSum:
    return WeightedSum(tuple(int(other == value) for other in range(domain.stop)), least, most)


def unrolled(constraint: Constraint, domains: Sequence[Collection[int]]) -> list[Layer]:
    """A layer for each cell, and a last one of the states that accept."""
    automaton = constraint.automaton
    states = [automaton.start]
    layers: list[Layer] = []
    for cell, domain in zip(constraint.cells, domains, strict=True):
        sign = -1 if cell in constraint.negated else 1
        layers.append({x: [(v, automaton.after(x, sign * v)) for v in domain] for x in states})
        states = sorted({after for moves in layers[-1].values() for _, after in moves})
    return [*layers, dict.fromkeys(filter(automaton.accepts, states), ())]
