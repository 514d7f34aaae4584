"""The rules of a Calcudoku."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.calcudoku import cpsat
from starcage_models.calcudoku.fillings import Fillings, diagram, paths
from starcage_models.calcudoku.goals import automata, goals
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
        yield Arithmetic(cage.cells, cage, units=(unit,))
    for line in puzzle.units[: 2 * puzzle.size]:
        yield Different(line.cells, units=(line,))


@dataclass(frozen=True)
class Arithmetic(Rule):
    """The digits make the cage's clue. Its tables leave out those that repeat in a line."""

    cage: Cage

    def constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        for automaton in automata(goals(self.cage, puzzle.domain), puzzle.domain[-1]):
            yield Constraint(puzzle._places(self.cells), automaton)

    def encode(self, encoding: Encoding) -> None:
        """A table for a small cage, and running totals for a large one."""
        choices = [encoding.choice(cell) for cell in self.cells]
        layers = diagram(self.cage, [encoding.puzzle.domain] * len(choices), DIAGRAM_EFFORT)
        if layers is None:
            raise Unsupported(say("solving.cage_too_large", clue=self.cage.clue))
        if (rows := paths(self.cage, layers, LONGEST_TABLE)) is not None:
            encoding.formula.table(choices, rows)
        else:
            ends = {after: () for moves in layers[-1].values() for _, after in moves}
            encoding.formula.diagram(choices, [*layers, ends])
        if encoding.tuned:
            self._claim_digits(encoding)

    def post(self, model: CpEncoding) -> None:
        (cpsat.post_combinations if model.tuned else cpsat.post_table)(model, self.cage)

    def _claim_digits(self, encoding: Encoding) -> None:
        """A digit that the cage needs in a line is nowhere else in that line."""
        digits = encoding.puzzle.domain
        fillings = Fillings(self.cage, [digits] * len(self.cells))
        for axis, line, digit in fillings.certain if fillings.exact and fillings.count else ():
            for place in range(len(digits)):
                if (cell := (place, line) if axis else (line, place)) not in self.cells:
                    encoding.formula.add([-encoding.choice(cell)[digit]])
