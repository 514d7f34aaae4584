"""The keys beside a board in data, as settings."""

from typing import Any

from starcage_reading import values
from starcage_reading.data.boards import by_field
from starcage_reading.keys import NO_RULE, Meaning, Setting, meaning_of, plain_key, stem
from starcage_reading.lines import lines_of
from starcage_reading.options import Options
from starcage_reading.patterns import pattern
from starcage_reading.sides import is_side
from starcage_reading.text.shapes import setting_of

_OF_AN_ITEM = {
    x: x for x in (Meaning.LACKING, Meaning.LACKING_IF_FALSE, Meaning.STARS, Meaning.BLOCKED)
}
_OF_AN_ITEM |= {Meaning.NO_REPEATS: Meaning.LACKING, Meaning.REPEATS: Meaning.LACKING_IF_FALSE}
"""What each means in the record of one cage or region."""
_RULES = pattern(r"(added|additional|extra|custom|own)?(rule|constraint)s?")
_RULE_TYPE = pattern(r"(?i)(all.?)?diff(erent)?|sum|table|cells")


def of_keys(record: dict[str, Any], options: Options) -> list[Setting]:
    """With those of the mappings in it, such as `options`."""
    found = []
    for key, value in record.items():
        meaning = meaning_of(key)
        if meaning is Meaning.STARS and (isinstance(value, list) or value is None):
            meaning = Meaning.OTHER  # Where they stand, and not how many there are.
        if meaning in NO_RULE and (meaning is not Meaning.OTHER or isinstance(value, (int, float))):
            sizes = value if isinstance(value, dict) and "size" in plain_key(key) else {key: value}
            found += [Setting(name, x) for name, x in sizes.items() if is_side(name, x)]
            continue
        is_open = meaning is Meaning.OTHER and plain_key(key) not in options.ignore
        inner = (by_field(value) or value) if is_open else None
        if is_open and _RULES.fullmatch(plain_key(key)) and (rules := _rules(key, value)):
            found += rules
        elif isinstance(inner, dict) and any(map(stem, inner)) and not values.axes_in(inner):
            found += of_keys(inner, options)
        else:
            found.append(Setting(key, value, meaning))
    return found


def _rules(key: str, value: Any) -> list[Setting]:
    """Under a key such as `rules`: lines as in the text form, among prose. Empty if it has none."""
    found = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, str):
            said = ((line.text, setting_of(line)) for line in lines_of(item))
            found += [
                Setting(key, text) if x.meaning in NO_RULE else x._replace(number=None)
                for text, x in said
            ]
        else:
            words = [*values.leaves(item), *(item if isinstance(item, dict) else ())]
            is_rule = any(map(_RULE_TYPE.fullmatch, words))
            found.append(Setting(key, item, Meaning.ADDED if is_rule else Meaning.OTHER))
    return found if any(setting.meaning is not Meaning.OTHER for setting in found) else []


def of_items(groups: Any) -> list[Setting]:
    """What the records of the cages or regions say of the whole board."""
    records = (item for item in values.members(groups) if isinstance(item, dict))
    said = ((key, x, meaning_of(key)) for record in records for key, x in record.items())
    return [
        Setting(key, x, _OF_AN_ITEM[meaning]) for key, x, meaning in said if meaning in _OF_AN_ITEM
    ]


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
        is_cells = meaning in (Meaning.GIVENS, Meaning.BLOCKED, Meaning.DIGITS, Meaning.BOXES)
        are_numbers = all(leaf.removeprefix("-").isdecimal() for leaf in values.leaves(value))
        return is_cells and bool(value) and are_numbers
    text = values.text_of(value)
    if meaning is Meaning.ADDED:
        return True
    if meaning is Meaning.STARS:
        return text.isdecimal() and text != "0"
    return text in ("true", "false") or (meaning is Meaning.DIGITS and text == "0")
