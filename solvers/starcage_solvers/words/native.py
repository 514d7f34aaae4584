"""Square words in the compiled kernel."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from time import perf_counter

from starcage_models.core.puzzle import Values
from starcage_models.words.fits import tester
from starcage_models.words.puzzle import Words
from starcage_solvers.engines import native
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.settings import Strategy
from starcage_solvers.kernel.words.search import EXACT_LENGTH, Search

_FIGURES = bytes.maketrans(bytes(range(10)), b"0123456789")
_BATCH = 256


def search(puzzle: Words, budget: Budget, strategy: Strategy) -> native.Search:
    order = _letter_order(puzzle) if strategy["ordering"] == "on" else puzzle.letters
    numbering = str.maketrans({letter: str(n) for n, letter in enumerate(order)})
    words = [word.translate(numbering) for word in puzzle.words]
    sieve = Search(words, puzzle.properties, puzzle.leading_zeros, strategy.for_kernel)
    return (
        sieve
        if max(map(len, words)) <= EXACT_LENGTH and puzzle._is_plain
        else _Confirming(sieve, puzzle)
    )


def _letter_order(puzzle: Words) -> str:
    """Next comes the word with the fewest new letters, from its end, which says most about it."""
    order = ""
    words = [word[::-1] for word in puzzle.words]
    while unfinished := [(len(new), word) for word in words if (new := set(word) - set(order))]:
        order = "".join(dict.fromkeys(order + min(unfinished)[1]))
    return order


class _Confirming:
    """Tests the long words and the added rules, in what the kernel's sieves let through."""

    def __init__(self, sieve: Search, puzzle: Words) -> None:
        self._sieve, self._rejected = sieve, 0
        self._tell: Callable[..., None] | None = None
        ends = accumulate(map(len, puzzle.words))
        self._tests = {
            (word, name): (slice(end - len(word), end), tester(name))
            for word, name, end in zip(puzzle.words, puzzle.properties, ends, strict=True)
            if len(word) > EXACT_LENGTH
        }.values()
        self._rules = [(rule, puzzle._places(rule.cells)) for rule in puzzle._added]

    def find(self, most: int, seconds: float) -> list[Values]:
        deadline = perf_counter() + seconds
        found: list[Values] = []
        while True:
            batch = self._sieve.find(min(most - len(found), _BATCH), deadline - perf_counter())
            found += [values for values in batch if self._confirm(values)]
            if len(found) == most or self.done or perf_counter() >= deadline:
                return found

    def _confirm(self, values: bytes) -> bool:
        for word, holds in self._tests:
            if not holds(int(values[word].translate(_FIGURES))):
                return self._reject(values, range(word.start, word.stop))
        return not self._rules or self._confirm_rules(values)

    def _confirm_rules(self, values: bytes) -> bool:
        from starcage_solvers.engines.narrowing import narrowed

        for rule, places in self._rules:
            if not narrowed(rule, [(values[place],) for place in places]):
                return self._reject(values, places)
        return True

    def _reject(self, values: bytes, places: Sequence[int]) -> bool:
        self._rejected += 1
        if self._tell:
            masks = [1 << digit for digit in values]
            self._tell(len(set(values)), "implied", None, masks, ("rule", places, ()))
        return False

    def trace(self, tell: Callable[..., None]) -> None:
        self._tell = tell
        self._sieve.trace(tell)

    def skip(self, most: int, seconds: float) -> int:
        return len(self.find(most, seconds))

    @property
    def done(self) -> bool:
        return self._sieve.done

    @property
    def statistics(self) -> dict[str, int]:
        counts = self._sieve.statistics
        return counts | {"conflicts": counts["conflicts"] + self._rejected}
