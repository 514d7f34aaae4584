"""Constraints as clauses. A literal is a variable's number, or its negative."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations, pairwise

from starcage_models.core.puzzle import Values

Choice = Mapping[int, int]
"""A literal for each digit, of which exactly one is true."""

Decoder = Callable[[list[int]], tuple[Values, list[int]]]
"""From a model to the solution, and to true literals that no other solution has all of."""


class Formula:
    def __init__(self, add: Callable[[Sequence[int]], object]) -> None:
        self.add = add
        self._top = 0

    def variables(self, count: int) -> range:
        self._top += count
        return range(self._top - count + 1, self._top + 1)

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
        if spare <= 0:
            for clause in [[]] if spare else zip(literals):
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


def digit_decoder(choices: Sequence[Choice]) -> Decoder:
    """For a puzzle with one choice for each cell."""

    def decode(model: list[int]) -> tuple[Values, list[int]]:
        chosen = [pair for choice in choices for pair in choice.items() if model[pair[1] - 1] > 0]
        return bytes(digit for digit, _ in chosen), list({literal for _, literal in chosen})

    return decode
