"""The rules that a user adds to a puzzle: whether they fit it, their check, and their text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import mul
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.descriptions import description
from starcage_models.core.errors import PuzzleError
from starcage_models.core.rules import Added, Different, Rule, Table

if TYPE_CHECKING:
    from starcage_models.core.puzzle import Puzzle, Unit, Values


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
