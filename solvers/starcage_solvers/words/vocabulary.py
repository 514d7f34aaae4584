"""Real words to make sentences of, the commonest first."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from itertools import islice
from math import inf
from pathlib import Path

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, check_language, require_extra

MODULES = ("wordfreq", "glin_profanity")
LONGEST = 12
MOST = 1_000_000
COMMON = {2: 130, 3: 1000, 4: 2500} | dict.fromkeys(range(5, 9), 4000)
"""By length: how many of the commonest are looked at. Rarer short ones are often abbreviations."""

_NAMES = {"en": "english", "nl": "dutch"}
_OTHER = {"en": "nl", "nl": "en"}
_ENDINGS = ("", "s", "es", "ed", "er", "ers", "ing", "y", "e", "en", "je", "t")
_NO_WORDS = {"lol", "etc", "non", "san", "los", "las", "der", "den", "ter", "max", "http", "https"}
_GRIM = ("kill", "hell", "damn", "sexual", "murder", "suicide", "kanker", "moord", "vermoord")


def listed(lines: Iterable[str]) -> tuple[str, ...]:
    """A user's list has a word a line, maybe with a count after it. Other lines are skipped."""
    firsts = (re.split(r"[\s,;]", line.strip().strip('"\ufeff'))[0].strip('"') for line in lines)
    words = dict.fromkeys(word.upper() for word in firsts if word.isalpha())
    if len(words) > MOST:
        raise PuzzleError(say("generating.long_word_list", most=MOST))
    offensive = _offensive("en") if is_installed() else frozenset()
    if not (usable := tuple(x for x in words if len(x) <= LONGEST and x not in offensive)):
        raise PuzzleError(say("generating.empty_word_list", most=LONGEST))
    return usable


def is_installed() -> bool:
    return all(map(find_spec, MODULES))


@cache
def common(language: str) -> tuple[str, ...]:
    check_language(language)
    require_extra("words", *MODULES)
    ranks, foreign = _ranks(language), _ranks(_OTHER[language])

    def is_native(word: str, rank: int) -> bool:
        """Names and loans are nearly as common in the other language. So are its own words."""
        return foreign.get(word, inf) > (rank / 5 if rank < COMMON[2] else 8 * rank)

    return tuple(
        word.upper()
        for word, rank in islice(ranks.items(), max(COMMON.values()))
        if rank < COMMON.get(len(word), 0)
        and re.fullmatch(r"[a-z]*[aeiouy][a-z]*", word)
        and is_native(word, rank)
        and word not in _NO_WORDS
        and word.upper() not in _offensive(language)
    )


def _ranks(language: str) -> dict[str, int]:
    from wordfreq import iter_wordlist

    return {word: rank for rank, word in enumerate(iter_wordlist(language, "small"))}


@cache
def _offensive(language: str) -> frozenset[str]:
    """With their usual endings. English ones are understood in Dutch too."""
    package = find_spec("glin_profanity")
    assert package and package.origin
    folder = Path(package.origin).parent / "data/dictionaries"
    lists = (json.loads((folder / f"{_NAMES[x]}.json").read_bytes()) for x in {language, "en"})
    stems = (*_GRIM, *(stem for one in lists for stem in one["words"]))
    return frozenset((stem + ending).upper() for stem in stems for ending in _ENDINGS)
