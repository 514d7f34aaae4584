"""A text in both languages, for `starcage._messages`."""

from typing import NamedTuple


class Wording(NamedTuple):
    en: str
    nl: str
