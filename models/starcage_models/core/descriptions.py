"""What an added rule asks, in words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, product
from operator import eq
from typing import TYPE_CHECKING

from starcage_common.messages import Message, Series, either
from starcage_common.text import signed
from starcage_models.core.rules import Added, Different, Sum, Table

if TYPE_CHECKING:
    from starcage_models.core.grid import Cell
    from starcage_models.core.puzzle import Puzzle, Unit

ROWS_SHOWN = 6
"""Of a table, in its description."""
CELLS_SHOWN = 4
"""So many cells are named one by one, even if they make a line or a block."""


def description(puzzle: Puzzle, rule: Added) -> Message:
    """What the rule asks, as a main clause without a full stop. A long table is only mentioned."""
    if isinstance(rule, Table):
        return _table(puzzle, rule, ROWS_SHOWN)
    cells, count = cells_said(puzzle, rule.cells), len(rule.cells)
    if isinstance(rule, Different):
        return Message("rule.different", cells=cells, count=count)
    asked = amount(rule.at_least, rule.at_most)
    if {*rule.weights} != {1}:
        code = "rule.star_total" if puzzle._is_binary else "rule.total"
        return Message(code, terms=terms(puzzle, rule), amount=asked)
    if puzzle._is_binary:
        last = rule.at_least if rule.at_most is None else rule.at_most
        return Message("rule.stars", cells=cells, count=count, amount=asked, last=last)
    total = Series(cells, " + ") if isinstance(cells, list) else Message("rule.sum_of", cells=cells)
    return Message("rule.total", terms=total, amount=asked)


def in_full(puzzle: Puzzle, rule: Added) -> Message:
    """The description, with all of a table."""
    if isinstance(rule, Table):
        return _table(puzzle, rule, len(rule.rows))
    return description(puzzle, rule)


def cells_said(puzzle: Puzzle, cells: tuple[Cell, ...]) -> list[object] | Message:
    """One by one, unless they are a line or a block of a board, in reading order."""
    said = [*map(puzzle._cell_said, cells)]
    if len(cells) <= CELLS_SHOWN or said != [*cells] or not _is_block(cells):
        return said
    if unit := _line_of(puzzle, cells):
        return Message("rule.cells_of", unit=unit)
    code = "rule.cells_from" if any(map(eq, cells[0], cells[-1])) else "rule.block_from"
    return Message(code, first=cells[0], last=cells[-1])


def _is_block(cells: tuple[Cell, ...]) -> bool:
    (top, left), (bottom, right) = cells[0], cells[-1]
    return cells == tuple(product(range(top, bottom + 1), range(left, right + 1)))


def _line_of(puzzle: Puzzle, cells: tuple[Cell, ...]) -> Unit | None:
    return next((x for x in puzzle.units if x.cells == cells and x.rule in ("row", "column")), None)


def _table(puzzle: Puzzle, rule: Table, most_rows: int) -> Message:
    """By the rows that it lacks, if those are far fewer."""
    cells, count = cells_said(puzzle, rule.cells), len(rule.cells)
    gap = _gap(rule) if puzzle._is_binary else None
    if gap is not None and (unit := _line_of(puzzle, rule.cells)):
        return Message("rule.gap", unit=unit, gap=gap)
    rows: Sequence[tuple[int, ...]] = rule.rows
    lacking = len(puzzle.domain) ** count - len(rows)
    is_negated = len(rows) > ROWS_SHOWN and 2 * lacking < len(rows)
    if is_negated:
        rows = sorted({*product(puzzle.domain, repeat=count)}.difference(rows))
    if not rows:
        return Message("rule.anything" if is_negated else "rule.nothing", cells=cells)
    if len(rows) > most_rows:
        return Message("rule.long_table", cells=cells, count=count, rows=len(rule.rows))
    if puzzle._is_binary:
        stars = ([*compress(rule.cells, row)] or Message("rule.no_star") for row in rows)
        code = "rule.star_table_but" if is_negated else "rule.star_table"
        return Message(code, cells=cells, rows=Series(stars, "; ", "rule.or_else"))
    # Brackets keep the rows of a long list apart, wherever its lines break.
    form = "({})" if count > 1 and len(rows) > ROWS_SHOWN else "{}"
    values = either(form.format(" ".join(map(signed, row))) for row in rows)
    code = "rule.table_but" if is_negated else "rule.table"
    return Message(code, cells=cells, count=count, rows=values)


def _gap(rule: Table) -> int | None:
    """The cells between two stars, if the table asks for just that."""
    stars = sorted([*compress(range(len(row)), row)] for row in rule.rows)
    if not stars or len(stars[0]) != 2:
        return None
    step = stars[0][1] - stars[0][0]
    return step - 1 if stars == [[x, x + step] for x in range(len(rule.cells) - step)] else None


def terms(puzzle: Puzzle, rule: Sum) -> Series:
    """`r1c1 − 2 × r2c2`."""

    def term(place: int, cell: Cell, weight: int) -> Series:
        sign = ["−" if weight < 0 else "+"] if place or weight == -1 else []
        factor = [abs(weight) if place else signed(weight), "×"] if abs(weight) != 1 else []
        return Series([*sign, *factor, puzzle._cell_said(cell)], " ")

    return Series(map(term, range(len(rule.cells)), rule.cells, rule.weights), " ")


def amount(low: int | None, high: int | None) -> object:
    """`3`, `at least 3` or `2 to 4`."""
    if low == high:
        return signed(low)
    code = "rule.at_most" if low is None else "rule.at_least" if high is None else "rule.between"
    return Message(code, low=signed(low), high=signed(high))
