"""Options that take several values: lists and ranges."""

import re
from collections.abc import Iterator
from fractions import Fraction

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_solvers.generation.designs import Size

STEPS = 10
"""In a range of shares that names no step."""
_SHARE = r"\s*([0-9](?:\.[0-9]{1,4})?|\.[0-9]{1,4})\s*"


def rectangle(text: str) -> tuple[int, int] | None:
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*[xX×]\s*([0-9]{1,3})\s*", text)
    return (int(match[1]), int(match[2])) if match else None


def sizes(text: str) -> Iterator[Size]:
    for part in text.split(","):
        if not (found := [sides] if (sides := rectangle(part)) else _range(part)):
            raise PuzzleError(say("commands.not_a_size", text=text))
        yield from found


def numbers(text: str) -> Iterator[int]:
    for part in text.split(","):
        if not (found := _range(part)):
            raise PuzzleError(say("generating.not_numbers", text=text))
        yield from found


def shares(text: str) -> Iterator[float]:
    """As in `0,0.25` or `0-0.6:0.05`. Fractions keep the steps from drifting."""
    for part in text.split(","):
        if not (match := re.fullmatch(f"{_SHARE}(?:[-–]{_SHARE}(?::{_SHARE})?)?", part)):
            raise PuzzleError(say("generating.not_shares", text=text))
        low, high = Fraction(match[1]), Fraction(match[2] or match[1])
        step = Fraction(match[3]) if match[3] else (high - low) / STEPS or 1
        if not step or not low <= high <= 1:
            raise PuzzleError(say("generating.not_shares", text=text))
        yield from (float(low + n * step) for n in range((high - low) // step + 1))


def _range(text: str) -> range:
    match = re.fullmatch(r"\s*([0-9]{1,3})(?:[-–]([0-9]{1,3}))?\s*", text)
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
