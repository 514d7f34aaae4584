"""The digits of a Calcudoku, as a line or a key gives them."""

import re
from collections.abc import Sequence
from typing import Any

from starcage_models.core import limits
from starcage_reading import values
from starcage_reading.keys import Setting, plain_key
from starcage_reading.patterns import pattern

_NUMBER = r"[-+]?\d{1,6}"
_SPAN = pattern(rf"({_NUMBER})(?:-| - | ?(?:–|\.\.\.?|…|to) ?)({_NUMBER})")
_NAMED = {
    "PRIME_NUMBERS": (1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31),
    "FIBONACCI_SEQUENCE": (1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233),
    "PADOVAN_SEQUENCE": (1, 2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 37),
}
"""As Gauguin names them. Its primes start at 1."""
_FIRST_DIGIT = pattern(r"(?i)(?:\w+?_)??(minus_)?(zero|one|two|five)")
_NUMBER_WORDS = {"zero": 0, "one": 1, "two": 2, "five": 5}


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
    elif name := _FIRST_DIGIT.fullmatch(text[:99]):
        first = _NUMBER_WORDS[name[2].lower()] * (-1 if name[1] else 1)
    elif len(named := _NAMED.get(text, ())) >= size:
        return named[:size]
    elif digits and len(digits) == size:
        return tuple(digits)
    elif digits:
        raise setting.error("reading.digit_count", digits=len(digits), size=size)
    else:
        raise setting.refusal("reading.not_understood", example=f"1-{size}")
    return tuple(range(first, first + size))


def starts_below_zero(value: Any) -> bool:
    return bool(re.search(r"(?i)(?<!\d)(?<!\d )-\d|\d -\d|minus", _text(value)))


def _text(value: Any) -> str:
    return " ".join(" ".join(values.leaves(value)).replace("−", "-").replace(",", " ").split())
