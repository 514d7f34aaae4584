"""What a cage can hold: its fillings, and bounds for a cage that has too many to list.

Every clue comes down to a few *goals*, each a sum or a product, of which the cage must meet one.
`candidates` are always the digits still open to each of the cage's cells, in their order.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse
from math import prod
from typing import NamedTuple

from starcage_models.calcudoku.puzzle import Cage, Operator
from starcage_models.core import limits

Filling = tuple[int, ...]
Candidates = Sequence[Collection[int]]

_DIGITS = range(1, limits.CALCUDOKU_SIZE + 1)
_PRIMES = (2, 3, 5, 7, 11, 13)


class Goal(NamedTuple):
    multiply: bool
    total: int
    largest: int | None = None
    """A digit that must be there. The total leaves no room for a larger one."""

    def met_by(self, digits: Filling) -> bool:
        made = prod(digits) if self.multiply else sum(digits)
        return made == self.total and self.largest in (None, *digits)


class Tally(NamedTuple):
    """The weights of a cage's digits add up to at least `low` and at most `high`."""

    weights: dict[int, int]
    low: int
    high: int


def goals(cage: Cage, size: int) -> list[Goal]:
    """The ways to meet the clue. No total is out of all reach, so a sum fits 64 bits."""
    target, length, digits = cage.target, len(cage.cells), range(1, size + 1)
    signs: str = cage.operator
    if cage.operator is Operator.HIDDEN:
        signs = {1: "+", 2: "+-*/"}.get(length, "+*")
    found = []
    if "+" in signs and length <= target <= length * size:
        found.append(Goal(False, target))
    if "*" in signs and target and target == prod(p ** _exponent(p, target) for p in _PRIMES):
        found.append(Goal(True, target))
    if "-" in signs:
        found += [Goal(False, 2 * top - target, top) for top in digits if top > target]
    if "/" in signs and target:
        found += [Goal(True, top * top // target, top) for top in digits if top % target == 0]
    return found


def effort(candidates: Candidates) -> int:
    """About how many steps `fillings` takes at most: the other cells settle the last one."""
    return prod(sorted(map(len, candidates))[:-1])


def fillings(cage: Cage, candidates: Candidates) -> Iterator[Filling]:
    """Each way to meet the clue with no digit twice in a line. Ask `effort` first."""
    if not all(candidates):
        return
    ways = goals(cage, max(map(max, candidates)))
    in_line = [
        [i for i, (r, c) in enumerate(cage.cells[:index]) if r == row or c == column]
        for index, (row, column) in enumerate(cage.cells)
    ]
    for number, goal in enumerate(ways):
        found = _reaching(goal, candidates, in_line)
        if goal.largest:
            found = filter(goal.met_by, found)
        for earlier in ways[:number]:  # 1 and 2 make a hidden 2 by × and by ÷, but count once.
            found = filterfalse(earlier.met_by, found)
        yield from found


def _reaching(goal: Goal, candidates: Candidates, in_line: list[list[int]]) -> Iterator[Filling]:
    combine = prod if goal.multiply else sum
    spans = [
        (combine(map(min, candidates[after:])), combine(map(max, candidates[after:])))
        for after in range(1, len(candidates))
    ]

    def extend(digits: Filling, left: int) -> Iterator[Filling]:
        index = len(digits)
        taken = [digits[i] for i in in_line[index]]
        if index == len(spans):
            if left in candidates[index] and left not in taken:
                yield (*digits, left)
            return
        low, high = spans[index]
        for digit in candidates[index]:
            rest, remainder = divmod(left, digit) if goal.multiply else (left - digit, 0)
            if low <= rest <= high and not remainder and digit not in taken:
                yield from extend((*digits, digit), rest)

    return extend((), goal.total)


@lru_cache(maxsize=1024)
def tallies(goal: Goal) -> tuple[Tally, ...]:
    """The goal as sums of small numbers. A product, however large, is its primes' exponents."""
    if goal.multiply:
        exponents = {prime: _exponent(prime, goal.total) for prime in _PRIMES}
        found = [Tally({d: _exponent(p, d) for d in _DIGITS}, e, e) for p, e in exponents.items()]
    else:
        found = [Tally({digit: digit for digit in _DIGITS}, goal.total, goal.total)]
    if goal.largest:
        found.append(Tally({d: int(d == goal.largest) for d in _DIGITS}, 1, len(_DIGITS)))
    return tuple(found)


def within_bounds(cage: Cage, candidates: Candidates) -> list[set[int]]:
    """The candidates that the other cells' least and greatest digits don't rule out.

    This is quick for a cage of any size, and exact once every cell has one candidate.
    """
    kept: list[set[int]] = [set() for _ in candidates]
    if not all(candidates):
        return kept
    for goal in goals(cage, max(map(max, candidates))):
        narrowed = candidates
        for tally in tallies(goal):
            if all(narrowed):
                narrowed = _within(tally, cage, narrowed)
        if all(narrowed):
            kept = [digits.union(more) for digits, more in zip(kept, narrowed, strict=True)]
    return kept


def _within(tally: Tally, cage: Cage, candidates: Candidates) -> Candidates:
    weights, low, high = tally
    for axis in 0, 1:  # The cells of one line have different digits.
        lines: dict[int, list[Collection[int]]] = {}
        for cell, digits in zip(cage.cells, candidates, strict=True):
            lines.setdefault(cell[axis], []).append(digits)
        ranked = [
            (sorted(weights[d] for d in set().union(*line)), len(line)) for line in lines.values()
        ]
        if sum(sum(w[:n]) for w, n in ranked) > high or sum(sum(w[-n:]) for w, n in ranked) < low:
            return [()] * len(candidates)
    least = [min(weights[digit] for digit in digits) for digits in candidates]
    most = [max(weights[digit] for digit in digits) for digits in candidates]
    spare, excess = high - sum(least), sum(most) - low
    return [
        [digit for digit in digits if heaviest - excess <= weights[digit] <= lightest + spare]
        for digits, lightest, heaviest in zip(candidates, least, most, strict=True)
    ]


def _exponent(prime: int, number: int) -> int:
    exponent = 0
    while number % prime == 0:
        number, exponent = number // prime, exponent + 1
    return exponent
