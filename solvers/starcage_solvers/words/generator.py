"""Sentences of real words with one solution.

Words are added one at a time: the first that leaves one solution, or else the one of a few that
leaves the fewest. At the end, words that are not needed are dropped again. If a few such tries
fail, the complete search has the last word.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from random import Random

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.listing import only_solution, some_solutions
from starcage_solvers.generation.generating import Request
from starcage_solvers.words import vocabulary
from starcage_solvers.words.joining import Keys
from starcage_solvers.words.sentences import additions

OPTIONS: Collection[str] = ("words", "with_words", "language")
USUAL_SIZE: int | None = None
USUAL_LEVEL: str | None = None
ATTEMPTS = 20
OPENINGS = 2
"""The most words that are drawn blindly, after the asked ones."""
COMPARED = 25
"""Words that fit, of which the best is taken if none of them finishes the sentence."""
LONGEST_OPENING = 6
"""A longer first word leaves no letters for others."""


def validate(request: Request) -> None:
    if request.words is None:
        vocabulary.common(request.language or "en")
    if not request.with_words:
        return
    asked = list(Words(request.with_words).words)
    if _is_solvable(asked, Budget()):
        return
    for word in asked.copy():
        others = [other for other in asked if other != word]
        asked = others if others and not _is_solvable(others, Budget()) else asked
    causes = {1: "generating.no_square", 2: "generating.not_both_squares"}
    raise PuzzleError(say(causes.get(len(asked), "generating.not_all_squares"), words=asked))


def grades(request: Request) -> Sequence[int | None]:
    return [None]


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    asked, words = _asked_and_others(request)
    for _ in range(ATTEMPTS if words else 0):
        order = _shuffled(words, request.words is None, rng)
        # Asked words alone tend to lead to the same sentence, so most tries draw more.
        sentence = asked
        for _ in range(rng.randint(0, OPENINGS) if asked else 1):
            sentence = [*sentence, *_opening(sentence, order, budget)]
        if sentence and (finished := _finished(sentence, order, budget)):
            sentence = _trimmed(finished, len(asked), budget)
            if asked or sentence[1:]:  # One word is no sentence.
                return some_solutions(Words(sentence), budget, 1)[0]
    for added in additions(asked, words, budget):
        return some_solutions(Words([*asked, *added]), budget, 1)[0]
    raise PuzzleError(say("generating.no_sentence_with" if asked else "generating.no_sentence"))


def numbers(request: Request, budget: Budget) -> Iterator[int]:
    """A sentence's number has a digit for each added word: its place in the list, from 1."""
    asked, words = _asked_and_others(request)
    places, base = {word: place for place, word in enumerate(words, 1)}, len(words) + 1
    for added in additions(asked, words, budget):
        yield sum(places[word] * base**power for power, word in enumerate(added))


def numbered(request: Request, number: int, budget: Budget) -> Solution | None:
    asked, words = _asked_and_others(request)
    sentence = asked.copy()
    while number and len(sentence) < limits.WORD_COUNT:
        number, place = divmod(number, len(words) + 1)
        if not place or words[place - 1] in sentence:
            return None
        sentence.append(words[place - 1])
    if number or not 0 < len({*"".join(sentence)}) <= 10:
        return None
    solution = only_solution(Words(sentence), budget)
    return solution if solution and _trimmed(sentence, len(asked), budget) == sentence else None


def _asked_and_others(request: Request) -> tuple[list[str], list[str]]:
    asked = list(request.with_words or ())
    words = request.words or vocabulary.common(request.language or "en")
    return asked, [word for word in words if word not in asked]


def _shuffled(words: Sequence[str], favours_first: bool, rng: Random) -> list[str]:
    if not favours_first:
        return rng.sample(words, min(len(words), 20_000))
    keys = [rng.random() * (rank + 200) for rank in range(len(words))]
    return [word for _, word in sorted(zip(keys, words, strict=True))]


def _opening(asked: list[str], order: list[str], budget: Budget) -> list[str]:
    if asked and only_solution(Words(asked), budget):
        return []
    shortest = min(map(len, order))
    short = (x for x in order if len(x) <= max(LONGEST_OPENING, shortest + 2) and x not in asked)
    fitting = (x for x in short if len({*x, *"".join(asked)}) <= 10)
    return list(islice((x for x in fitting if _is_solvable([*asked, x], budget)), 1))


def _finished(sentence: list[str], order: list[str], budget: Budget) -> list[str] | None:
    known = Keys.solving(Words(sentence), budget)
    while len(known.keys) > 1:
        if not (offers := dict(islice(_fitting(known, order, budget), COMPARED))):
            return None
        word = min(offers, key=lambda word: len(offers[word].keys))
        sentence, known = [*sentence, word], offers[word]
    return sentence


def _fitting(known: Keys, order: list[str], budget: Budget) -> Iterator[tuple[str, Keys]]:
    """The words that leave fewer solutions, up to the first that leaves one."""
    for word in order:
        budget.check()
        if fewer := known.narrowed(word):
            yield word, fewer
            if len(fewer.keys) == 1:
                return


def _trimmed(sentence: list[str], asked: int, budget: Budget) -> list[str]:
    """Dropping one word may drop a letter, and so make another word needless."""
    for word in sentence[asked:]:
        others = [other for other in sentence if other != word]
        if others and only_solution(Words(others), budget):
            return _trimmed(others, asked, budget)
    return sentence


def _is_solvable(sentence: list[str], budget: Budget) -> bool:
    return bool(some_solutions(Words(sentence), budget, 1))
