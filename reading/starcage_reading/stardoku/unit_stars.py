"""A star count each for rows, columns and regions."""

import re

from starcage_models.core import limits
from starcage_reading import values
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.keys import Meaning, Setting
from starcage_reading.lines import header_numbers
from starcage_reading.patterns import pattern

EXAMPLE = "stars row=2 column=1 region=1"

_COUNT = pattern(r"(?i)(row|col(?:umn)?|region)s? ?[=: ] ?(\d{1,3})(?: |$)")
_UNITS = {"row": "row", "col": "column", "reg": "region"}


def states_unit_stars(excerpt: Excerpt) -> bool:
    return excerpt.has(Meaning.UNIT_STARS) or bool(_in_keys(excerpt, None))


def _in_keys(excerpt: Excerpt, own: int | None) -> dict[str, int]:
    """Keys such as `starsPerRow` just give the board's count, unless the counts differ."""
    settings = [x for x in excerpt.settings if x.meaning is Meaning.STARS and not x.is_doubtful]
    if not settings:
        return {}
    nearest = min((setting.distance for setting in settings), default=0)
    counts, every = dict[str, int](), {own} if own and not nearest else set()
    for setting in (setting for setting in settings if setting.distance == nearest):
        keyed = setting.value if isinstance(setting.value, dict) else {setting.key: setting.value}
        for key, value in keyed.items():
            if not re.fullmatch(r"\d{1,3}", text := values.text_of(value)):
                return {}
            every.add(int(text))
            counts |= {unit: int(text) for start, unit in _UNITS.items() if start in key.lower()}
    headers = [] if nearest or not counts else map(header_numbers, excerpt.lines(Shape.HEADER))
    every |= {numbers[0] for numbers in headers if len(numbers) == 1 and numbers[0] < 4}
    return counts if len(every) > 1 else {}


def take_keyed_stars(excerpt: Excerpt, own: int | None) -> dict[str, int]:
    """From keys. `own` is the count that the format itself has."""
    if counts := _in_keys(excerpt, own):
        excerpt.settings = [x for x in excerpt.settings if not _names_a_unit(x)]
    return counts


def _names_a_unit(setting: Setting) -> bool:
    is_named = isinstance(setting.value, dict) or any(x in setting.key.lower() for x in _UNITS)
    return setting.meaning is Meaning.STARS and is_named


def take_unit_stars(excerpt: Excerpt) -> dict[str, int]:
    """By `row`, `column` and `region`, for those that a line states."""
    counts: dict[str, int] = {}
    for setting in excerpt.take(Meaning.UNIT_STARS):
        for unit, count in _counts(setting):
            if not 1 <= count <= limits.STARS:
                raise setting.error("reading.stars_out_of_range", most=limits.STARS)
            if counts.setdefault(unit, count) != count:
                raise setting._replace(key=f"stars {unit}").error("reading.set_twice")
    return counts


def rules_out_square(setting: Setting) -> bool:
    """Whether its rows and its columns have unequal counts."""
    found = _COUNT.findall(values.text_of(setting.value))
    return len({count for unit, count in found if unit.lower() != "region"}) > 1


def _counts(setting: Setting) -> list[tuple[str, int]]:
    text = values.text_of(setting.value)
    if _COUNT.sub("", text) or not text:
        raise setting.refusal("reading.not_understood", example=EXAMPLE)
    return [(_UNITS[unit[:3].lower()], int(count)) for unit, count in _COUNT.findall(text)]
