"""The ways in which one word can have its property. A *key* gives letters their digits."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import count, permutations, takewhile
from math import inf, isqrt, perm
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from starcage_models.words.properties import Property

if TYPE_CHECKING:
    from starcage_models.words.puzzle import Words

Key = Mapping[str, int]

_ENDING = 4
"""So many last digits already rule out most numbers."""
_SEQUENCES: dict[Property, tuple[int, Callable[[int], int]]] = {
    Property.SQUARE: (2, lambda n: n * n),
    Property.CUBE: (3, lambda n: n**3),
    Property.TRIANGULAR: (2, lambda n: n * (n + 1) // 2),
}
"""The degree and the nth term."""


class Word(NamedTuple):
    text: str
    property: Property
    weights: Mapping[str, int]
    """What a 1 for each letter adds to the number, from the last letter to the first."""
    nonzero: frozenset[str]
    """The letters that start a word of the sentence, unless those may be 0."""


def distinct_words(puzzle: "Words") -> list[Word]:
    nonzero = frozenset(w[0] for w in puzzle.words if len(w) > 1 and not puzzle.leading_zeros)
    asked = dict.fromkeys(zip(puzzle.words, puzzle.properties, strict=True))
    return [Word(text, name, letter_weights(text), nonzero) for text, name in asked]


def letter_weights(text: str) -> dict[str, int]:
    weights: dict[str, int] = {}
    for place, letter in enumerate(reversed(text)):
        weights[letter] = weights.get(letter, 0) + 10**place
    return weights


@cache
def tester(name: Property) -> Callable[[int], bool]:
    """An exact test for the property, at any size."""
    if name is Property.SQUARE:
        return lambda number: isqrt(number) ** 2 == number
    if name is Property.TRIANGULAR:
        return lambda number: (side := isqrt(2 * number)) * (side + 1) == 2 * number
    import gmpy2

    if name is Property.CUBE:
        return lambda number: gmpy2.iroot(number, 3)[1]
    return gmpy2.is_prime  # type: ignore[no-any-return]


@cache
def _endings(name: Property) -> frozenset[int]:
    modulus: int = 10**_ENDING
    if name is Property.PRIME:
        return frozenset(n for n in range(modulus) if n % 10 in (1, 3, 7, 9) or n in (2, 5))
    if name is Property.TRIANGULAR:
        return frozenset(n * (n + 1) // 2 % modulus for n in range(modulus))
    return frozenset(pow(n, 3 if name is Property.CUBE else 2, modulus) for n in range(modulus))


def effort(word: Word, key: Key) -> int:
    """About how many numbers `fits` tries."""
    tries = perm(10 - len(key), len(word.weights.keys() - key.keys()))
    if len(word.weights) <= _ENDING or not key.keys().isdisjoint(word.text[-_ENDING:]):
        return tries
    share = len(_endings(word.property)) / 10**_ENDING
    return int(tries * share)


def fits(word: Word, key: Key, tick: Callable[[], None] = lambda: None) -> Iterator[Key]:
    """Each way to give the word's other letters unused digits. Calls `tick` every few ms."""
    holds = tester(word.property)
    letters = [letter for letter in word.weights if letter not in key]
    weights = [word.weights[letter] for letter in letters]
    known = sum(weight * key.get(letter, 0) for letter, weight in word.weights.items())
    unused = [digit for digit in range(10) if digit not in key.values()]
    # With many letters open, those of the ending come first, and most of their choices go at once.
    sieved = len(letters) > _ENDING
    split = _ENDING if sieved else 0
    for ending in permutations(unused, split):
        partial = known + sum(map(mul, weights, ending))
        if sieved and partial % 10**_ENDING not in _endings(word.property):
            continue
        tick()
        others = weights[split:]
        for rest in permutations([d for d in unused if d not in ending], len(others)):
            if holds(partial + sum(map(mul, others, rest))):
                fit = dict(zip(letters, ending + rest, strict=True))
                if all(fit.get(letter, 1) for letter in word.nonzero):
                    yield fit


def table_effort(word: Word) -> float:
    return min(_terms(word), effort(word, {}))


def table(word: Word) -> list[tuple[int, ...]]:
    """All the digits that fit, in the order of the word's `weights`, by the shorter of two ways."""
    keys = _fitting_terms(word) if _terms(word) < effort(word, {}) else fits(word, {})
    return [tuple(key.values()) for key in keys]


def _terms(word: Word) -> float:
    """About how many numbers of the word's length have its property, if a formula gives them."""
    if word.property not in _SEQUENCES:
        return inf
    return float(10 ** (len(word.text) / _SEQUENCES[word.property][0]))


def _fitting_terms(word: Word) -> Iterator[Key]:
    letters, length = word.text[::-1], len(word.text)
    for number in takewhile((10**length).__gt__, map(_SEQUENCES[word.property][1], count())):
        digits = str(number).zfill(length)[::-1]
        if len(set(digits)) == len(word.weights) == len(set(zip(letters, digits, strict=True))):
            key = dict(zip(letters, map(int, digits), strict=True))
            if all(key.get(letter, 1) for letter in word.nonzero):
                yield key
