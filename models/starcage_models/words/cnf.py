"""Square words as a formula: a choice of digit for each letter, and a table for each word."""

from collections.abc import Callable, Iterator
from itertools import count, permutations, takewhile
from math import perm

from starcage_models.core.cnf import Formula, Variables
from starcage_models.core.errors import Unsupported
from starcage_models.words.puzzle import Words
from starcage_models.words.rules import has_property

MOST_TRIALS = 1_000_000

SEQUENCES: dict[str, tuple[int, Callable[[int], int]]] = {
    "square": (2, lambda n: n * n),
    "cube": (3, lambda n: n**3),
    "triangular": (2, lambda n: n * (n + 1) // 2),
}
"""The degree and the nth term."""


def encode(puzzle: Words, formula: Formula) -> Variables:
    choice = {letter: formula.choice(range(10)) for letter in puzzle.letters}
    for digit in range(10):
        formula.at_most_one([digits[digit] for digits in choice.values()])
    for word, name in dict.fromkeys(zip(puzzle.words, puzzle.properties, strict=True)):
        rows = [row for row in _rows(word, name) if row[0] or puzzle.leading_zeros or len(word) < 2]
        formula.table([choice[letter] for letter in dict.fromkeys(word)], rows)
    legend = [
        f"Variable {c[0]} + d is true if {letter} is the digit d." for letter, c in choice.items()
    ]
    return Variables([choice[letter] for letter in "".join(puzzle.words)], 10 * len(choice), legend)


def _rows(word: str, name: str) -> Iterator[tuple[int, ...]]:
    """The digits that the word's distinct letters can have, by the shorter of two ways."""
    letters = "".join(dict.fromkeys(word))
    end, fillings = 10 ** len(word), perm(10, len(letters))
    terms = end ** (1 / SEQUENCES[name][0]) if name in SEQUENCES else end
    if min(terms, fillings) > MOST_TRIALS:
        raise Unsupported(f"{word} has too many candidates to write as clauses.")
    if terms < fillings:
        for number in takewhile(end.__gt__, map(SEQUENCES[name][1], count())):
            text = str(number).zfill(len(word))
            if len(set(text)) == len(letters) == len(set(zip(word, text, strict=True))):
                yield tuple(map(int, dict.fromkeys(text)))
    else:
        weights = [int("".join("01"[x == letter] for x in word)) for letter in letters]
        for row in permutations(range(10), len(letters)):
            if has_property(sum(map(int.__mul__, weights, row)), name):
                yield row
