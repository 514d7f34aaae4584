"""A sentence, in any case and with any punctuation. `WORD:prime` asks a property of one word."""

import re
from collections.abc import Sequence

from starcage_models.core.errors import PuzzleError
from starcage_models.formats.format import Format, PuzzleText
from starcage_models.formats.lines import Line, quoted
from starcage_models.words.puzzle import LEADING_ZEROS_MARK, Property, Words

_PUNCTUATION = re.compile(r"""[\s,;.!?¡¿…"“”„«»()|–—]+""")
_EDGES = "'‘’-:*`"
_APOSTROPHES = str.maketrans("", "", "'’")


def _recognises(lines: Sequence[Line]) -> bool:
    """Anything but a single run of letters and other signs, which is rather a mistyped ID."""
    words = [word for word in _PUNCTUATION.split(lines[0].text) if word]
    if len(words) == 1 and re.search(r"[\d_]", words[0]):
        return False
    return any(word[0].isalpha() or word.strip(_EDGES).isalpha() for word in words)


def _read(text: PuzzleText) -> Words:
    sentence, mark, rest = text.lines[0].text.partition(LEADING_ZEROS_MARK)
    if loose := re.search(rf"(?:\s:\s?|:\s)({'|'.join(Property)})\b", sentence):
        raise PuzzleError(
            f"is {loose[1]!r} a word or a property? Write WORD:{loose[1]}, or no colon."
        )
    if re.search(r"\w\.[a-z]{2,5}$", sentence):
        raise PuzzleError(f"{quoted(sentence)} looks like the name of a file, not like a sentence.")
    written = [word.strip(_EDGES) for word in _PUNCTUATION.split(f"{sentence} {rest}")]
    parts = [word.partition(":") for word in written if word]
    default = text.options.property or Property.SQUARE
    return Words(
        [_capitals(word) for word, _, _ in parts],
        [name.lower()[:40] or default for _, _, name in parts],
        bool(mark) or text.options.leading_zeros,
    )


def _capitals(written: str) -> str:
    word = written.translate(_APOSTROPHES)
    if word.replace("-", "").isalpha() and "-" in word:
        raise PuzzleError(f"{quoted(written)} may be one word or more: join them, or use a space.")
    capitals = word.replace("ß", "ẞ").upper()  # In capitals, ß would be two letters.
    if not capitals.isalpha() or len(capitals) != len(word):
        raise PuzzleError(
            f"{quoted(written)} is not a word: a sentence has only letters and punctuation."
        )
    return capitals


FORMAT = Format("text", _recognises, _read, str, one_line=True, plain=True)
