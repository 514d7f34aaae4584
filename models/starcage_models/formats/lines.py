"""Lines of text, cleared of what editors, forums and spreadsheets add."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from starcage_models.core import limits as puzzle_limits
from starcage_models.core.errors import PuzzleError
from starcage_models.formats import limits

# Byte-order marks, zero-width and direction marks, emoji style selectors and DOS's end of file.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\u00ad\ufe0e\ufe0f\x1a]")
_CELL = re.compile(r'"([^"]*)"|([^\s,;|]+)')
_PADDING = " \t,;"
_ASIDE = re.compile(
    r"(```|~~~)\s?\w*$|\[/?code\]$|sep=.?$"  # Fences, and Excel's hint.
    r"|//|#(?=.*\s).*?[^\W\d]{3}"  # Comments. Without a word, a # may be a blocked cell.
    r"|#\s+(?!\d+$)[^\s,;|]{2,}$"
)
_HEADER = re.compile(r"(?i)(?:(?:[nk]|size|dim\w*) ?[:=]? ?)?\d{1,3}(?:(?: ?[x×] ?| )\d{1,3}){0,2}")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_VARIANT = re.compile(r'(?i)"?(given)s?\b[\s:;,"]*+r ?\d|"?(digits)\b[\s:;,="]*+[-−]?\d')
_RULE = re.compile(r"(?=.*(--|==|__|\*\*|~~))[-=_*~+|: ]{3,}")


class LineError(PuzzleError):
    """A fault on one line. The layer that knows the file's name puts the place in front."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(cause)
        self.number = number

    def __reduce__(self) -> tuple[type, tuple[int, str]]:
        return type(self), (self.number, str(self))


@dataclass
class Line:
    number: int
    text: str
    set_off: bool = False
    """Whether a blank line, a comment or a rule comes before it."""
    raw: str = ""
    gap: str = ""
    """The separators on the empty lines before it, which JSON needs."""

    @cached_property
    def words(self) -> list[str]:
        """What stands between spaces, or between the separators of a spreadsheet."""
        if self.text.isalnum():
            return [self.text]
        found = _CELL.findall(self.text)
        return [word for in_quotes, bare in found if (word := bare or in_quotes.strip())]

    @cached_property
    def cells(self) -> list[str]:
        """The line as a row of a grid: its words, or else its characters."""
        return list(self.words[0]) if len(self.words) == 1 else self.words

    @cached_property
    def is_prose(self) -> bool:
        """Whether it has several words, and not just labels, numbers or clues."""
        words = self.words
        if len(words) < 2 or sum(len(word) == 1 for word in words) > max(2, len(words) / 2):
            return False
        has_word = any(len(word) > 2 and _LETTERS.search(word) for word in words)
        return has_word and not self.keyword and not words[-1].endswith("mod")

    @cached_property
    def keyword(self) -> str | None:
        """`given` or `digits`, on a line that makes a board a variant."""
        start = _VARIANT.match(self.text)
        return start and (start[1] or start[2]).lower()

    def error(self, cause: str) -> LineError:
        return LineError(self.number, cause)

    def integer(self, digits: str) -> int:
        """A number on this line, refused before it is converted if it is too long."""
        if len(digits) > puzzle_limits.CLUE_DIGITS:
            limit = puzzle_limits.CLUE_DIGITS
            raise self.error(f"a number has {len(digits):,} digits; the limit is {limit}.")
        return int(digits)


def clean(raw_lines: Iterable[str]) -> Iterator[Line]:
    """The lines that hold anything. One that is too long is left as it is, to be refused."""
    set_off, gap = False, ""
    for number, raw in enumerate(raw_lines, 1):
        text = raw if len(raw) > limits.LINE_LENGTH else _trimmed(raw)
        if text:
            yield Line(number, text, set_off, raw, gap)
        set_off, gap = not text, "" if text else (gap + raw + "\n")[-1000:]


def _trimmed(text: str) -> str:
    if not text.isascii() or "\x1a" in text:
        text = _INVISIBLE.sub("", text)
        if len(text) < 10_000:  # Joining accents to their letters can take quadratic time.
            text = unicodedata.normalize("NFC", text)
    text = text.strip().lstrip("> ").strip(_PADDING)
    if '""' in text and not text.strip('"' + _PADDING):
        return ""
    if text[:1] in ('"', "`") and text[-1] == text[0] and text[0] not in text[1:-1]:
        return text[1:-1].strip()
    return text


def is_aside(line: Line) -> bool:
    """Whether the line is a comment or markup, wherever it stands."""
    return bool(_ASIDE.match(line.text))


def is_rule(line: Line) -> bool:
    """Whether the line only underlines a title, or frames a table."""
    return bool(_RULE.fullmatch(line.text))


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def grid(lines: Sequence[Line], limit: int, size: int | None = None) -> list[list[str]]:
    """The cells of a square grid, whose size may have been announced."""
    rows = [line.words if size == 1 else line.cells for line in lines]
    widths = Counter(map(len, rows))
    width = size or max(widths, key=lambda width: (widths[width], width == len(rows)))
    if width > limit:
        raise lines[0].error(f"the board has {width:,} columns; the limit is {limit}.")
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise line.error(f"this row has {counted(len(row), 'cell')}, not {width}.")
        if not "".join(row).isprintable():
            raise line.error("this row holds a control character: remove it.")
    if len(rows) != width:
        shape = f"{counted(len(rows), 'row')} of {counted(width, 'cell')}"
        advice = "add the missing rows" if len(rows) < width else "remove what is no row"
        line = lines[min(width, len(lines) - 1)]
        raise line.error(f"the board is not square: it has {shape}; {advice}.")
    return rows


def header_numbers(line: Line) -> list[int]:
    """Those of a line such as `6`, `4 8`, `10x10` or `size: 6`, and else none."""
    header = _HEADER.fullmatch(" ".join(line.words))
    return [int(number) for number in re.findall(r"\d+", header[0])] if header else []


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def quoted(text: str) -> str:
    """A user's text, short and harmless, for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
