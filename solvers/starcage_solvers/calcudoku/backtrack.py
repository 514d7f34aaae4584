"""Calcudoku by backtracking, in plain Python.

Each cell has *candidates*: the digits that it may still take. Lines, cages and added rules strike
candidates until none can, and then the search tries each candidate of one cell in turn. A box
counts as a line, and so does a cage without repeats. A cage keeps a *table* of its fillings from
the moment that they are few enough to list.
"""

from collections.abc import Iterator
from functools import partial

from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.bounds import within_bounds
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.candidate_search import (
    Candidates,
    CandidateSearch,
    Constraint,
    Narrowing,
    Tables,
    added_rules,
    all_different,
)
from starcage_solvers.engines.settings import Strategy

Line = tuple[Cell, ...]

TABLE_EFFORT = 5000


def solutions(puzzle: Calcudoku, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    """Only full propagation sees the digit that has one place in a line, or that a cage claims."""
    full = strategy["propagation"] == "full"
    lines = [unit.cells for unit in puzzle._distinct_units]
    constraints = [
        all_different(line, puzzle.domain if full and len(line) >= puzzle.size else ())
        for line in lines
    ]
    for cage in puzzle.cages:
        shared = [line for line in lines if full and len({*cage.cells}.intersection(line)) > 1]
        narrow = partial(_by_cage, cage, puzzle._apart(cage), shared)
        constraints.append(Constraint(cage.cells, narrow))
    return iter(CandidateSearch(puzzle, budget, strategy, constraints + added_rules(puzzle)))


def _by_cage(
    cage: Cage, apart: fillings.Apart, lines: list[Line], candidates: Candidates, tables: Tables
) -> Narrowing:
    first, digits = cage.cells[0], [candidates[cell] for cell in cage.cells]
    if first in tables:
        table = [row for row in tables[first] if all(map(frozenset.__contains__, digits, row))]
    elif fillings.table_effort(cage, digits) <= TABLE_EFFORT:
        table = fillings.table(cage, digits, apart)
    else:
        yield from zip(cage.cells, within_bounds(cage, digits), strict=True)
        return
    tables[first] = table
    for index, cell in enumerate(cage.cells):
        yield cell, {row[index] for row in table}
    for line in lines:
        # What every filling puts in a line, the rest of that line can't have.
        inside = [index for index, cell in enumerate(cage.cells) if cell in line]
        claimed = set.intersection(*({row[index] for index in inside} for row in table))
        yield from ((cell, candidates[cell] - claimed) for cell in line if cell not in cage.cells)
