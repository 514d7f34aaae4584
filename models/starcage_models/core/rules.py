"""Rules as data. A puzzle lists its rules, and each type of rule translates itself.

A new type needs only `constraints`, as the other two translations follow from that.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from starcage_models.core.automata import Constraint, Total, occurrences, unrolled

if TYPE_CHECKING:
    from starcage_models.core.cpsat import CpEncoding
    from starcage_models.core.encoding import Encoding
    from starcage_models.core.grid import Cell
    from starcage_models.core.puzzle import Puzzle, Unit


@dataclass(frozen=True)
class Rule(ABC):
    cells: tuple[Cell, ...]
    _: KW_ONLY
    units: tuple[Unit, ...] = ()
    """What a conflict names for it. It lapses if one of them is left out."""

    @abstractmethod
    def constraints(self, puzzle: Puzzle) -> Iterable[Constraint]:
        """As automata, for counting."""

    def encode(self, encoding: Encoding) -> None:
        """On Booleans, for the exports, the certificates and other people's solvers."""
        puzzle, formula = encoding.puzzle, encoding.formula
        for constraint in self.constraints(puzzle):
            choices = [encoding.choice(puzzle.cells[place]) for place in constraint.cells]
            for states in formula.diagram(choices, unrolled(constraint, choices)):
                if formula.keeps_sums:  # CP-SAT would list a solution for each spare state.
                    formula.at_most_one(states)

    def post(self, model: CpEncoding) -> None:
        """To CP-SAT, for solving and for conflicts."""
        self.encode(model)


@dataclass(frozen=True)
class Sum(Rule):
    """The values of the cells, less those of `minus`, come to `low` at least and `high` at most."""

    low: int
    high: int
    minus: tuple[Cell, ...] = ()

    def constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        places, negated = puzzle._places(self.cells + self.minus), puzzle._places(self.minus)
        yield Constraint(places, Total(self.low, self.high), negated=frozenset(negated))

    def encode(self, encoding: Encoding) -> None:
        if len(self.cells) == 1 and not self.minus:
            choice = encoding.choice(*self.cells)
            encoding.formula.add([x for v, x in choice.items() if self.low <= v <= self.high])
        elif encoding.puzzle._is_binary and self.low == self.high:
            marks, less = encoding.marks(self.cells), encoding.marks(self.minus)
            encoding.formula.difference(self.low, marks, less)
        else:
            super().encode(encoding)

    def post(self, model: CpEncoding) -> None:
        total = sum(model.numbers(self.cells)) - sum(model.numbers(self.minus))
        model.cp.add_linear_constraint(total, self.low, self.high)


@dataclass(frozen=True)
class Different(Rule):
    """No two of the cells are equal. With a cell for each value, each value must occur."""

    def constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        places, least = puzzle._places(self.cells), int(len(self.cells) == len(puzzle.domain))
        for value in puzzle.domain:
            yield Constraint(places, occurrences(value, puzzle.domain, least, 1))

    def encode(self, encoding: Encoding) -> None:
        formula, domain = encoding.formula, encoding.puzzle.domain
        choices = [encoding.choice(cell) for cell in self.cells]
        state = formula.exactly_one if len(choices) == len(domain) else formula.at_most_one
        for value in domain:
            state([choice[value] for choice in choices if value in choice])

    def post(self, model: CpEncoding) -> None:
        if model.tuned and model.choices:  # The Booleans are there already.
            self.encode(model)
        else:
            model.cp.add_all_different(model.numbers(self.cells))


def rules_of(puzzle: Puzzle) -> Iterator[Rule]:
    """Those of its kind, and its givens."""
    yield from puzzle._rules()
    for unit, value in zip(puzzle._given_units, puzzle.givens.values(), strict=True):
        yield Sum(unit.cells, value, value, units=(unit,))
