"""Our messages for the page and for print, in English or Dutch, from _messages.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path

from starcage_solvers.hints.wording import Wording

LONGEST = 1000
"""Characters. A longer message is mostly the user's own text, and is slow to match."""

_PART = r"((?>(?<!\w)'[^']*'|.)*?)"  # It never ends inside a quotation, which is the user's text.
_CELL = re.compile(r"\br(\d+)c(\d+)\b(?!=)")
_CELL_IN = Wording("r\\1c\\2", "r\\1k\\2")


def translated(message: str, language: str) -> str:
    """What the catalogue lacks stays as it is."""
    if len(message) > LONGEST:
        return message
    for pattern, template in _catalogue(language):
        if parts := pattern.fullmatch(message):
            return template.format(*(translated(part, language) for part in parts.groups()))
    return message if "'" in message else _CELL.sub(getattr(_CELL_IN, language), message)


@cache
def _catalogue(language: str) -> list[tuple[re.Pattern[str], str]]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[language]
    return [
        (re.compile(_PART.join(map(re.escape, key.split("{}")))), template)
        for key, template in entries.items()
    ]
