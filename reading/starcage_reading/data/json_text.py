"""JSON among other lines, within the limits."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from starcage_common.messages import say
from starcage_reading import limits
from starcage_reading.lines import Line, LineError
from starcage_reading.patterns import pattern

_START = pattern(r"""\{|\[\s*([\[\]{]|$|["'](?!\w{1,2}["'], ?["']\w{1,2}["']))""")
_STRING_OR_BRACKET = pattern(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')
_KEY = pattern(r"""['"]?\w+['"]? ?:""")
_CAGE = pattern(r"\[.*\][^\[\]{}]*\d[^\[\]{}]*")
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}
TOML_TABLE = pattern(r"(?m)^ *\[\[[a-z][\w.]+\]\]$")


class LineSource:
    """Lines, of which some may be put back. None is a pause in a pipe."""

    def __init__(self, lines: Iterable[Line | None]) -> None:
        self._lines = iter(lines)
        self._back: list[Line] = []

    def __iter__(self) -> Iterator[Line | None]:
        for line in self._lines:
            yield line
            while self._back:
                yield self._back.pop()

    def take(self) -> Line | None:
        """The next line, for which this waits. None at the end."""
        return self._back.pop() if self._back else next(filter(None, self._lines), None)

    def take_filled(self) -> Line | None:
        while (line := self.take()) and not line.text:
            pass
        return line

    def put_back(self, *lines: Line) -> None:
        self._back += reversed(lines)


def mapping(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A key that comes twice gets a number, so that no value is lost."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[f"{key} {len(found)}" if key in found else key] = value
    return found


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=mapping)


def starts(text: str) -> bool:
    """Whether it starts as JSON does, and is not a line such as `[[0, 0], [0, 1]] + 3`."""
    if text[:1] != "[":
        return text[:1] == "{" and not text[1:2].isdecimal()
    is_cage = len(text) < 2000 and text.count("[") == text.count("]") and _CAGE.fullmatch(text)
    return bool(_START.match(text)) and not TOML_TABLE.match(text) and not is_cage


def depths(text: str, depth: int = 0) -> Iterator[int]:
    """How deep the nesting is at the start, and after each bracket."""
    yield depth
    for token in _STRING_OR_BRACKET.findall(text):
        if token in _STEP:
            depth += _STEP[token]
            yield depth


def decode(line: Line) -> Any:
    """The value of a JSON text that starts on this line."""
    text, limit = line.text, limits.DEPTH
    if text.count("[") + text.count("{") > limit and max(depths(text)) > limit:
        raise line.error("reading.json_too_deep", most=limit)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        message = say("reading.invalid_json", cause=cause, column=error.colno)
        raise LineError(line.number + error.lineno - 1, message) from None
    except ValueError:
        raise line.error("reading.long_json_number") from None


def whole(first: Line, source: LineSource) -> Line:
    """The JSON text that starts on this line, as one line. Its strings stay as they are."""
    if first.text[0] + first.text[-1] == "{}" and first.text == first.raw:
        return first
    parts, length = [first], len(first.raw)
    *_, depth = [0] if first.text[0] + first.text[-1] == "{}" else depths(first.text)
    while depth > 0 and (line := source.take()):
        if line.text and _starts_anew(line, first):
            source.put_back(line)
            break
        parts.append(line)
        if (length := length + len(line.raw) + 1) > limits.PUZZLE_LENGTH:
            raise first.error("reading.long_json", most=limits.PUZZLE_LENGTH)
        *_, depth = depths(line.text, depth)
    text = "\n".join([part.raw for part in parts])
    text = text[max(text.find(first.text[0]), 0) :].rstrip().rstrip(",;`\x1a")
    return Line(first.number, text, text, first.gap)


def _starts_anew(line: Line, first: Line) -> bool:
    """In a collection, a line that was cut off must not swallow the next."""
    if _indent(line) > _indent(first):
        return False
    if first.text == "{":
        return line.text.startswith('{"') or (line.text == "{" and line.gap > 0)
    if first.text[0] == "{":
        return line.text[0] not in '"[]}' and not _KEY.match(line.text)
    return first.text[:2] == "[[" and (line.text[:2] == "[[" or line.text[0] not in "[]")


def _indent(line: Line) -> int:
    return len(line.raw) - len(line.raw.lstrip())
