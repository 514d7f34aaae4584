"""Rules about variables that are true or false. A literal is a variable's number, or its negative.

Each kind states its rules once, to a `Formula`. That one makes clauses of them, and its subclasses
keep the sums for solvers that take those.
"""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from starcage_models.core.puzzle import Values

Choice = Mapping[int, int]
"""A literal for each value, of which exactly one is true."""


class Variables(NamedTuple):
    """What the first variables of a formula mean."""

    choices: Sequence[Choice]
    """For each cell."""
    last: int
    """Those after it are helpers."""
    legend: Sequence[str]

    def decode(self, true: Container[int]) -> Values:
        """From the variables that are true. Raises `ValueError` if a cell has no value."""
        return bytes(
            [
                next((value for value, x in choice.items() if (abs(x) in true) == (x > 0)), -1)
                for choice in self.choices
            ]
        )

    def forbidding(self, values: Values) -> list[int]:
        """A clause that every other solution meets: all have equally many true variables."""
        chosen = (choice[value] for choice, value in zip(self.choices, values, strict=True))
        return [-literal for literal in dict.fromkeys(chosen) if literal > 0]


class Formula:
    keeps_sums = False

    def __init__(self, add: Callable[[Sequence[int]], object]) -> None:
        self.add = add
        """Takes a clause."""
        self.variable_count = 0

    def variables(self, count: int) -> range:
        self.variable_count += count
        return range(self.variable_count - count + 1, self.variable_count + 1)

    def choice(self, digits: Collection[int]) -> Choice:
        literals = self.variables(len(digits))
        self.exactly_one(literals)
        return dict(zip(digits, literals, strict=True))

    def at_most_one(self, literals: Sequence[int]) -> None:
        for pair in combinations([-literal for literal in literals], 2):
            self.add(pair)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        self.at_most_one(literals)

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        """A sequential counter that bounds the sum from both sides, with one set of variables."""
        add, spare = self.add, len(literals) - count
        if min(count, spare) <= 0:
            facts = [[-literal if spare else literal] for literal in literals]
            for clause in [[]] if min(count, spare) else facts:
                add(clause)
            return
        # A level's variable g: its true literal has come, after at most g false ones.
        levels = [self.variables(spare) for _ in range(count)]
        for start, level in enumerate(levels):
            add((-level[0], literals[start]))
            for before, now, literal in zip(level, level[1:], literals[start + 1 :], strict=False):
                add((-before, now))
                add((-now, before, literal))
            add((level[-1], literals[start + spare]))
        for now, literal in zip(levels[0], literals, strict=False):
            add((-literal, now))
        for start, (lower, level) in enumerate(pairwise(levels), 1):
            for below, now, literal in zip(lower, level, literals[start:], strict=False):
                add((-literal, -below, now))
                add((-now, below))
        for full, literal in zip(levels[-1], literals[count:], strict=True):
            add((-full, -literal))

    def table(self, choices: Sequence[Choice], rows: Collection[Sequence[int]]) -> None:
        """The choices spell one of the rows. Propagation removes every digit without a row."""
        supports = [{digit: [-literal] for digit, literal in c.items()} for c in choices]
        if len(choices) == 2:
            for first, second in rows:
                supports[0][first].append(choices[1][second])
                supports[1][second].append(choices[0][first])
        else:
            for selected, row in zip(self.variables(len(rows)), rows, strict=True):
                for choice, support, digit in zip(choices, supports, row, strict=True):
                    self.add((-selected, choice[digit]))
                    support[digit].append(selected)
        for support in supports:
            for clause in support.values():
                self.add(clause)
