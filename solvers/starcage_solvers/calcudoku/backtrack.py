"""Calcudoku by backtracking, in plain Python.

Each cell has *candidates*: the digits that it may still take. Lines, cages and added rules strike
candidates until none can, and then the search tries each candidate of one cell in turn. A box
counts as a line, and so does a cage without repeats. A cage keeps a *table* of its fillings from
the moment that they are few enough to list.
"""

from collections.abc import Iterable, Iterator

from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.bounds import within_bounds
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Values
from starcage_models.core.rules import Added
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.narrowing import narrowed
from starcage_solvers.engines.settings import Strategy

Line = tuple[Cell, ...]
Candidates = dict[Cell, frozenset[int]]
Tables = dict[Cell, list[fillings.Filling]]
"""By each cage's first cell."""
Narrowing = Iterator[tuple[Cell, Iterable[int]]]
"""Cells, each with the digits that it may keep."""

TABLE_EFFORT = 5000


def solutions(puzzle: Calcudoku, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    """Only full propagation sees the digit that has one place in a line, or that a cage claims."""
    full = strategy["propagation"] == "full"
    lines = [unit.cells for unit in puzzle._distinct_units]
    units: list[Line | Cage | Added] = [*lines, *puzzle.cages, *puzzle._added]
    units_of: dict[Cell, list[int]] = {cell: [] for cell in puzzle.cells}
    for number, unit in enumerate(units):
        for cell in unit if isinstance(unit, tuple) else unit.cells:
            units_of[cell].append(number)
    apart = {cage.cells[0]: puzzle._apart(cage) for cage in puzzle.cages}
    failures = [1] * len(units)

    def propagate(candidates: Candidates, tables: Tables, pending: set[int]) -> bool:
        while pending:
            budget.check()
            pending.remove(number := min(pending))  # Lines come first: they cost least.
            if isinstance(unit := units[number], Cage):
                narrowing = _by_cage(unit, candidates, tables, lines if full else (), apart)
            elif isinstance(unit, tuple):
                has_all = full and len(unit) >= puzzle.size
                narrowing = _by_line(unit, candidates, puzzle.domain if has_all else ())
            else:
                narrowing = _by_rule(unit, candidates)
            for cell, digits in narrowing:
                if not (kept := candidates[cell].intersection(digits)):
                    failures[number] += 1
                    return False
                if kept != candidates[cell]:
                    candidates[cell] = kept
                    pending.update(units_of[cell])
        return True

    def search(candidates: Candidates, tables: Tables, pending: set[int]) -> Iterator[Values]:
        def freedom(cell: Cell) -> float:
            return len(candidates[cell]) / sum(failures[unit] for unit in units_of[cell])

        if not propagate(candidates, tables, pending):
            return
        if not (open_cells := [cell for cell, digits in candidates.items() if len(digits) > 1]):
            yield puzzle._packed(digit for (digit,) in candidates.values())
            return
        cell = min(open_cells, key=freedom) if strategy["branching"] == "fewest" else open_cells[0]
        for digit in sorted(candidates[cell]):
            budget.statistics.add(decisions=1)
            guess = {cell: frozenset([digit])}
            yield from search(candidates | guess, dict(tables), set(units_of[cell]))

    start = dict.fromkeys(puzzle.cells, frozenset(puzzle.domain))
    start |= {cell: frozenset([digit]) for cell, digit in puzzle.givens.items()}
    return search(start, {}, set(range(len(units))))


def _by_line(line: Line, candidates: Candidates, needed: Iterable[int]) -> Narrowing:
    placed = {min(candidates[cell]): cell for cell in line if len(candidates[cell]) == 1}
    for cell in line:
        yield cell, [digit for digit in candidates[cell] if placed.get(digit, cell) == cell]
    for digit in set(needed).difference(placed):
        match [cell for cell in line if digit in candidates[cell]]:
            case []:
                yield line[0], ()
            case [cell]:
                yield cell, [digit]


def _by_rule(rule: Added, candidates: Candidates) -> Narrowing:
    kept = narrowed(rule, [candidates[cell] for cell in rule.cells]) or [()]
    return zip(rule.cells, kept, strict=False)


def _by_cage(
    cage: Cage,
    candidates: Candidates,
    tables: Tables,
    lines: Iterable[Line],
    apart: dict[Cell, fillings.Apart],
) -> Narrowing:
    first, digits = cage.cells[0], [candidates[cell] for cell in cage.cells]
    if first in tables:
        table = [row for row in tables[first] if all(map(frozenset.__contains__, digits, row))]
    elif fillings.table_effort(cage, digits) <= TABLE_EFFORT:
        table = fillings.table(cage, digits, apart[first])
    else:
        yield from zip(cage.cells, within_bounds(cage, digits), strict=True)
        return
    tables[first] = table
    for index, cell in enumerate(cage.cells):
        yield cell, {row[index] for row in table}
    for line in lines:
        # What every filling puts in a line, the rest of that line can't have.
        if len(inside := [i for i, cell in enumerate(cage.cells) if cell in line]) > 1:
            claimed = set.intersection(*({row[i] for i in inside} for row in table))
            yield from ((c, candidates[c] - claimed) for c in line if c not in cage.cells)
