"""The keys beside a board in data, as settings."""

from typing import Any

from starcage_reading import values
from starcage_reading.data.boards import by_field
from starcage_reading.keys import NO_RULE, Meaning, Setting, meaning_of, plain_key, stem
from starcage_reading.options import Options

_OF_AN_ITEM = Meaning.LACKING, Meaning.LACKING_IF_FALSE, Meaning.STARS, Meaning.BLOCKED


def of_keys(record: dict[str, Any], options: Options) -> list[Setting]:
    """With those of the mappings in it, such as `options`."""
    found = []
    for key, value in record.items():
        meaning = meaning_of(key)
        if meaning is Meaning.STARS and (isinstance(value, list) or value is None):
            meaning = Meaning.OTHER  # Where they stand, and not how many there are.
        if meaning in NO_RULE and (meaning is not Meaning.OTHER or isinstance(value, (int, float))):
            continue
        is_open = meaning is Meaning.OTHER and plain_key(key) not in options.ignore
        inner = (by_field(value) or value) if is_open else None
        if isinstance(inner, dict) and any(map(stem, inner)) and not values.axes_in(inner):
            found += of_keys(inner, options)
        else:
            found.append(Setting(key, value, meaning))
    return found


def of_items(groups: Any) -> list[Setting]:
    """What the records of the cages or regions say of the whole board."""
    records = (item for item in values.members(groups) if isinstance(item, dict))
    said = (Setting(key, x, meaning_of(key)) for record in records for key, x in record.items())
    return [setting for setting in said if setting.meaning in _OF_AN_ITEM]


def of_program(settings: list[Setting]) -> list[Setting]:
    """Its names serve its own ends too, so only a literal under a rule's name counts."""
    kept = [setting for setting in settings if _is_literal(setting)]
    counts = {setting.value for setting in kept if setting.meaning is Meaning.STARS}
    return [
        setting._replace(is_doubtful=len(counts) > 1 or stem(setting.key) == "k")
        if setting.meaning is Meaning.STARS
        else setting
        for setting in kept
    ]


def _is_literal(setting: Setting) -> bool:
    value, meaning = setting.value, setting.meaning
    if meaning in NO_RULE:
        return False
    if values.is_nested(value):
        is_cells = meaning in (Meaning.GIVENS, Meaning.BLOCKED, Meaning.DIGITS)
        return is_cells and bool(value) and all(map(str.isdecimal, values.leaves(value)))
    text = values.text_of(value)
    if meaning is Meaning.STARS:
        return text.isdecimal() and text != "0"
    return text in ("true", "false") or (meaning is Meaning.DIGITS and text == "0")
