"""A formula as linear constraints on variables that are 0 or 1."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from starcage_models.core.formula import Formula

Relation = Literal[">=", "<=", "="]


class Cardinality(NamedTuple):
    """How many of the literals are true."""

    literals: Sequence[int]
    relation: Relation
    bound: int

    def linear(self) -> tuple[dict[int, int], int]:
        """Each variable's coefficient, of which there is at least one, and the bound."""
        terms = {} if self.literals else {1: 0}
        for literal in self.literals:
            terms[abs(literal)] = terms.get(abs(literal), 0) + (1 if literal > 0 else -1)
        return terms, self.bound - sum(literal < 0 for literal in self.literals)


class LinearFormula(Formula):
    keeps_sums = True

    def __init__(self) -> None:
        self.constraints: list[Cardinality] = []
        super().__init__(lambda clause: self.constraints.append(Cardinality(clause, ">=", 1)))

    def at_most_one(self, literals: Sequence[int]) -> None:
        self.constraints.append(Cardinality(literals, "<=", 1))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.exactly(1, literals)

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        self.constraints.append(Cardinality(literals, "=", count))
