"""A sentence in digits, whole or in part, or a key: a digit for each letter."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import dropwhile, islice
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_common.text import DIGITS
from starcage_models.core.errors import PuzzleError
from starcage_reading.lines import Line, quoted
from starcage_reading.patterns import pattern

if TYPE_CHECKING:
    from starcage_models.words.puzzle import Words

_OPEN = "._?"
_PAIR = pattern(r"([^\W\d_]) ?[=:] ?(\d)\b")


def read_solution(puzzle: Words, lines: Sequence[Line]) -> list[int]:
    if key := _key(puzzle, lines):
        if missing := [letter for letter in puzzle.letters if letter not in key]:
            raise PuzzleError(say("solving.key_lacks", letters=missing))
        return [key[letter] for letter in "".join(puzzle.words)]
    numbers = _numbers(puzzle, lines, '.!?:()"')
    for number in numbers:
        if not number.isdecimal():
            raise PuzzleError(say("reading.not_a_number", text=quoted(number)))
    return [int(digit) for digit in "".join(numbers)]


def read_position(puzzle: Words, lines: Sequence[Line]) -> list[int | None]:
    """A place is open if it has a dot, or still has its letter."""
    marks = "".join(_numbers(puzzle, lines, "!"))
    for mark, letter in zip(marks, "".join(puzzle.words), strict=True):
        if not mark.isdecimal() and mark not in _OPEN and mark.upper() != letter:
            raise PuzzleError(say("reading.unknown_mark_in_word", mark=mark))
    return [int(mark) if mark.isdecimal() else None for mark in marks]


def _key(puzzle: Words, lines: Sequence[Line]) -> dict[str, int]:
    """From `L=0 O=1`, or as in the assignment: `LOMXARYETS`, or `AELMORSTXY 4702159836`."""
    words = [word.strip("'()").upper() for line in lines for word in line.words]
    if not _PAIR.sub("", text := " ".join(words)).strip():
        return _of_pairs(_PAIR.findall(text))
    match words:
        case [letters] if letters.isalpha():
            return _of_ten(letters, DIGITS)
        case [letters, digits] if letters.isalpha() and digits.isdecimal():
            # A word on a line of its own may also be a heading above the sentence in digits.
            has_all = {*puzzle.letters} <= {*letters} and _is_ten(letters) and _is_ten(digits)
            if has_all or (len(lines) == 1 and len(letters) == 10):
                return _of_ten(letters, digits)
    return {}


def _is_ten(text: str) -> bool:
    return len(text) == len({*text}) == 10


def _of_ten(letters: str, digits: str) -> dict[str, int]:
    for text, code in (letters, "solving.key_letters"), (digits, "solving.key_digits"):
        if not _is_ten(text):
            raise PuzzleError(say(code, text=quoted(text)))
    return dict(zip(letters, map(int, digits), strict=True))


def _of_pairs(pairs: Iterable[tuple[str, str]]) -> dict[str, int]:
    key: dict[str, int] = {}
    for letter, digit in pairs:
        if key.setdefault(letter, int(digit)) != int(digit):
            raise PuzzleError(say("solving.key_twice", letter=letter))
    return key


def _numbers(puzzle: Words, lines: Sequence[Line], punctuation: str) -> list[str]:
    """What is written for each word, at that word's length."""
    body = list(dropwhile(lambda line: any(map(str.isalpha, line.text)), lines)) or lines[-1:]
    written = (word.strip(punctuation) for line in body for word in line.words)
    numbers = [number for number in written if number]
    if len(numbers) == 1 and len(numbers[0]) == len(puzzle.cells):
        digits = iter(numbers[0])
        return ["".join(islice(digits, len(word))) for word in puzzle.words]
    if len(numbers) != len(puzzle.words):
        raise PuzzleError(
            say("reading.number_count", numbers=len(numbers), words=len(puzzle.words))
        )
    for number, word in zip(numbers, puzzle.words, strict=True):
        if len(number) != len(word):
            raise PuzzleError(
                say("reading.number_length", word=word, digits=len(word), text=quoted(number))
            )
    return numbers
