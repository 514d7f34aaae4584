"""The rules that a user adds to a puzzle: whether they fit it, their check, and their text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import mul
from typing import TYPE_CHECKING

from starcage_common.messages import Message, Series, say
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.rules import Different, Rule, Sum, Table

if TYPE_CHECKING:
    from starcage_models.core.grid import Cell
    from starcage_models.core.puzzle import Puzzle, Unit, Values

Added = Sum | Different | Table

ROWS_SHOWN = 6
"""Of a table, in its description."""


def fitted(puzzle: Puzzle, rules: Sequence[object]) -> Iterator[Added]:
    """Raises `PuzzleError` for one that the puzzle can't take."""
    for rule in rules:
        if not isinstance(rule, Added):
            if isinstance(rule, Rule) and rule in puzzle.rules:
                continue
            raise PuzzleError(say("rule.not_a_rule", what=type(rule).__name__))
        for cell in sorted({*rule.cells}.difference(puzzle._index)):
            raise PuzzleError(say("rule.cell_off_board", cell=cell))
        if isinstance(rule, Table):
            for value in sorted(set[int]().union(*rule.rows).difference(puzzle.domain)):
                raise PuzzleError(say("rule.no_such_value", value=value, known=puzzle._value_list))
        yield rule


def check_limits(rules: Sequence[Added]) -> None:
    if len(rules) > limits.RULE_COUNT:
        raise PuzzleError(say("rule.too_many", most=limits.RULE_COUNT))
    sizes = (len(x.cells) * (1 + len(x.rows) if isinstance(x, Table) else 1) for x in rules)
    if sum(sizes) > limits.RULES_SIZE:
        raise PuzzleError(say("rule.too_large", most=limits.RULES_SIZE))


def is_kept(rule: Added, values: Sequence[int]) -> bool:
    """The rule check, for the values of the rule's cells."""
    if isinstance(rule, Table):
        return tuple(values) in rule.rows
    if isinstance(rule, Different):
        return len(set(values)) == len(values)
    total = sum(map(mul, rule.weights, values))
    is_enough = rule.at_least is None or total >= rule.at_least
    return is_enough and (rule.at_most is None or total <= rule.at_most)


def broken(puzzle: Puzzle, values: Values) -> Iterator[tuple[Unit, str]]:
    """The rules that these values break, each with a message."""
    for number, rule in enumerate(puzzle._added):
        if not is_kept(rule, [values[place] for place in puzzle._places(rule.cells)]):
            unit = puzzle._added_units[number]
            yield unit, say("violation.rule", unit=unit, rule=description(puzzle, rule))


def line(puzzle: Puzzle, rule: Added) -> str:
    """In the text form."""
    cells = [*map(puzzle._cell_text, rule.cells)]
    if isinstance(rule, Table):
        words = ["table", *cells, "=", ", ".join(" ".join(map(str, row)) for row in rule.rows)]
    elif isinstance(rule, Different):
        words = ["different", *cells]
    else:
        terms = (x if w == 1 else f"{w}*{x}" for x, w in zip(cells, rule.weights, strict=True))
        ends = {">=": rule.at_least, "<=": rule.at_most}
        ends = ends if rule.exactly is None else {"=": rule.exactly}
        words = ["sum", *terms, *(f"{sign} {n}" for sign, n in ends.items() if n is not None)]
    return " ".join(filter(None, [*words, rule.name and f'"{rule.name}"']))


def description(puzzle: Puzzle, rule: Added) -> Message:
    """What the rule asks, as a main clause without a full stop."""
    cells = [*map(puzzle._cell_said, rule.cells)]
    if isinstance(rule, Different):
        return Message("rule.different", cells=cells)
    if isinstance(rule, Table):
        if not 0 < len(rule.rows) <= ROWS_SHOWN:
            return Message("rule.long_table", cells=cells, rows=len(rule.rows))
        rows = (Series(row, " ") for row in rule.rows)
        return Message("rule.table", cells=cells, rows=Series(rows, ", ", "grammar.or"))
    if {*rule.weights} != {1}:
        return Message("rule.total", terms=terms(puzzle, rule), amount=amount(rule))
    if puzzle._is_binary:
        last = rule.at_least if rule.at_most is None else rule.at_most
        return Message("rule.stars", cells=cells, amount=amount(rule), last=last)
    return Message("rule.total", terms=Series(cells, " + "), amount=amount(rule))


def terms(puzzle: Puzzle, rule: Sum) -> Series:
    """`r1c1 − 2 × r2c2`."""

    def term(place: int, cell: Cell, weight: int) -> Series:
        sign = ["−" if weight < 0 else "+"] if place or weight < 0 else []
        factor = [abs(weight), "×"] if abs(weight) != 1 else []
        return Series([*sign, *factor, puzzle._cell_said(cell)], " ")

    return Series(map(term, range(len(rule.cells)), rule.cells, rule.weights), " ")


def amount(rule: Sum) -> object:
    """`3`, `at least 3` or `2 to 4`."""
    if rule.exactly is not None:
        return rule.exactly
    if rule.at_most is None:
        return Message("rule.at_least", low=rule.at_least)
    if rule.at_least is None:
        return Message("rule.at_most", high=rule.at_most)
    return Message("rule.between", low=rule.at_least, high=rule.at_most)
