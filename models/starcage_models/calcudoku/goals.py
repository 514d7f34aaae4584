"""The arithmetic of the clues, for all engines.

Every clue comes down to a few *goals*, of which the cage must meet one. A goal fixes the sum or the
product of the digits, and how often certain digits occur. On a 4×4 board, `2−` has two: a sum of 4
with a 3 in it, and a sum of 6 with a 4 in it. No engine knows more of the operators than that.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from math import log, prod
from typing import NamedTuple, assert_never

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.core import limits
from starcage_models.core.automata import Automaton, WeightedSum, Weights

Digits = Sequence[int]
"""In rising order. A range or a tuple, as it is the key of some caches."""

ANY_NUMBER = limits.CALCUDOKU_SIZE**2
"""Of cells: no cage has more."""
MOST_DIVISORS = 500
"""A product that has more is followed prime by prime, which prunes less but stays small."""


class Fold(IntEnum):
    NOTHING = 0
    SUM = 1
    PRODUCT = 2


class Count(NamedTuple):
    """How many of a cage's cells hold one of these digits."""

    digits: tuple[int, ...]
    least: int = 1
    most: int = ANY_NUMBER


class Goal(NamedTuple):
    fold: Fold = Fold.NOTHING
    total: int = 0
    """A product leaves out the signs. It is never 0, and has only the digits' prime factors."""
    counts: tuple[Count, ...] = ()

    @property
    def met(self) -> bool:
        """Whether it asks for no further digit."""
        return self.total == (self.fold is Fold.PRODUCT) and not any(c.least for c in self.counts)

    def met_by(self, held: Sequence[int]) -> bool:
        goal: Goal | None = self
        for digit in held:
            goal = goal and remainders(goal, span([held])).get(digit)
        return goal is not None and goal.met


def span(candidates: Sequence[Collection[int]]) -> Digits:
    """Digits that include all of these. Few ranges do for all boards, which suits the caches."""
    digits = range(min(map(min, candidates)), max(map(max, candidates)) + 1)
    if len(digits) <= limits.CALCUDOKU_SIZE:
        return digits
    return tuple(sorted(set[int]().union(*candidates)))


def goals(cage: Cage, digits: Digits) -> tuple[Goal, ...]:
    return clue_goals(cage.operator, cage.target, len(cage.cells), digits)


@lru_cache(maxsize=2**12)
def clue_goals(operator: Operator, target: int, cells: int, digits: Digits) -> tuple[Goal, ...]:
    """Without those that are out of all reach, so that a sum fits 64 bits."""
    primes = prime_factors(digits)

    def is_in_reach(goal: Goal) -> bool:
        if any(count.least and not any(d in digits for d in count.digits) for count in goal.counts):
            return False
        if goal.fold is Fold.PRODUCT:
            return prod(map(pow, primes, exponents(goal.total, primes))) == goal.total
        return goal.fold is Fold.NOTHING or cells * digits[0] <= goal.total <= cells * digits[-1]

    return tuple(filter(is_in_reach, _goals(operator, target, cells, digits)))


