"""JSON, within the limits."""

import json
import re
from collections.abc import Iterator
from typing import Any

from starcage.models.reading import limits
from starcage.models.reading.lines import Line, LineError

_START = re.compile(r"""\{\s*(["'}]|\w+\s*:|$)|\[\s*([\[\]{"']|$)""")
_TABLE = re.compile(r"\[\s*\[")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def starts_json(text: str) -> bool:
    return text[0] in "{[" and bool(_START.match(text))


def is_table(text: str) -> bool:
    """Whether this is an array of arrays, which is a board and not a list of puzzles."""
    return bool(_TABLE.match(text))


def depths(text: str, depth: int = 0) -> Iterator[int]:
    """How deep the nesting is at the start, and after each bracket."""
    yield depth
    for token in _STRING_OR_BRACKET.findall(text):
        if token in _STEP:
            depth += _STEP[token]
            yield depth


def decode(line: Line) -> Any:
    """The value of a JSON text that starts on this line."""
    text, limit = line.text, limits.JSON_DEPTH
    if text.count("[") + text.count("{") > limit and max(depths(text)) > limit:
        raise line.error(f"the JSON is nested too deeply; the limit is {limit} levels.")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        message = f"this is not valid JSON: {cause} at column {error.colno}."
        raise LineError(line.number + error.lineno - 1, message) from None
    except ValueError:
        raise line.error("a number in the JSON has too many digits.") from None
