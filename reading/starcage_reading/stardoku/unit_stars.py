"""A star count each for rows, columns and regions."""

import re

from starcage_reading import values
from starcage_reading.excerpt import Excerpt
from starcage_reading.keys import Meaning, Setting

EXAMPLE = "stars row=2 column=1 region=1"

_COUNT = re.compile(r"(?i)(row|col(?:umn)?|region)s? ?[=: ] ?(\d{1,3})(?: |$)")
_UNITS = {"row": "row", "col": "column", "reg": "region"}


def states_unit_stars(excerpt: Excerpt) -> bool:
    return excerpt.has(Meaning.UNIT_STARS)


def take_unit_stars(excerpt: Excerpt) -> dict[str, int]:
    """By `row`, `column` and `region`, for those that are stated."""
    counts: dict[str, int] = {}
    for setting in excerpt.take(Meaning.UNIT_STARS):
        for unit, count in _counts(setting):
            if counts.setdefault(unit, count) != count:
                raise setting._replace(key=f"stars {unit}").error("reading.set_twice")
    return counts


def _counts(setting: Setting) -> list[tuple[str, int]]:
    text = values.text_of(setting.value)
    if _COUNT.sub("", text) or not text:
        raise setting.refusal("reading.not_understood", example=EXAMPLE)
    return [(_UNITS[unit[:3].lower()], int(count)) for unit, count in _COUNT.findall(text)]