def _goals(operator: Operator, target: int, cells: int, digits: Digits) -> Iterator[Goal]:
    match operator:
        case Operator.ADD:
            yield Goal(Fold.SUM, target)
        case Operator.MULTIPLY if target == 0:
            yield Goal(counts=(Count((0,)),))
        case Operator.MULTIPLY:
            yield from _products(target, cells, digits)
        case Operator.SUBTRACT:
            for top in digits:
                if (cells - 1) * digits[0] <= top - target <= (cells - 1) * digits[-1]:
                    yield Goal(Fold.SUM, top + (top - target), (Count((top,)),))
        case Operator.DIVIDE if target == 0:
            yield Goal(counts=(Count((0,), 1, 1),))
        case Operator.DIVIDE:
            for top in (digit for digit in digits if digit and digit % target == 0):
                yield from _products(top * (top // target), cells, digits, Count((top,)))
        case Operator.MODULO | Operator.POWER | Operator.OR if target < 0:
            return
        case Operator.HIDDEN:
            for hidden in hideable(cells):
                yield from _goals(hidden, target, cells, digits)
        case Operator.MODULO:
            pairs = {(a + b, max(a, b)) for a in digits for b in digits if b and a % b == target}
            yield from (Goal(Fold.SUM, total, (Count((top,)),)) for total, top in sorted(pairs))
        case Operator.POWER if target == 0:  # An even number of zeros alone makes 1.
            yield Goal(counts=(Count((0,), 1, ANY_NUMBER if cells % 2 else cells - 1),))
        case Operator.POWER:
            for tower in sorted({tuple(sorted(tower)) for tower in _towers(target, digits)}):
                if len(tower) <= cells:
                    yield _tower_goal(tower, cells - len(tower))
        case Operator.OR:
            bits = (1 << place for place in range(target.bit_length()) if target >> place & 1)
            wanted = [Count(tuple(digit for digit in digits if digit & bit)) for bit in bits]
            yield Goal(counts=(*wanted, Count(tuple(d for d in digits if d & ~target), 0, 0)))
        case Operator.NO_CLUE:
            yield Goal()
        case _:
            assert_never(operator)


def _products(total: int, cells: int, digits: Digits, *counts: Count) -> Iterator[Goal]:
    """Its sign is a matter of how many digits are negative."""
    negative = tuple(digit for digit in digits if digit < 0)
    for times in range(total < 0, cells + 1 if negative else 1, 2):
        signs = (Count(negative, times, times),) if negative else ()
        yield Goal(Fold.PRODUCT, abs(total), counts + signs)


def _towers(target: int, digits: Digits) -> Iterator[tuple[int, ...]]:
    """Those of digits above 1 that make this positive number: (2, 2, 2) and (4, 2) for 16."""
    if target == 1:
        yield ()
        return
    for base in (digit for digit in digits if digit > 1):
        if base ** (exponent := round(log(target, base))) == target:
            yield from ((base, *above) for above in _towers(exponent, digits))


def _tower_goal(tower: tuple[int, ...], spare: int) -> Goal:
    """The cage holds the tower, and its spare cells stand on top as an exponent of 1.

    For that they need a 1 or a 0, as 1^x and x^0 are 1. Only an odd number of zeros alone fails.
    """
    held = tuple(Count((digit,), times) for digit, times in Counter(tower).items())
    if spare <= 1:  # Then all digits are known, and engines list a product's fillings sooner.
        return Goal(Fold.PRODUCT, prod(tower), held)
    not_all_zeros = (Count((0,), 0, spare - 1),) * (spare % 2)
    return Goal(counts=(*held, Count((0, 1)), *not_all_zeros))


@lru_cache(maxsize=2**14)
def remainders(goal: Goal, digits: Digits) -> dict[int, Goal]:
    """For each digit that the goal has room for, the goal that it leaves to the other cells."""
    fold, total, counts = goal
    if fold is Fold.PRODUCT:
        totals = {digit: total // abs(digit) for digit in digits if digit and total % digit == 0}
    elif fold is Fold.SUM:
        totals = {digit: total - digit for digit in digits if digit <= total or digits[0] < 0}
    else:
        totals = dict.fromkeys(digits, 0)
    banned = {digit for count in counts if not count.most for digit in count.digits}
    return {
        digit: Goal(fold, left, counts and _counts_after(counts, digit))
        for digit, left in totals.items()
        if digit not in banned
    }


def _counts_after(counts: tuple[Count, ...], digit: int) -> tuple[Count, ...]:
    left = (
        Count(c.digits, max(c.least - 1, 0), c.most - (c.most < ANY_NUMBER))
        if digit in c.digits
        else c
        for c in counts
    )
    return tuple(count for count in left if count.least or count.most < ANY_NUMBER)


class AnyGoal(NamedTuple):
    """An automaton that follows all goals at once, so digits that meet two of them count once."""

    start: tuple[Goal, ...]
    digits: Digits

    def after(self, left: tuple[Goal, ...], digit: int, _: int) -> tuple[Goal, ...]:
        rests = (remainders(goal, self.digits).get(digit) for goal in left)
        return tuple(sorted(set(filter(None, rests))))

    def accepts(self, left: tuple[Goal, ...]) -> bool:
        return any(goal.met for goal in left)


def automata(cage: Cage, digits: Digits) -> Sequence[Automaton]:
    options = goals(cage, digits)
    if len(options) == 1 and not _is_small_product(options[0], digits):
        return weighted_sums(options[0], len(cage.cells), digits)
    return [AnyGoal(options, digits)]


def _is_small_product(goal: Goal, digits: Digits) -> bool:
    if goal.fold is not Fold.PRODUCT:
        return False
    return prod(e + 1 for e in exponents(goal.total, prime_factors(digits))) <= MOST_DIVISORS


@lru_cache(maxsize=2**12)
def weighted_sums(goal: Goal, cells: int, digits: Digits) -> tuple[WeightedSum, ...]:
    """The goal as small sums. A product is its primes' exponents."""
    sums = []
    if goal.fold is Fold.SUM:
        raised = max(-digits[0], 0)  # No weight may be negative.
        total = goal.total + cells * raised
        sums.append(WeightedSum(Weights({d: d + raised for d in digits}), total, total))
    if goal.fold is Fold.PRODUCT:
        primes = prime_factors(digits)
        for place, total in enumerate(exponents(goal.total, primes)):
            # 0 overshoots.
            weights = {d: exponents(abs(d), primes)[place] if d else total + 1 for d in digits}
            sums.append(WeightedSum(Weights(weights), total, total))
    for counted, least, most in goal.counts:
        sums.append(WeightedSum(Weights({d: int(d in counted) for d in digits}), least, most))
    return tuple(sums)


@lru_cache(maxsize=2**10)
def prime_factors(digits: Digits) -> tuple[int, ...]:
    """Of all the digits. 2 is always among them."""
    divisors = {n for digit in digits for n in range(2, abs(digit) + 1) if digit % n == 0}
    return tuple(n for n in sorted(divisors | {2}) if all(n % d for d in range(2, n)))


@lru_cache(maxsize=2**12)
def exponents(number: int, primes: tuple[int, ...]) -> tuple[int, ...]:
    """How often each of the primes divides this positive number."""
    found = []
    for prime in primes:
        exponent = 0
        while number % prime == 0:
            number, exponent = number // prime, exponent + 1
        found.append(exponent)
    return tuple(found)
