"""Sentences in English and Dutch, put together only when somebody reads them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from starcage_common.messages import LANGUAGES
from starcage_models.core.grid import cell_name
from starcage_models.core.puzzle import Unit

# A cell's name, such as r1c2, keeps its small letter.
_SENTENCE_START = re.compile(r"(?:^|(?<=\. ))[a-z](?!\d)")


class Wording(NamedTuple):
    """A template with `{blanks}`. Call it with their values to get a `Phrase`."""

    en: str
    nl: str

    def __call__(self, **blanks: object) -> "Phrase":
        return Phrase(self, blanks)


class Phrase(NamedTuple):
    """A blank may hold a phrase, a unit, a cell, a list of these ("a, b and c"), or plain text."""

    wording: Wording
    blanks: dict[str, object]

    def say(self, language: str) -> str:
        return _SENTENCE_START.sub(lambda letter: letter[0].upper(), _spell(self, language))


class Series(NamedTuple):
    """Items for one blank, with `separator` between them and `last` before the last."""

    items: list[object]
    separator: str
    last: Wording


_AND = Wording(" and ", " en ")
_COLUMN = Wording("c", "k")
_UNITS = {
    "row": Wording("row {label}", "rij {label}"),
    "column": Wording("column {label}", "kolom {label}"),
    "region": Wording("region {label}", "gebied {label}"),
    "word": Wording("{label}", "{label}"),
}


def either(items: Iterable[object]) -> Series:
    """`a, b or c`."""
    return Series(list(items), ", ", Wording(" or ", " of "))


def clauses(items: Iterable[object]) -> Series:
    """`a; b; c`."""
    return Series(list(items), "; ", Wording("; ", "; "))


def sentences(items: Iterable[object]) -> Phrase:
    """Whole sentences, one after another."""
    return Wording("{all}", "{all}")(all=Series(list(items), " ", Wording(" ", " ")))


def _spell(value: object, language: str) -> str:
    match value:
        case str():
            return value
        case Phrase(wording, blanks):
            spelled = {name: _spell(blank, language) for name, blank in blanks.items()}
            return _spell(wording, language).format_map(spelled)
        case Wording():
            return value[LANGUAGES.index(language)]
        case Series(items, separator, last):
            words = [_spell(item, language) for item in items]
            head = [separator.join(words[:-1])] if len(words) > 1 else []
            return _spell(last, language).join(head + words[-1:])
        case Unit(rule, label):
            return _spell(_UNITS[rule](label=label), language)
        case list():
            return _spell(Series(value, ", ", _AND), language)
        case (int(row), int(column)):
            return cell_name((row, column)).replace("c", _spell(_COLUMN, language))
    return str(value)
