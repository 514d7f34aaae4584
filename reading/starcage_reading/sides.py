"""A board's height and width, as keys in data give them. They may as well be a picture's."""

from starcage_models.core import limits
from starcage_reading.excerpt import Excerpt
from starcage_reading.keys import plain_key
from starcage_reading.patterns import pattern

_SIDE = pattern(r"(?:n|num|grid|board)?(?:(height|rows|rowcount)|width|col(?:umn)?(?:s|count))")


def is_side(key: str, value: object) -> bool:
    is_number = type(value) is int and 0 < value <= limits.STARDOKU_SIZE
    return is_number and bool(_SIDE.fullmatch(plain_key(key)))


def stated_sides(excerpt: Excerpt) -> tuple[int, int] | None:
    sides: dict[bool, int] = {}
    for setting in sorted(excerpt.settings, key=lambda setting: setting.distance):
        if is_side(setting.key, setting.value) and (
            side := _SIDE.fullmatch(plain_key(setting.key))
        ):
            sides.setdefault(bool(side[1]), setting.value)
    return (sides[True], sides[False]) if len(sides) == 2 else None
