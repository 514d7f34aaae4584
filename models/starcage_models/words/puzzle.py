"""The square-words type."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from operator import eq
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, cell_name
from starcage_models.core.puzzle import Puzzle, Unit, Values, Violation
from starcage_models.words import check
from starcage_models.words.properties import LEADING_ZEROS_MARK, Property

if TYPE_CHECKING:
    from starcage_models.core.rules import Added, Rule

_PROPERTIES = tuple(Property)


class Words(Puzzle):
    """A sentence. Cell (2, 0) is the first letter of its third word."""

    kind = "words"
    words: tuple[str, ...]
    properties: tuple[Property, ...]
    """What each word must be."""
    leading_zeros: bool
    """Whether a word of several letters may start with 0. A one-letter word always may be 0."""

    def __init__(
        self,
        words: Iterable[str],
        properties: Iterable[str] | None = None,
        leading_zeros: bool = False,
    ) -> None:
        words = tuple(words.split() if isinstance(words, str) else words)
        names = ("square",) * len(words) if properties is None else tuple(properties)
        if not 1 <= len(words) <= limits.WORD_COUNT:
            raise PuzzleError(say("puzzle.word_count", most=limits.WORD_COUNT, count=len(words)))
        if len(names) != len(words):
            raise PuzzleError(say("puzzle.property_count", properties=names, words=words))
        for number, (word, name) in enumerate(zip(words, names, strict=True), 1):
            if len(word) > limits.WORD_LENGTH:
                raise PuzzleError(
                    say(
                        "puzzle.word_too_long", number=number, letters=word, most=limits.WORD_LENGTH
                    )
                )
            if not word.isalpha() or word != word.upper():
                raise PuzzleError(say("puzzle.not_capitals", number=number, word=word))
            if name not in _PROPERTIES:
                raise PuzzleError(say("puzzle.no_property", name=name, known=", ".join(Property)))
        vars(self).update(
            words=words, properties=tuple(map(Property, names)), leading_zeros=leading_zeros
        )
        if len(self.letters) > 10:
            raise PuzzleError(say("puzzle.too_many_letters", letters=self.letters))

    @cached_property
    def letters(self) -> str:
        """The distinct letters, in order of first appearance."""
        return "".join(dict.fromkeys("".join(self.words)))

    def _canonical_form(self) -> object:
        return sorted(set(zip(self.words, self.properties, strict=True))), self.leading_zeros

    def _with_only(self, units: Iterable[Unit]) -> "Words | None":
        """An added rule lapses with the last word that has one of its letters."""
        units = set(units)
        if not (rows := sorted(unit.cells[0][0] for unit in units if unit.rule == "word")):
            return None
        words, properties = ([part[row] for row in rows] for part in (self.words, self.properties))
        rules = zip(self._added, self._added_units, strict=True)
        return self._with_words(words, properties, [x for x, unit in rules if unit in units])

    def _with_words(
        self, words: Iterable[str], properties: Iterable[str], rules: Iterable["Added"]
    ) -> "Words":
        """Another sentence, with those of these rules of ours whose letters it has."""
        from starcage_models.words.rules import on_letters

        other = Words(words, properties, self.leading_zeros)
        kept = [x for x in rules if {*self._letters_in(x.cells)} <= {*other.letters}]
        return other.with_rules(*(on_letters(rule, self, other) for rule in kept))

    @cached_property
    def _unknowns(self) -> tuple[Cell, ...]:
        first: dict[str, Cell] = {}
        return tuple(map(first.setdefault, "".join(self.words), self.cells))

    def cells_of(self, letter: str) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if self.words[cell[0]][cell[1]] == letter)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for unit in self.units for cell in unit.cells)

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        return tuple(
            Unit("word", word, tuple((row, column) for column in range(len(word))))
            for row, word in enumerate(self.words)
        )

    def _title_parts(self) -> Iterator[object]:
        yield say("puzzle.words")

    @property
    def domain(self) -> range:
        return range(10)

    def __str__(self) -> str:
        asked = zip(self.words, self.properties, strict=True)
        words = [word if name is Property.SQUARE else f"{word}:{name}" for word, name in asked]
        size, lengths = len(self.letters), list(map(len, self.words))
        for place, word in enumerate(words):  # Some would read back as a board on one line.
            is_rows = size > 3 and lengths == [size] * size and not place
            is_patches = len(word) > 13 and 4 * sum(map(eq, word, word[1:])) >= len(word)
            if word.isalpha() and (is_rows or is_patches or (size > 3 and lengths == [size**2])):
                words[place] += ":square"
        sentence = " ".join(words + [LEADING_ZEROS_MARK] * self.leading_zeros)
        return "\n".join([sentence, *self._rule_lines()])

    def _cell_text(self, cell: Cell) -> str:
        """A letter stands for the first of its cells."""
        letter = self._cell_said(cell)
        return letter if self._cell_of_letter[letter] == cell else cell_name(cell)

    def _cell_said(self, cell: Cell) -> str:
        return self.words[cell[0]][cell[1]]

    def _own_rules(self) -> Iterable["Rule"]:
        from starcage_models.words.rules import rules

        return rules(self)

    def _added_rules(self) -> Iterator["Rule"]:
        from starcage_models.words.rules import on_letters

        for rule, unit in zip(self._added, self._added_units, strict=True):
            yield on_letters(rule, self, self)._changed(_units=(unit,))

    def _own_violations(self, values: Values) -> list[Violation]:
        return list(check.violations(self, values))

    def _solution_text(self, values: Values) -> str:
        digits = map(str, values)
        return " ".join("".join(islice(digits, len(word))) for word in self.words)

    def _solution_json(self, values: Values) -> str:
        return self._solution_text(values)

    def _letters_in(self, cells: Iterable[Cell]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.words[word][place] for word, place in cells))

    @property
    def _instructions(self) -> tuple[str, ...]:
        return (say("instructions.words"),)
