"""A formula that is stated straight to a CP-SAT model.

It writes to the model's protocol buffer: on a small puzzle, a Python object for each literal would
take longer than the search.
"""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from starcage_models.core.cnf import Choice, Formula


class CpFormula(Formula):
    keeps_sums = True

    def __init__(self) -> None:
        self.cp = CpModel()
        self._new = new = self.cp.proto.constraints.add
        super().__init__(lambda clause: new().bool_or.literals.extend(_references(clause)))

    def variables(self, count: int) -> range:
        variables = self.cp.proto.variables
        self.variable_count = len(variables)  # With any that were made on `cp` itself.
        for _ in range(count):
            variables.add().domain.extend((0, 1))
        return super().variables(count)

    def at_most_one(self, literals: Sequence[int]) -> None:
        self._new().at_most_one.literals.extend(_references(literals))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self._new().exactly_one.literals.extend(_references(literals))

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        linear = self._new().linear
        linear.vars.extend([abs(x) - 1 for x in literals])
        linear.coeffs.extend([1 if x > 0 else -1 for x in literals])
        linear.domain.extend([count - sum(x < 0 for x in literals)] * 2)

    def boolean(self, variable: int) -> IntVar:
        return IntVar(self.cp.proto, variable - 1)

    def number(self, choice: Choice, least: int, most: int, name: str) -> IntVar:
        """An integer that has the chosen value."""
        number = self.cp.new_int_var(least, most, name)
        linear = self._new().linear
        linear.vars.extend([number.index, *_references([*choice.values()])])
        linear.coeffs.extend([-1, *choice])
        linear.domain.extend((0, 0))
        return number

    def total(self, variables: Sequence[int]) -> LinearExpr:
        return LinearExpr.sum([self.boolean(variable) for variable in variables])


def _references(literals: Sequence[int]) -> list[int]:
    """CP-SAT counts from 0, and its -1 is the negation of its 0."""
    return [x - 1 if x > 0 else x for x in literals]
