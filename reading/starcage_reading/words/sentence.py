"""A sentence, in any case and with any punctuation. `WORD:prime` asks a property of one word."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.words.properties import LEADING_ZEROS_MARK, Property
from starcage_reading import values
from starcage_reading.excerpt import Excerpt
from starcage_reading.format import Format
from starcage_reading.keys import Meaning, Setting, meaning_of
from starcage_reading.lines import Line, quoted
from starcage_reading.patterns import pattern

if TYPE_CHECKING:
    from starcage_models.words.puzzle import Words

_PUNCTUATION = pattern(r"""[\s,;.!?¡¿…"“”„«»()|–—]+""")
_LOOSE_PROPERTY = pattern(rf"(?:\s:\s?|:\s)({'|'.join(Property)})\b")
_MARK = pattern(f":(?:{'|'.join(Property)})|{LEADING_ZEROS_MARK}")
_EXTENSION = pattern(r"\w\.[a-z]{2,5}$")
_EDGES = "'‘’-:*`"
_APOSTROPHES = str.maketrans("", "", "'’")


def has_marked_words(line: Line) -> bool:
    """Whether it is words in capitals with marks such as `:prime`, as starcage writes them."""
    letters = _MARK.sub("", line.text).replace(" ", "")
    return letters.isalpha() and letters == letters.upper()


def _is_sentence(line: Line) -> bool:
    """Anything but a single run of letters and other signs, which is rather a mistyped ID."""
    words = [word for word in _PUNCTUATION.split(line.text) if word]
    if len(words) == 1 and re.search(r"[\d_]", words[0]):
        return False
    return any(word[0].isalpha() or word.strip(_EDGES).isalpha() for word in words)


def _read(excerpt: Excerpt) -> Words | None:
    options = excerpt.options
    if excerpt.blocks[1:] or not (_is_sentence(excerpt.line) or options.kind):
        return None
    sentence, mark, rest = excerpt.line.text.partition(LEADING_ZEROS_MARK)
    if loose := _LOOSE_PROPERTY.search(sentence):
        raise PuzzleError(say("reading.word_or_property", name=loose[1]))
    if _EXTENSION.search(sentence):
        raise PuzzleError(say("reading.file_name", text=quoted(sentence)))
    written = [word.strip(_EDGES) for word in _PUNCTUATION.split(f"{sentence} {rest}")]
    parts = [word.partition(":") for word in written if word]
    stated = excerpt.value(Meaning.PROPERTY, _property)
    default = options.property or stated or Property.SQUARE
    if stated:  # It is for the unmarked words, and the text form leaves the squares unmarked.
        excerpt.record = {
            k: v for k, v in excerpt.record.items() if meaning_of(k) is not Meaning.PROPERTY
        }
    allows_zeros = excerpt.value(Meaning.LEADING_ZEROS, values.flag)
    if mark and allows_zeros is False:
        raise PuzzleError(say("reading.leading_zeros_conflict"))
    from starcage_models.words.puzzle import Words  # A board starts sooner without it.

    return Words(
        [_capitals(word) for word, _, _ in parts],
        [name.lower()[:40] or default for _, _, name in parts],
        bool(mark or allows_zeros or options.leading_zeros),
    )


def _property(setting: Setting) -> str | None:
    if values.is_empty(setting.value):
        return None
    if (name := values.text_of(setting.value).lower()) not in tuple(Property):
        raise setting.refusal("reading.not_understood", example="prime")
    return name


def _capitals(written: str) -> str:
    word = written.translate(_APOSTROPHES)
    if word.replace("-", "").isalpha() and "-" in word:
        raise PuzzleError(say("reading.hyphen", text=quoted(written)))
    capitals = word.replace("ß", "ẞ").upper()  # In capitals, ß would be two letters.
    if not capitals.isalpha() or len(capitals) != len(word):
        raise PuzzleError(say("reading.not_a_word", text=quoted(written)))
    return capitals


FORMAT = Format("text", _read, str, one_line=True)
