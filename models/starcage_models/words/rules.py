"""The rules of square words. They speak of a letter by the first of its cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import isqrt
from typing import TYPE_CHECKING, NoReturn

from starcage_common.messages import say
from starcage_models.core.errors import Unsupported
from starcage_models.core.grid import Cell
from starcage_models.core.rules import Different, Rule, Sum, Table
from starcage_models.words.fits import (
    Word,
    distinct_words,
    effort,
    letter_weights,
    table,
    table_effort,
)
from starcage_models.words.properties import Property

if TYPE_CHECKING:
    from starcage_models.core.cpsat import CpEncoding
    from starcage_models.core.encoding import Encoding
    from starcage_models.core.puzzle import Puzzle
    from starcage_models.core.rules import Added
    from starcage_models.words.puzzle import Words

LONGEST = 18
"""The digits of a number that, doubled, still fits CP-SAT's integers."""
CP_EFFORT = 800_000
"""The numbers that may be tried to make all of a sentence's tables."""
CLAUSE_EFFORT = 1_000_000
"""The same for one word, where it can only be a table."""


def rules(puzzle: Words) -> Iterator[Rule]:
    cell_of = puzzle._cell_of_letter
    yield Different._own(tuple(cell_of.values()), name=say("rule.own_digits"))
    words = distinct_words(puzzle)
    for letter in sorted(words[0].nonzero):
        yield Sum._between(1, 9, (cell_of[letter],), name=say("rule.no_leading_zero"))
    # Tables go first to the words that need one. What may be refused is stated before any work.
    words.sort(key=lambda word: (_has_root(word), effort(word, {})))
    affordable = [spent <= CP_EFFORT for spent in accumulate(effort(word, {}) for word in words)]
    for word, is_affordable in sorted(zip(words, affordable, strict=True), key=lambda x: x[1]):
        yield Numeral._own(
            tuple(cell_of[letter] for letter in word.weights),
            name=say("unit.word", label=word.text),
            word=word.text,
            property=word.property,
            _nonzero=word.nonzero,
            _may_be_table=is_affordable,
        )


def on_letters(rule: Added, puzzle: Words, other: Words) -> Added:
    """The rule of one sentence, on the first cell of each of its letters in the other."""
    cells = [other._cell_of_letter[puzzle._cell_said(cell)] for cell in rule.cells]
    if isinstance(rule, Sum):
        weights = Counter[Cell]()
        for cell, weight in zip(cells, rule.weights, strict=True):
            weights[cell] += weight
        return rule._changed(cells=tuple(weights), weights=tuple(weights.values()))
    distinct = tuple(dict.fromkeys(cells))
    if isinstance(rule, Table):
        keys = (dict.fromkeys(zip(cells, row, strict=True)) for row in rule.rows)
        rows = [[digit for _, digit in key] for key in keys if len(key) == len(distinct)]
        return Table(distinct, rows, name=rule.name)
    is_possible = len(distinct) == len(cells)  # A letter does not differ from itself.
    return rule._changed(cells=distinct) if is_possible else Table(distinct, (), name=rule.name)


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Numeral(Rule):
    """The word, read as a number, has its property. The cells are its letters, from the last."""

    word: str = ""
    property: Property = Property.SQUARE
    _nonzero: frozenset[str] = frozenset()
    _may_be_table: bool = False

    @cached_property
    def _meaning(self) -> Hashable:
        return self.cells, self.word, self.property

    @cached_property
    def _word(self) -> Word:
        return Word(self.word, self.property, letter_weights(self.word), self._nonzero)

    def _constraints(self, puzzle: Puzzle) -> NoReturn:
        raise NotImplementedError("ten letters have few enough solutions to list them")

    def _encode(self, encoding: Encoding) -> None:
        if table_effort(self._word) > CLAUSE_EFFORT:
            raise Unsupported(say("solving.word_too_large", word=self.word))
        encoding.formula.table([encoding.choice(cell) for cell in self.cells], table(self._word))

    def _post(self, model: CpEncoding) -> None:
        model.keep_presolve()
        word = self._word
        wants_table = model.uses("tables") or word.property is Property.PRIME
        if wants_table and self._may_be_table:
            model.cp.add_allowed_assignments(model.numbers(self.cells), table(word))
        elif _has_root(word):
            self._post_root(model)
        elif wants_table:
            raise Unsupported(say("solving.tables_too_large", word=word.text))
        else:
            raise Unsupported(say("solving.word_too_long", word=word.text, most=LONGEST))

    def _post_root(self, model: CpEncoding) -> None:
        cp, word = model.cp, self._word
        largest = 10 ** len(word.text) - 1
        number = cp.new_int_var(0, largest, word.text)
        terms = zip(word.weights.values(), model.numbers(self.cells), strict=True)
        cp.add(number == sum(weight * digit for weight, digit in terms))
        if word.property is Property.SQUARE:
            root = cp.new_int_var(0, isqrt(largest), "root")
            cp.add_multiplication_equality(number, root, root)
        elif word.property is Property.TRIANGULAR:
            side = cp.new_int_var(0, isqrt(2 * largest), "side")
            square = cp.new_int_var(0, 2 * largest, "square")
            cp.add_multiplication_equality(square, side, side)
            cp.add(square + side == 2 * number)  # side·(side + 1) would propagate in steps of 1.
        else:
            root = cp.new_int_var(0, round(largest ** (1 / 3)), "root")
            cp.add_multiplication_equality(number, root, root, root)


Numeral.__module__ = "starcage"  # For pickles. It is too slow to import for `publish`.


def _has_root(word: Word) -> bool:
    return word.property is not Property.PRIME and len(word.text) <= LONGEST
