"""The square-words rule check."""

from collections.abc import Iterator
from math import isqrt
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core.puzzle import Values, Violation

if TYPE_CHECKING:
    from starcage_models.words.puzzle import Words


def is_square(number: int) -> bool:
    return number >= 0 and isqrt(number) ** 2 == number


def has_property(number: int, name: str) -> bool:
    if name == "square":
        return is_square(number)
    if name == "triangular":
        return is_square(8 * number + 1)
    import gmpy2

    return bool(gmpy2.iroot(number, 3)[1] if name == "cube" else gmpy2.is_prime(number))


def violations(puzzle: "Words", values: Values) -> Iterator[Violation]:
    pairs = set(zip("".join(puzzle.words), values, strict=True))
    if not len(pairs) == len(puzzle.letters) == len(set(values)):
        yield from _clashes(puzzle, pairs)
    numbers = puzzle._solution_text(values).split()
    for row, (digits, name) in enumerate(zip(numbers, puzzle.properties, strict=True)):
        if len(digits) > 1 and digits[0] == "0" and not puzzle.leading_zeros:
            message = say("violation.leading_zero", word=puzzle.words[row], digits=digits)
            yield Violation("leading-zero", ((row, 0),), message)
        if not has_property(int(digits), name):
            message = say(f"violation.not_{name}", word=puzzle.words[row], digits=digits)
            yield Violation("word", puzzle.units[row].cells, message)


def _clashes(puzzle: "Words", pairs: set[tuple[str, int]]) -> Iterator[Violation]:
    """Where letters and digits are not one to one."""
    for letter in puzzle.letters:
        digits = sorted(str(digit) for other, digit in pairs if other == letter)
        if len(digits) > 1:
            message = say("violation.letter", letter=letter, digits=digits)
            yield Violation("letter", puzzle.cells_of(letter), message)
    for digit in range(10):
        letters = sorted(letter for letter, other in pairs if other == digit)
        if len(letters) > 1:
            cells = tuple(cell for letter in letters for cell in puzzle.cells_of(letter))
            yield Violation("digit", cells, say("violation.digit", letters=letters, digit=digit))
