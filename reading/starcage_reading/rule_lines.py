"""The lines of added rules: `sum`, `different` and `table`."""

import re
from collections.abc import Iterator
from itertools import product
from typing import TypeVar

from starcage_common.messages import say
from starcage_models.core import added, limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.rules import Added, Different, Sum, Table
from starcage_reading.excerpt import Excerpt
from starcage_reading.keys import Meaning
from starcage_reading.limits import RULES_LENGTH
from starcage_reading.lines import RULE_WORD, on_line, quoted
from starcage_reading.patterns import pattern

P = TypeVar("P", bound=Puzzle)

_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">="})
_NAME = pattern(r'["“”](.*)["“”]$')
_CELL = r"r(\d{1,4})c(\d{1,4})"
_TERM = pattern(
    rf"(?i)(?:([-+]) ?)?(?:([-+]?\d{{1,30}}) ?\* ?)?"
    rf"(?:{_CELL}(?: ?: ?{_CELL})?|([^\W\d_]))(?:[ ,;]++|(?=[-+])|$)"
)
_BOUND = pattern(r"(==?|<=|>=) ?([-+]?\d{1,30})(?: |$)")
_NUMBER = pattern(r"[-+]?\d{1,30}")
_STAR_VALUES = {"*": "1", "★": "1", "x": "0", "X": "0", ".": "0"}
_EXAMPLES = {
    "sum": "sum {0} 2*{1} = 4",
    "different": "different {0} {1}",
    "table": "table {0} {1} = 0 1, 1 0",
}


class _Misfit(Exception):
    """Its argument is the part of the line that is not understood, or empty for a missing one."""


def with_added_rules(excerpt: Excerpt, puzzle: P) -> P:
    """Every rule beside the puzzle holds, and not only the nearest."""
    rules, size = [], 0
    for setting in excerpt.take_all(Meaning.ADDED):
        if not isinstance(setting.value, str):
            raise setting.refusal("reading.not_understood", example='["sum r1c1 r2c2 = 1"]')
        with on_line(setting.number):
            rule, named = _rule(setting.value, puzzle)
            rules.append(rule)
            size += named * (1 + len(rule.rows) if isinstance(rule, Table) else 1)
            if size > limits.RULES_SIZE:
                raise PuzzleError(say("rule.too_large", most=limits.RULES_SIZE))
            if len(rules) > limits.RULE_COUNT:
                raise PuzzleError(say("rule.too_many", most=limits.RULE_COUNT))
    return puzzle.with_rules(*rules) if rules else puzzle


def _rule(text: str, puzzle: Puzzle) -> tuple[Added, int]:
    """And how many cells it names, as blocks may overlap."""
    if len(text) > RULES_LENGTH:
        raise PuzzleError(say("reading.long_line", most=RULES_LENGTH))
    _, word, body = RULE_WORD.split(text, maxsplit=1)
    word = word.lower()
    quote = re.search('["“”]', body)
    if name := quote and _NAME.match(body, quote.start()):
        body = body[: name.start()]
    body = " ".join(body.translate(_SIGNS).split())
    sign = re.search("[=<>]", body)
    left, right = (body[: sign.start()], body[sign.start() :]) if sign else (body, "")
    try:
        weights, named = _weights(left, puzzle, is_sum=word == "sum")
        if bool(right) == (word == "different"):
            raise _Misfit(right)
        rule: Added
        if word == "sum":
            rule = Sum(weights, weights=weights.values(), name=name and name[1], **_bounds(right))
        elif word == "table":
            rule = Table(weights, _rows(right, puzzle), name=name and name[1])
        else:
            rule = Different(weights, name=name and name[1])
    except _Misfit as misfit:
        names = "AB" if puzzle.kind == "words" else ("r1c1", "r1c2")
        example, part = _EXAMPLES[word].format(*names), str(misfit)
        code = "reading.rule_misfit" if part else "reading.rule_unfinished"
        raise PuzzleError(say(code, text=quoted(part), example=example)) from None
    return next(added.fitted(puzzle, [rule])), named


def _weights(text: str, puzzle: Puzzle, is_sum: bool) -> tuple[dict[Cell, int], int]:
    """Of the cells, in their order; and how many were named."""
    weights: dict[Cell, int] = {}
    at = named = 0
    while at < len(text):
        term = _TERM.match(text, at)
        if not term or (not is_sum and (term[1] or term[2])):
            raise _Misfit(text[at:].split(" ", 1)[0])
        weight = int(term[2] or 1) * (-1 if term[1] == "-" else 1)
        if term[1] == "-" and at and text[at - 1] != " " and not term[2]:
            raise PuzzleError(say("reading.minus_or_block", text=quoted(text[max(at - 4, 0) :])))
        cells = _cells(term, puzzle)
        for cell in cells:
            if cell in weights and not is_sum:
                raise PuzzleError(say("rule.cell_twice", cell=puzzle._cell_said(cell)))
            weights[cell] = weights.get(cell, 0) + weight
        if (named := named + len(cells)) > limits.RULES_SIZE:
            raise PuzzleError(say("rule.too_large", most=limits.RULES_SIZE))
        at = term.end()
    if not weights:
        raise _Misfit("")
    return weights, named


def _cells(term: re.Match[str], puzzle: Puzzle) -> list[Cell]:
    """A letter's first cell, one cell, or a block in reading order."""
    if letter := term[7]:
        if puzzle.kind != "words":
            raise _Misfit(letter)
        capital = letter.replace("ß", "ẞ").upper()
        if capital not in puzzle._cell_of_letter:
            raise PuzzleError(say("reading.no_such_letter", letter=capital))
        return [puzzle._cell_of_letter[capital]]
    corners = [(int(term[n]) - 1, int(term[n + 1]) - 1) for n in (3, 5) if term[n]]
    for cell in (x for x in corners if x not in puzzle._index):
        raise PuzzleError(say("rule.cell_off_board", cell=cell))
    if len(corners) == 1:
        return corners
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return [*product(rows, columns)]


def _bounds(text: str) -> dict[str, int]:
    bounds, at = dict[str, int](), 0
    while at < len(text):
        bound = _BOUND.match(text, at)
        key = bound and {"=": "exactly", "<": "at_most", ">": "at_least"}[bound[1][0]]
        if not bound or not key or (bounds and {key, *bounds} != {"at_least", "at_most"}):
            raise _Misfit(text[at:])
        if bounds.setdefault(key, int(bound[2])) != int(bound[2]):
            raise _Misfit(text[at:])
        at = bound.end()
    return bounds


def _rows(text: str, puzzle: Puzzle) -> Iterator[list[int]]:
    if text[0] != "=":
        raise _Misfit(text)
    known = {str(value): value for value in puzzle.domain}
    known |= {mark: int(x) for mark, x in _STAR_VALUES.items() if puzzle._is_binary}
    for row in re.split("[,;]", text[1:]) if text[1:] else ():
        marks = row.split()
        for mark in (x for x in marks if x not in known):
            if not _NUMBER.fullmatch(mark):
                raise _Misfit(mark)
            known[mark] = int(mark)
        yield [known[mark] for mark in marks]
