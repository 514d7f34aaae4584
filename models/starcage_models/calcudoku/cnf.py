"""Calcudoku as a formula: a table for a small cage, and running totals for a large one."""

from collections.abc import Sequence

from starcage_models.calcudoku.fillings import Fillings, Layer, diagram, paths
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.cnf import Choice, Formula, Variables
from starcage_models.core.errors import Unsupported

LONGEST_TABLE = 1000
CHAIN_EFFORT = 10_000_000


def encode(puzzle: Calcudoku, formula: Formula) -> Variables:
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
    size, first = puzzle.size, puzzle.domain[0]
    number = f"(row * {size} + column) * {size} + k + 1"
    legend = [f"Variable {number} is true if that cell has the digit {first} + k."]
    legend.append("Rows, columns and k count from 0.")
    return Variables(list(choice.values()), size**3, legend)


def encode_tuned(puzzle: Calcudoku, formula: Formula) -> Variables:
    """Also the digits that a cage can't do without in one of its lines."""
    variables = encode(puzzle, formula)
    choice = dict(zip(puzzle.cells, variables.choices, strict=True))
    for cage in puzzle.cages:
        fillings = Fillings(cage, [puzzle.domain] * len(cage.cells))
        for axis, line, digit in fillings.certain if fillings.exact and fillings.count else ():
            for cell in (puzzle.rows, puzzle.columns)[axis][line]:
                if cell not in cage.cells:
                    formula.add([-choice[cell][digit]])
    return variables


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
