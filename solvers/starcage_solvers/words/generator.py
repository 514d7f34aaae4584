"""Sentences of real words with one solution.

Words are added one at a time: the first that leaves one solution, or else the one of a few that
leaves the fewest. At the end, words that are not needed are dropped again.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from random import Random

from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_models.words.puzzle import Words
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.result import Result, Verdict
from starcage_solvers.generation.generating import Request
from starcage_solvers.words import vocabulary
from starcage_solvers.words.joining import Codes

OPTIONS: Collection[str] = ("words", "with_words", "language")
USUAL_SIZE: int | None = None
USUAL_LEVEL: str | None = None
ATTEMPTS = 200
COMPARED = 25
"""Words that fit, of which the best is taken if none of them finishes the sentence."""
OPENING = 6
"""The longest first word. A longer one leaves no letters for others."""


def validate(request: Request) -> None:
    if request.words is None:
        vocabulary.common(request.language or "en")
    if not request.with_words:
        return
    asked = list(Words(request.with_words).words)
    if _solve(asked, Budget()).count:
        return
    for word in asked.copy():
        others = [other for other in asked if other != word]
        asked = others if others and not _solve(others, Budget()).count else asked
    if not asked[1:]:
        raise PuzzleError(f"no square fits {asked[0]}: leave that word out.")
    names, every = f"{', '.join(asked[:-1])} and {asked[-1]}", "all" if asked[2:] else "both"
    raise PuzzleError(f"{names} can't {every} be squares: leave one of them out.")


def grades(request: Request) -> Sequence[int | None]:
    return [None]


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    asked = list(request.with_words or ())
    words = request.words or vocabulary.common(request.language or "en")
    for attempt in range(ATTEMPTS):
        order = _shuffled(words, request.words is None, rng)
        # Asked words get their company in the same way each time, unless one is drawn for them.
        opening = [] if asked and not attempt % 2 else _opening(asked, order, budget)
        if (asked or opening) and (sentence := _finished([*asked, *opening], order, budget)):
            sentence = _trimmed(sentence, len(asked), budget)
            if asked or sentence[1:] or attempt > ATTEMPTS // 2:  # One word is no sentence.
                return _solve(sentence, budget).solutions[0]
    raise PuzzleError(
        "no sentence with one solution turned up: try a longer word list"
        + ", or fewer words that must be in it" * bool(asked)
        + "."
    )


def _shuffled(words: Sequence[str], favours_first: bool, rng: Random) -> list[str]:
    if not favours_first:
        return rng.sample(words, min(len(words), 20_000))
    keys = [rng.random() * (rank + 200) for rank in range(len(words))]
    return [word for _, word in sorted(zip(keys, words, strict=True))]


def _opening(asked: list[str], order: list[str], budget: Budget) -> list[str]:
    shortest = min(map(len, order))
    short = (x for x in order if len(x) <= max(OPENING, shortest + 2) and x not in asked)
    fitting = (x for x in short if len({*x, *"".join(asked)}) <= 10)
    return list(islice((x for x in fitting if _solve([*asked, x], budget).count), 1))


def _finished(sentence: list[str], order: list[str], budget: Budget) -> list[str] | None:
    puzzle = Words(sentence)
    known = Codes.of(puzzle, list(answers.stream(puzzle, budget.within())))
    while len(known.codes) > 1:
        offers = []
        for word, codes in islice(_fitting(known, sentence, order, budget), COMPARED):
            offers.append((word, codes))
            if len(codes) == 1:
                break
        if not offers:
            return None
        word, codes = min(offers, key=lambda offer: len(offer[1]))
        sentence, known = [*sentence, word], Codes(known.letters + known.new_letters(word), codes)
    return sentence


def _fitting(
    known: Codes, sentence: list[str], order: list[str], budget: Budget
) -> Iterator[tuple[str, list[bytes]]]:
    """The words that leave fewer solutions, but not none."""
    for word in order:
        budget.check()
        codes = list(islice(known.extended(word), len(known.codes)))
        if 0 < len(codes) < len(known.codes) and word not in sentence:
            yield word, codes


def _trimmed(sentence: list[str], asked: int, budget: Budget) -> list[str]:
    """Dropping one word may drop a letter, and so make another word needless."""
    for word in sentence[asked:]:
        others = [other for other in sentence if other != word]
        if others and _solve(others, budget).verdict is Verdict.UNIQUE:
            return _trimmed(others, asked, budget)
    return sentence


def _solve(sentence: list[str], budget: Budget) -> Result:
    result = answers.solve(Words(sentence), budget.within())
    if result.stopped:
        raise LimitReached
    return result
