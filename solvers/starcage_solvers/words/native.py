"""Square words in the compiled kernel."""

from itertools import accumulate
from time import perf_counter

from starcage_models.core.puzzle import Values
from starcage_models.words.fits import tester
from starcage_models.words.puzzle import Words
from starcage_solvers.engines import native
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.narrowing import narrowed
from starcage_solvers.kernel.words.search import EXACT_LENGTH, Search

_FIGURES = bytes.maketrans(bytes(range(10)), b"0123456789")
_BATCH = 256


def search(puzzle: Words, budget: Budget) -> native.Search:
    numbering = str.maketrans({letter: str(n) for n, letter in enumerate(_letter_order(puzzle))})
    words = [word.translate(numbering) for word in puzzle.words]
    sieve = Search(words, puzzle.properties, puzzle.leading_zeros)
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
        self._sieve = sieve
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
            for place, holds in self._tests:
                batch = [v for v in batch if holds(int(v[place].translate(_FIGURES)))]
            for rule, places in self._rules:
                batch = [v for v in batch if narrowed(rule, [(v[place],) for place in places])]
            found += batch
            if len(found) == most or self.done or perf_counter() >= deadline:
                return found

    def skip(self, most: int, seconds: float) -> int:
        return len(self.find(most, seconds))

    @property
    def done(self) -> bool:
        return self._sieve.done

    @property
    def nodes(self) -> int:
        return self._sieve.nodes
