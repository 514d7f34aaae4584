"""A sentence in digits, whole or in part."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import dropwhile, islice
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.lines import Line, quoted

if TYPE_CHECKING:
    from starcage_models.words.puzzle import Words

_OPEN = "._?"


def read_solution(puzzle: Words, lines: Sequence[Line]) -> list[int]:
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
