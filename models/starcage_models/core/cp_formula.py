"""A formula that is stated straight to a CP-SAT model."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from starcage_models.core.cnf import Formula


class CpFormula(Formula):
    keeps_sums = True

    def __init__(self) -> None:
        super().__init__(lambda clause: self.cp.add_bool_or(self._literals(clause)))
        self.cp = cp_model.CpModel()
        self.booleans: list[cp_model.IntVar] = []

    def variables(self, count: int) -> range:
        self.booleans += [self.cp.new_bool_var("") for _ in range(count)]
        return super().variables(count)

    def at_most_one(self, literals: Sequence[int]) -> None:
        self.cp.add_at_most_one(self._literals(literals))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.cp.add_exactly_one(self._literals(literals))

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        self.cp.add(self.total(literals) == count)

    def total(self, literals: Sequence[int]) -> cp_model.LinearExpr:
        return cp_model.LinearExpr.sum(self._literals(literals))

    def _literals(self, literals: Sequence[int]) -> list[cp_model.LiteralT]:
        return [self.booleans[x - 1] if x > 0 else ~self.booleans[-x - 1] for x in literals]
