"""Calcudoku as clauses: a table for a small cage, and a chain of running totals for a large one."""

from collections.abc import Sequence

from starcage_models.calcudoku.fillings import Layer, diagram, paths
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.cnf import Choice, Decoder, Formula, digit_decoder
from starcage_models.core.errors import Unsupported

LONGEST_TABLE = 1000
CHAIN_EFFORT = 10_000_000


def encode(puzzle: Calcudoku, formula: Formula) -> Decoder:
    choice = {cell: formula.choice(puzzle.domain) for cell in puzzle.cells}
    for line in (*puzzle.rows, *puzzle.columns):
        for digit in puzzle.domain:
            formula.exactly_one([choice[cell][digit] for cell in line])
    for cell, given in puzzle.givens.items():
        formula.add([choice[cell][given]])
    for cage in puzzle.cages:
        choices = [choice[cell] for cell in cage.cells]
        # The lines have clauses of their own, so the chain need not remember their digits.
        chain = diagram(cage, [puzzle.domain] * len(choices), CHAIN_EFFORT)
        if chain is None:
            raise Unsupported(f"the cage {cage.clue} is too large to write as clauses.")
        if (rows := paths(cage, chain, LONGEST_TABLE)) is not None:
            formula.table(choices, rows)
        else:
            _follow(chain, choices, formula)
    return digit_decoder(list(choice.values()))


def _follow(chain: list[Layer], choices: Sequence[Choice], formula: Formula) -> None:
    """Make the choices take a path through the chain."""
    nodes = [dict(zip(layer, formula.variables(len(layer)), strict=True)) for layer in chain]
    formula.add(list(nodes[0].values()))
    for layer, choice, here, onward in zip(chain, choices, nodes, [*nodes[1:], {}], strict=True):
        for state, moves in layer.items():
            formula.add([-here[state], *(choice[digit] for digit, _ in moves)])
            if onward:
                formula.add([-here[state], *{onward[after] for _, after in moves}])
                for digit, after in moves:
                    formula.add((-here[state], -choice[digit], onward[after]))
