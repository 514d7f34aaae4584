"""The digits of a Calcudoku, as a line or a key gives them."""

import re
from collections.abc import Sequence
from typing import Any

from starcage_models.core import limits
from starcage_reading import values
from starcage_reading.keys import Setting, plain_key

_NUMBER = r"[-+]?\d{1,6}"
_SPAN = re.compile(rf"({_NUMBER})(?:-| - | ?(?:–|\.\.\.?|…|to) ?)({_NUMBER})")


def listed_digits(value: Any) -> Sequence[int] | None:
    """From a span or a list."""
    text = _text(value)
    if span := _SPAN.fullmatch(text):
        first, last = int(span[1]), int(span[2])
        return range(first, last + 1) if first <= last else None
    words = text.strip("{}[]()").split()
    is_list = 0 < len(words) <= 2 * limits.DIGIT and all(re.fullmatch(_NUMBER, x) for x in words)
    return sorted(map(int, words)) if is_list else None


def read_digits(setting: Setting, size: int) -> tuple[int, ...]:
    """Also from the first one, or from whether that is 0. `size` is the longer side."""
    text, key = _text(setting.value), plain_key(setting.key)
    digits = listed_digits(setting.value)
    if "zero" in key:
        first = int(not values.flag(setting))
    elif text in ("", values.NULL):
        first = 1
    elif digits and len(digits) == 1 and len(text) < 5 and not key.endswith("digits"):
        first = digits[0]
    elif text in ("".join(map(str, range(start, start + size))) for start in (0, 1)):
        first = int(text[0])
    elif (name := text.lower().rpartition("_")[2]) in ("zero", "one"):
        first = int(name == "one")
    elif digits and len(digits) == size:
        return tuple(digits)
    elif digits:
        raise setting.error("reading.digit_count", digits=len(digits), size=size)
    else:
        raise setting.refusal("reading.not_understood", example=f"1-{size}")
    return tuple(range(first, first + size))


def _text(value: Any) -> str:
    return " ".join(" ".join(values.leaves(value)).replace("−", "-").replace(",", " ").split())
