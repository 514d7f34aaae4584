"""A linear constraint on the values of some cells."""

from typing import NamedTuple


class WeightedSum(NamedTuple):
    """The weights of the values add up to at least `low` and at most `high`.

    It is an automaton too, whose state is the sum so far.
    """

    weights: tuple[int, ...]
    """For each value from 0 on."""
    low: int
    high: int

    @property
    def start(self) -> int:
        return 0

    def after(self, total: int, value: int) -> int:
        return min(total + self.weights[value], self.high + 1)

    def accepts(self, total: int) -> bool:
        return self.low <= total <= self.high
