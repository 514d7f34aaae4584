"""Lines of text, cleared of what editors, forums and spreadsheets add."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.limits import CLUE_DIGITS
from starcage_reading import limits
from starcage_reading.patterns import pattern

ID_MARK = "# id:"
"""Starts a line that names the puzzle below it, and ends the one above."""

# Byte-order marks, zero-width and direction marks, emoji style selectors and DOS's end of file.
_INVISIBLE = pattern("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\u00ad\ufe0e\ufe0f\x1a]")
_CELL = pattern(r'"([^"]*)"|([^\s,;|]+)')
_PADDING = " \t,;"
_ASIDE = pattern(
    r"(```|~~~)\s?\w*$|\[/?code\]$|sep=.?$|#$"  # Fences, and Excel's hint.
    r"|//|[#%](?=.*\s).*?[^\W\d]{3}"  # Comments. Without a word, a # may be a blocked cell.
    r"|#\s+(?!\d+$)[^\s,;|]{2,}$"
)
_HEADER = pattern(
    r"(?i)(?:(?:[nk]|size|dim\w*) ?[:=]? ?|# ?)?[-+]?\d{1,6}(?:\.0+|(?:(?: ?[x×] ?| )\d{1,6}){0,2})"
)
_NUMBER = pattern(r"(?<![.\d])-?\d+")
_RULE = pattern(r"(?=.*(--|==|__|\*\*|~~))[-=_*~+|: ]{3,}")

RULE_WORD = pattern(r"(?i)(sum|different|table)(?::|(?![^\W_])|(?=r\d+c))\s*")
"""Starts the line of an added rule."""
_CELL_OR_BOUND = pattern(r"(?i)r ?\d+ ?c|\br\d\b|[=<>≤≥]\s*[-+−–]?\d|^(?:[^\W\d] )+=$")
_LETTERS = pattern(r"[^\W\d](?:[\s,+]+[^\W\d])*")


class LineError(PuzzleError):
    """A fault on one line. The layer that knows the file's name puts the place in front."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(cause)
        self.number = number

    def __reduce__(self) -> tuple[type, tuple[int, str]]:
        return type(self), (self.number, str(self))


@contextmanager
def on_line(number: int | None) -> Iterator[None]:
    """Gives this place to a fault that the puzzle itself finds."""
    try:
        yield
    except PuzzleError as fault:
        raise LineError(number, str(fault)) if number else fault from None


class Line:
    """Its `text` is trimmed, and `raw` is as it came."""

    def __init__(
        self, number: int, text: str, raw: str = "", gap: int = 0, set_off: bool = False
    ) -> None:
        self.number, self.text, self.raw = number, text, raw
        self.gap = gap
        """The blank lines right above it."""
        self.set_off = set_off
        """Whether those part it from the line above, and are not just double spacing."""

    def with_text(self, text: str) -> "Line":
        return Line(self.number, text, self.raw, self.gap, self.set_off)

    @classmethod
    def of_cells(cls, number: int, cells: list[str]) -> "Line":
        """A row in data, whose labels may be any text."""
        line = cls(number, " ".join(cells))
        line.words = line.cells = cells
        return line

    @cached_property
    def words(self) -> list[str]:
        """What stands between spaces, or between the separators of a spreadsheet."""
        if self.text.isalnum():
            return [self.text]
        if '"' not in self.text:
            return self.text.replace(",", " ").replace(";", " ").replace("|", " ").split()
        found = _CELL.findall(self.text)
        return [word for in_quotes, bare in found if (word := bare or in_quotes.strip())]

    @cached_property
    def cells(self) -> list[str]:
        """The line as a row of a grid: its words, or else its characters."""
        return list(self.words[0]) if len(self.words) == 1 else self.words

    @property
    def is_letters(self) -> bool:
        """And spaces."""
        return self.text.replace(" ", "").isalpha()

    def error(self, code: str, /, **values: object) -> LineError:
        return LineError(self.number, say(code, **values))

    def integer(self, digits: str) -> int:
        """A number on this line, refused before it is converted if it is too long."""
        if len(digits) > CLUE_DIGITS:
            raise self.error("reading.long_number", digits=len(digits), most=CLUE_DIGITS)
        return int(digits)


