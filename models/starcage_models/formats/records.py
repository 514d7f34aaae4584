"""JSON, within the limits."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from starcage_models.formats import limits
from starcage_models.formats.lines import Line, LineError

_START = re.compile(r"""\{|\[\s*([\[\]{"']|$)""")
_TABLE = re.compile(r"\[\s*\[")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')
_KEY = re.compile(r"""['"]?\w+['"]? ?:""")
_TRAILER = re.compile(r"\][^\[\]{}]*\d[^\[\]{}]*$")
TOML_TABLE = re.compile(r"(?m)^\[\[[a-z][\w.]+\]\]$")
_DECODER = json.JSONDecoder(strict=False)
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def starts_json(text: str) -> bool:
    return bool(_START.match(text)) and not TOML_TABLE.match(text)


def is_json(text: str) -> bool:
    """Whether it starts as JSON does, and is not a line such as `[[0, 0], [0, 1]] + 3`."""
    return starts_json(text) and not (
        text[0] == "[" and _TRAILER.search(text[-40:]) and "\n" not in text
    )


def is_table(text: str) -> bool:
    """Whether this is an array of arrays, which is a board and not a list of puzzles."""
    return bool(_TABLE.match(text)) and not TOML_TABLE.match(text)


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
        raise line.error(f"the JSON is nested too deeply; the limit is {limit} levels.")
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        message = f"this is not valid JSON: {cause} at column {error.colno}."
        raise LineError(line.number + error.lineno - 1, message) from None
    except ValueError:
        raise line.error("a number in the JSON has too many digits.") from None


def with_json_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with those of one JSON text as a single line."""
    parts: list[Line] = []
    depth = length = 0
    for line in lines:
        if parts and _starts_anew(line, parts[0]):
            yield _joined(parts)
            parts = []
        if not parts:
            if len(line.text) > limits.LINE_LENGTH or not starts_json(line.text):
                yield line
                continue
            depth = length = 0
        parts.append(line)
        length += len(line.raw)
        if length > limits.PUZZLE_LENGTH:
            raise parts[0].error(
                f"this JSON is past the limit of {limits.PUZZLE_LENGTH:,} characters: "
                "write a collection with one object a line."
            )
        if len(parts) > 1 or line.text[0] + line.text[-1] != "{}":
            *_, depth = depths(line.text, depth)
        if depth <= 0:
            yield _joined(parts)
            parts = []
    if parts:
        yield _joined(parts)


def _starts_anew(line: Line, first: Line) -> bool:
    """In a collection, a line that was cut off must not swallow the next."""
    if _indent(line) > _indent(first):
        return False
    if first.text == "{":
        return line.text.startswith('{"')
    if first.text[0] == "{":
        return line.text[0] not in '"[]}' and not _KEY.match(line.text)
    return is_table(first.text) and (is_table(line.text) or line.text[0] not in "[]")


def _indent(line: Line) -> int:
    return len(line.raw) - len(line.raw.lstrip())


def _joined(parts: Sequence[Line]) -> Line:
    """From the raw lines, as strings in JSON must stay as they are."""
    first = parts[0]
    text = "\n".join([first.raw, *(part.gap + part.raw for part in parts[1:])])
    text = text[max(text.find(first.text[0]), 0) :].rstrip().rstrip(",;`\x1a")
    return Line(first.number, text, first.set_off, text, first.gap)
