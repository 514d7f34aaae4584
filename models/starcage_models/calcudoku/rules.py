"""The rules of a Calcudoku."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.calcudoku import cpsat
from starcage_models.calcudoku.fillings import Fillings, claims, diagram, paths
from starcage_models.calcudoku.goals import automata
from starcage_models.core.automata import Constraint
from starcage_models.core.errors import Unsupported
from starcage_models.core.rules import Different, Rule

if TYPE_CHECKING:
    from starcage_models.calcudoku.cage import Cage
    from starcage_models.calcudoku.puzzle import Calcudoku
    from starcage_models.core.cpsat import CpEncoding
    from starcage_models.core.encoding import Encoding
    from starcage_models.core.puzzle import Puzzle

LONGEST_TABLE = 1000
DIAGRAM_EFFORT = 10_000_000


def rules(puzzle: Calcudoku) -> Iterator[Rule]:
    # The cages come first, so that a cell gets no variables for digits that its cage rules out.
    for unit, cage in zip(puzzle._groups, puzzle.cages, strict=True):
        yield Arithmetic._own(cage.cells, unit, cage=cage)
    for unit in puzzle._distinct_units:
        yield Different._own(unit.cells, unit)


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Arithmetic(Rule):
    """The digits make the cage's clue. Its tables leave out those that repeat in a line."""

    cage: Cage = field(kw_only=True)

    @cached_property
    def _meaning(self) -> Hashable:
        return self.cage

    def _constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        for automaton in automata(self.cage, puzzle.domain):
            yield Constraint(puzzle._places(self.cells), automaton)

    def _encode(self, encoding: Encoding) -> None:
        """A table for a small cage, and running totals for a large one."""
        choices, digits = [encoding.choice(cell) for cell in self.cells], encoding.puzzle.domain
        layers = diagram(self.cage, [digits] * len(choices), DIAGRAM_EFFORT)
        if layers is None:
            raise Unsupported(say("solving.cage_too_large", clue=self.cage.clue))
        if (rows := paths(layers, claims(self.cage, digits), LONGEST_TABLE)) is not None:
            encoding.formula.table(choices, rows)
        else:
            ends = {after: () for moves in layers[-1].values() for _, after in moves}
            encoding.formula.diagram(choices, [*layers, ends])
        if encoding.tuned:
            self._claim_digits(encoding)

    def _post(self, model: CpEncoding) -> None:
        post = cpsat.post_combinations if model.uses("combinations") else cpsat.post_table
        post(model, self.cage)

    def _claim_digits(self, encoding: Encoding) -> None:
        """A digit that the cage needs in a line is nowhere else in that line."""
        puzzle = encoding.puzzle
        fillings = Fillings(self.cage, [puzzle.domain] * len(self.cells))
        for axis, line, digit in fillings.certain if fillings.exact and fillings.count else ():
            for place in range(puzzle.cells[-1][1 - axis] + 1):
                if (cell := (place, line) if axis else (line, place)) not in self.cells:
                    encoding.formula.add([-encoding.choice(cell)[digit]])


Arithmetic.__module__ = "starcage"  # For pickles. It is too slow to import for `publish`.