def numbered(raw_lines: Iterable[str | None]) -> Iterator[Line | None]:
    """Blank lines too, as data needs their commas. None, for a pause in a pipe, is passed on."""
    number = gap = 0
    for raw in raw_lines:
        if raw is None:
            yield None
            continue
        number += 1
        if raw.isalnum() and raw.isascii():  # As most lines are, and quick to take apart.
            line = Line(number, raw, raw, gap)
            line.words, line.cells = [raw], [*raw[: limits.LINE_LENGTH]]
        else:
            line = Line(number, raw if limits.is_too_long(raw) else _trimmed(raw), raw, gap)
        yield line
        gap = 0 if line.text else gap + 1


def lines_of(text: str) -> list[Line]:
    """Those that hold anything."""
    return [line for line in numbered(split_lines(text)) if line and line.text]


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


def is_added_rule(line: Line) -> bool:
    """Whether it is meant as one, sound or not. `Table 3` and `SUM TO ALL` are not."""
    if not (start := RULE_WORD.match(line.text)):
        return False
    word, whole = start[1], line.text[start.end() :]
    rest = re.split('["“]', whole, maxsplit=1)[0].strip()
    if _CELL_OR_BOUND.search(rest):
        return True
    if sign := re.search("[=<>≤≥]", rest):
        return rest[0] != "=" and not re.search(r"[^\W\d]{3}", rest[: sign.start()])
    if re.search(r"[^\W\d]{3}", rest):
        return False
    if word.lower() == "different" and re.search(r"\d\W+\w", rest):
        return True
    is_sentence = rest == whole and (word.isupper() or (word.istitle() and not rest[1:]))
    return bool(_LETTERS.fullmatch(rest)) and not is_sentence


def is_regions_line(line: Line) -> bool:
    """Whether it may announce a second grid."""
    return line.text[:1] in "rR" and line.text.lower().rstrip(": ") == "regions"


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def rectangle(lines: Sequence[Line], limit: int, width: int | None = None) -> list[list[str]]:
    """The cells of a grid, whose width may have been announced."""
    rows = [line.words if width == 1 else line.cells for line in lines]
    widths = [*map(len, rows)]
    width = width or max(dict.fromkeys(widths), key=lambda x: (widths.count(x), x == len(rows)))
    if width > limit:
        raise lines[0].error("reading.too_many_columns", columns=width, most=limit)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise line.error("reading.row_length", cells=len(row), width=width)
        if not "".join(row).isprintable():
            raise line.error("reading.control_character")
        if "" in row:
            raise line.error("reading.no_label")
    return rows


def grid(
    lines: Sequence[Line], limit: int, size: int | None = None, line_to_add: str = ""
) -> list[list[str]]:
    """The cells of a square grid. `line_to_add` would make a rectangle of it."""
    rows = rectangle(lines, limit, size)
    height, width = len(rows), len(rows[0])
    if height != width:
        code = "reading.too_few_rows" if height < width else "reading.too_many_rows"
        cause = say(code, rows=height, cells=width)
        if line_to_add:
            cause = say("reading.or_a_rectangle", cause=cause, line=line_to_add)
        raise LineError(lines[min(width, height - 1)].number, cause)
    return rows


def labels_of(rows: Iterable[Line]) -> set[str]:
    return {label for row in rows for label in row.cells}


def header_numbers(line: Line) -> list[int]:
    """Those of a line such as `6`, `4 8`, `10x10` or `size: 6`, and else none."""
    header = _HEADER.fullmatch(" ".join(line.words))
    return [*map(int, _NUMBER.findall(header[0]))] if header else []


def is_undecoded(text: str) -> bool:
    """Whether it has bytes that are not UTF-8."""
    return bool(re.search("[\udc80-\udcff]", text))


def unescaped(address: str) -> str:
    """With `%2F` as `/`."""
    if "%" not in address:
        return address
    from urllib.parse import unquote  # Slow to import.

    return unquote(address)


def quoted(text: str) -> str:
    """A user's text, short and harmless, for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def paragraph_length(start: str, lines: Sequence[Line], at: int) -> int:
    """Of a paragraph with this start, up to the next one. 0 if none starts here."""
    if not lines[at].text.startswith(start) or "/" in lines[at].text:
        return 0
    ends = (
        n for n in range(at + 1, len(lines)) if lines[n].set_off or lines[n].text.startswith(start)
    )
    return next(ends, len(lines)) - at
