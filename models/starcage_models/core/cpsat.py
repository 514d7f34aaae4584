"""A puzzle's rules as a CP-SAT model: as they are stated, tuned, or with some of them left out."""

from collections.abc import Collection, Container, Iterable, Sequence

from ortools.sat.python.cp_model import CpModel, Domain, IntVar

from starcage_models.core.encoding import Encoding
from starcage_models.core.formula import Choice, Formula
from starcage_models.core.grid import Cell, cell_name
from starcage_models.core.model import Model
from starcage_models.core.puzzle import Puzzle, Unit

# The tuned models already hold what these passes would look for, so they only cost time.
LEAN = {"cp_model_probing_level": 0, "linearization_level": 0, "symmetry_level": 0}
NO_PRESOLVE = {"cp_model_presolve": False, "use_sat_inprocessing": False}


def build(puzzle: Puzzle, tuned: bool, off: Container[str] = ()) -> Model:
    """Unless `tuned`, this is the textbook model: the rules, with CP-SAT's own settings."""
    model = CpEncoding(puzzle, tuned, off)
    for rule in model.rules():
        rule._post(model)
    variables = dict(zip(puzzle.cells, model.numbers(puzzle._unknowns), strict=True))
    parameters = model.parameters if model.uses("lean") else {}
    listing = {"enumerate_all_solutions": True} if model.uses("listing") else {}
    return Model(puzzle, model.cp, variables, parameters | listing)


def relax(puzzle: Puzzle, units: Sequence[Unit]) -> tuple[Model, dict[Unit, IntVar]]:
    """Only the rules of these units, each of which applies while its literal is true."""
    model = CpEncoding(puzzle, tuned=True, is_whole=False)
    holds = {unit: model.cp.new_bool_var("") for unit in units}
    implied = [rule for rule in puzzle._implied_rules() if rule._units]
    rules = [x for x in (*puzzle._all_rules(), *implied) if all(u in holds for u in x._units)]
    cells = sorted({cell for rule in rules for cell in rule.cells})
    for cell in cells:
        model.choice(cell)
    variables = dict(zip(cells, model.numbers(cells), strict=True))
    constraints = model.cp.proto.constraints
    for rule in rules:
        first = len(constraints)
        rule._post(model)
        conditions = [holds[unit].index for unit in rule._units]
        for number in range(first, len(constraints)):
            if number not in model.formula.definitions:
                constraints[number].enforcement_literal.extend(conditions)
    # Workers race, and a conflict should be the same each time.
    return Model(puzzle, model.cp, variables, model.parameters | {"num_workers": 1}), holds


class CpFormula(Formula):
    """Writes to the protocol buffer: an object for each literal would cost more than the search."""

    keeps_sums = True

    def __init__(self, cp: CpModel) -> None:
        self.definitions: set[int] = set()
        """The constraints that only say what a variable means, by their numbers."""
        self._variables, self._constraints = cp.proto.variables, cp.proto.constraints
        self._new = new = self._constraints.add
        super().__init__(lambda clause: new().bool_or.literals.extend(_references(clause)))

    def variables(self, count: int) -> range:
        first = len(self._variables) + 1  # After any that were made on the model itself.
        for _ in range(count):
            self._variables.add().domain.extend((0, 1))
        return range(first, first + count)

    def define_one_of(self, literals: Sequence[int]) -> None:
        self.definitions.add(len(self._constraints))
        self._new().exactly_one.literals.extend(_references(literals))

    def at_most_one(self, literals: Sequence[int]) -> None:
        self._new().at_most_one.literals.extend(_references(literals))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self._new().exactly_one.literals.extend(_references(literals))

    def between(self, low: int, high: int, literals: Sequence[int]) -> None:
        if (low, high) == (0, 1):
            self.at_most_one(literals)
        else:
            negated = sum(x < 0 for x in literals)
            signs = [1 if x > 0 else -1 for x in literals]
            self.linear([*map(abs, literals)], signs, (low - negated, high - negated))

    def difference(self, count: int, plus: Sequence[int], minus: Sequence[int]) -> None:
        self.linear([*plus, *minus], [1] * len(plus) + [-1] * len(minus), (count, count))

    def linear(
        self, variables: Sequence[int], weights: Sequence[int], ends: Sequence[int], *only_if: int
    ) -> None:
        """The variables' weighted sum lies in one of some ranges, which are given by their ends."""
        constraint = self._new()
        if only_if:
            constraint.enforcement_literal.extend(_references(only_if))
        linear = constraint.linear
        linear.vars.extend(_references(variables))
        linear.coeffs.extend(weights)
        linear.domain.extend(ends)


class CpEncoding(Encoding):
    """A cell has an integer, Booleans or both, as the rules ask for them."""

    formula: CpFormula

    def __init__(
        self, puzzle: Puzzle, tuned: bool, off: Container[str] = (), is_whole: bool = True
    ) -> None:
        self.cp = CpModel()
        super().__init__(puzzle, CpFormula(self.cp), tuned, off)
        self.is_whole = is_whole
        """Whether all rules hold, so that one may rely on the others."""
        self.parameters = LEAN | NO_PRESOLVE
        self._numbers: dict[Cell, IntVar] = {}
        self._domain = Domain.from_values(puzzle.domain)

    def numbers(self, cells: Iterable[Cell]) -> list[IntVar]:
        known = self._numbers
        return [known[cell] if cell in known else self._new_number(cell) for cell in cells]

    def keep_presolve(self) -> None:
        """For a rule that leaves CP-SAT something to work out."""
        self.parameters = LEAN

    def _new_number(self, cell: Cell) -> IntVar:
        name = cell_name(cell)
        if self.puzzle._is_binary:
            self._numbers[cell] = IntVar(self.cp.proto, self.choices[cell][1] - 1).with_name(name)
        else:
            self._numbers[cell] = self.cp.new_int_var_from_domain(self._domain, name)
            if cell in self.choices:
                self._link(self._numbers[cell], self.choices[cell])
        return self._numbers[cell]

    def _new_choice(self, cell: Cell, values: Collection[int]) -> Choice:
        choice = self.formula.choice(values)
        if cell in self._numbers:
            self._link(self._numbers[cell], choice)
        return choice

    def _link(self, number: IntVar, choice: Choice) -> None:
        self.formula.linear([number.index + 1, *choice.values()], [-1, *choice], (0, 0))


def _references(literals: Iterable[int]) -> list[int]:
    """CP-SAT counts from 0, and its -1 is the negation of its 0."""
    return [x - 1 if x > 0 else x for x in literals]
