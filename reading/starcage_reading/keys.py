"""What a key means, whether it stands in data or on a line beside a board."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.lines import LineError, quoted
from starcage_reading.patterns import pattern


class Meaning(Enum):
    __hash__ = object.__hash__  # Enum's own is slow.

    STARS = auto()
    UNIT_STARS = auto()
    """A count each for rows, columns and regions."""
    SECOND_REGIONS = auto()
    GIVENS = auto()
    BLOCKED = auto()
    DIGITS = auto()
    BOXES = auto()
    NO_REPEATS = auto()
    REPEATS = auto()
    ADDED = auto()
    """The line of a `Sum`, a `Different` or a `Table`."""
    PROPERTY = auto()
    LEADING_ZEROS = auto()
    HIDE_OPERATORS = auto()
    SHOW_OPERATORS = auto()
    LACKING = auto()
    """A rule that starcage does not know by this name."""
    LACKING_IF_FALSE = auto()
    MISTYPED = auto()
    """A line that is nearly one for a rule."""
    CODED_OPERATORS = auto()
    """Known by where it stands, and not by its name."""
    ANSWER = auto()
    """A solution, which is never a board."""
    HARMLESS = auto()
    OTHER = auto()
    """Harmless, unless its value names a rule or holds cells."""


NO_RULE = frozenset([Meaning.ANSWER, Meaning.HARMLESS, Meaning.OTHER])

_RULE_KEYS = {
    Meaning.STARS: r"(n|num|number(of)?|total|required|target|row|col(umn)?|region)?(star|queen)s?"
    r"(count|num(ber)?|required|each|total|per\w+)?|sterren|k",
    Meaning.GIVENS: r"(is)?(givens?|pre(fill(ed)?|set|placed)s?|fixed)"
    r"(cells?|stars?|queens?|digits?|values?|numbers?)?",
    Meaning.BLOCKED: r"(is)?(blocked|holes?|voids?|disabled|forbidden|obstacles?)(cells?)?"
    r"|(black|dead)(cells|squares)",
    Meaning.DIGITS: r"(allowed)?digits|digit(set|setting|range)|domain"
    r"|(first|min|start|lowest)(digit|value|number)|(starts?\w*|includes?|with|use|from)zero",
    Meaning.SECOND_REGIONS: r"second(regions|grid)",
    Meaning.BOXES: r"box(es|size)",
    Meaning.NO_REPEATS: r"no(repeat|duplicate)s?(in(a)?cages?)?|(unique|distinct)(in)?cages?",
    Meaning.REPEATS: r"(allow)?(repeat|duplicate)s?(allowed|incages?)?",
    Meaning.PROPERTY: r"propert(y|ies)",
    Meaning.LEADING_ZEROS: r"(allow)?leadingzeroe?s?",
    Meaning.HIDE_OPERATORS: r"hid(e|den)(op|operat\w+|sign)s?|(op|operator)shidden|noops?",
    Meaning.SHOW_OPERATORS: r"show(op|operat\w+|sign)s?",
    Meaning.LACKING: r"no(repeat|duplicate)\w*|distinct|zerobased"
    r"|(allow|can|may)(touch|adjacen)\w*|box(width|height)|arrows|inequalities|periodic",
    Meaning.LACKING_IF_FALSE: r"no(touch|adj)\w*",
}
_LACKING_WORD = pattern(
    r"(?i)(?<![a-z])(toroid(al)?|torus|wrap(s|ping)?[ -]?a?round|cylindrical|hexagonal|killer"
    r"|(anti)?(diagonal|knight)s?|anti-?king|thermo(meter)?s?|kropki|non-?consecutive|no repeats)"
    r"(?![a-z])"
)
_ON_TOUCHING = pattern(r"(?i)touch|adjacen|neighbo|orthogonal|horizontal|\beven\b")
_ANSWERS = pattern(r"sol|soln|solved|solutions?|ans|answers?|oplossing(en)?")
# A player's work, what describes a puzzle, and what starcage itself reports of one.
_HARMLESS_START = pattern(r"player|user|my|undo|redo|selected|current|expected|author|hint")
_HARMLESS_END = pattern(
    r"(id|uuid|author|by|date|level|difficulty|rating|score|seed|version|url|source|license|theme"
    r"|colou?r|palette|style|class|border|wall|index|symmetry|template|word|count|size|dimension"
    r"|mark|note|move|state|history|progress|guess|guesse|candidate|possible|hint|step"
    r"|conflict|heat|violation|mistake|suspect|change|droppable|repair)s?"
)
_WORD = pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    """In small letters, without joints."""
    return re.sub(r"[\W_]", "", key).lower()


@lru_cache(maxsize=1024)
def stem(key: str) -> str:
    """What `level1` and `level2` have in common."""
    return plain_key(key).rstrip("0123456789")


@lru_cache(maxsize=1024)
def meaning_of(key: str) -> Meaning:
    words = [word.lower() for word in _WORD.findall(key[:100])] or [""]
    for meaning, keys in _RULE_KEYS.items():
        if re.fullmatch(keys, "".join(words)):
            return meaning
    if "wrap" in words or lacking_rules(" ".join(words)):
        return Meaning.LACKING
    if any(map(_ANSWERS.fullmatch, words)) and not {"puzzles", "levels", "boards"} & {*words}:
        return Meaning.ANSWER
    is_harmless = _HARMLESS_START.fullmatch(words[0]) or _HARMLESS_END.fullmatch(words[-1])
    if words == ["open", "cells"] or (is_harmless and words[0] not in ("initial", "start")):
        return Meaning.HARMLESS
    return Meaning.OTHER


def lacking_rules(text: str) -> list[str]:
    """The words for rules that starcage has no name for. Not touching diagonally is none."""
    words = [match[0] for match in _LACKING_WORD.finditer(text)]
    return [x for x in words if not (x.lower().startswith("diag") and _ON_TOUCHING.search(text))]


class Setting(NamedTuple):
    """A key and its value, or a line beside the board. A title has no key."""

    key: str
    value: Any
    meaning: Meaning = Meaning.OTHER
    number: int | None = None
    """Of its line, in a text."""
    distance: int = 0
    """How many levels above the board it stands. The nearest one holds."""
    is_doubtful: bool = False
    """It may as well be meant for another board."""

    def error(self, code: str, /, **values: object) -> PuzzleError:
        """Its message may name the `key`."""
        cause = say(code, key=quoted(self.key), **values)
        return LineError(self.number, cause) if self.number else PuzzleError(cause)

    def refusal(self, code: str, /, **values: object) -> PuzzleError:
        """With the way to go on without it."""
        cause = self.error(code, **values)
        return self.error("reading.refusal", cause=cause, name=plain_key(self.key)[:40])
