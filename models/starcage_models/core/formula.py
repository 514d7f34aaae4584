"""Constraints on Boolean variables. A literal is a variable's number, or its negative.

A `Formula` makes clauses of them, and its subclasses keep the sums for solvers that take those.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations, pairwise

from starcage_models.core.automata import Layer

Choice = Mapping[int, int]
"""A literal for each value, of which exactly one is true."""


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
        self.define_one_of(literals)
        return dict(zip(digits, literals, strict=True))

    def define_one_of(self, literals: Sequence[int]) -> None:
        """Like `exactly_one`, but it says what a new variable means, so it is never relaxed."""
        self.exactly_one(literals)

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
        levels = [[*self.variables(spare)] for _ in range(count)]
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

    def between(self, low: int, high: int, literals: Sequence[int]) -> None:
        """So many of the literals are true. The bounds lie between 0 and their number."""
        if low == high:
            self.exactly(low, literals)
        else:
            self._at_most(high, literals)
            self._at_most(len(literals) - low, [-literal for literal in literals])

    def _at_most(self, count: int, literals: Sequence[int]) -> None:
        """A sequential counter. The count is positive."""
        spare = len(literals) - count
        if spare == 1:
            self.add([-literal for literal in literals])
        elif spare:
            # A level's variable g: its true literal has come, after at most g false ones.
            levels = [self.variables(spare) for _ in range(count)]
            for number, level in enumerate(levels):
                for gap, now in enumerate(level):
                    below = [-levels[number - 1][gap]] if number else []
                    self.add([-literals[number + gap], *below, now])
                for before, now in pairwise(level):
                    self.add((-before, now))
            for full, literal in zip(levels[-1], literals[count:], strict=True):
                self.add((-full, -literal))

    def linear(self, variables: Sequence[int], weights: Sequence[int], ends: Sequence[int]) -> None:
        """The variables' weighted sum lies between the two ends. Only if it `keeps_sums`."""
        raise NotImplementedError

    def difference(self, count: int, plus: Sequence[int], minus: Sequence[int]) -> None:
        """So many more of the first variables are true than of the second."""
        self.exactly(count + len(minus), [*plus, *[-literal for literal in minus]])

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

    def diagram(self, choices: Sequence[Choice], layers: Sequence[Layer]) -> list[range]:
        """The choices take a path into the extra, last layer. Gives each layer's variables."""
        variables = [self.variables(len(layer)) for layer in layers]
        nodes = [dict(zip(*pair, strict=True)) for pair in zip(layers, variables, strict=True)]
        self.add(variables[0])
        for layer, choice, here, onward in zip(layers, choices, nodes, nodes[1:], strict=False):
            for state, moves in layer.items():
                live = [(choice[value], onward[after]) for value, after in moves if after in onward]
                self.add([-here[state], *(literal for literal, _ in live)])
                self.add([-here[state], *{after for _, after in live}])
                for literal, after in live:
                    self.add((-here[state], -literal, after))
        return variables
