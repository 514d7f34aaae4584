"""A formula as linear constraints on variables that are 0 or 1."""

from collections.abc import Sequence
from itertools import repeat
from typing import Literal, NamedTuple

from starcage_models.core.formula import Formula

Relation = Literal[">=", "<=", "="]


class Comparison(NamedTuple):
    """Of the number of true literals, or of their weights, with a bound."""

    literals: Sequence[int]
    relation: Relation
    bound: int
    weights: Sequence[int] = ()

    def linear(self) -> tuple[dict[int, int], int]:
        """Each variable's coefficient, of which there is at least one, and the bound."""
        terms = {} if self.literals else {1: 0}
        bound = self.bound
        for literal, weight in zip(self.literals, self.weights or repeat(1), strict=False):
            if literal < 0:
                bound, weight = bound - weight, -weight
            terms[abs(literal)] = terms.get(abs(literal), 0) + weight
        return terms, bound


class LinearFormula(Formula):
    keeps_sums = True

    def __init__(self) -> None:
        self.constraints: list[Comparison] = []
        super().__init__(lambda clause: self.constraints.append(Comparison(clause, ">=", 1)))

    def at_most_one(self, literals: Sequence[int]) -> None:
        self.constraints.append(Comparison(literals, "<=", 1))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.exactly(1, literals)

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        self.constraints.append(Comparison(literals, "=", count))

    def between(self, low: int, high: int, literals: Sequence[int]) -> None:
        self.linear(literals, (), (low, high))

    def linear(self, variables: Sequence[int], weights: Sequence[int], ends: Sequence[int]) -> None:
        low, high = ends
        sides: dict[Relation, int] = {"=": low} if low == high else {">=": low, "<=": high}
        self.constraints += (Comparison(variables, *side, weights) for side in sides.items())
