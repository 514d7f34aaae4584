"""The blocks of janko.at's own pages: settings such as `size 6`, and sections such as `[areas]`."""

import re
from collections.abc import Sequence

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.keys import Setting, meaning_of
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern

_BEGIN, _END = ("begin", "[begin]"), ("end", "[end]")
_SECTION = pattern(r"\[?(areas|problem|solution|moves|end)\]?|\[(\w+)\]")
_HEAD_LINES = 12
"""Within so many, a block names its puzzle."""


class JankoBlock:
    def __init__(self) -> None:
        self.sections: dict[str, list[Line]] = {}
        self.depth: Line | None = None
        """The star count."""

    def section(self, name: str) -> list[Line]:
        if not self.sections.get(name):
            raise PuzzleError(say("reading.no_janko_section", name=name))
        return self.sections[name]


def length(lines: Sequence[Line], at: int) -> int:
    if lines[at].text not in _BEGIN or not _genre(lines[at : at + _HEAD_LINES]):
        return 0
    for end in range(at + 1, len(lines)):
        if lines[end].text in _BEGIN or lines[end - 1].text in _END:
            return end - at
    return len(lines) - at


def _genre(lines: Sequence[Line]) -> str:
    return next((x.text for x in lines[:_HEAD_LINES] if x.text.lower().startswith("puzzle")), "")


def read_block(excerpt: Excerpt, genres: str) -> JankoBlock | None:
    """If its genre fits the pattern. What the reader has no use for is left as settings."""
    lines = excerpt.lines(Shape.WHOLE)
    if not lines or not length(lines, 0) or not re.search(genres, _genre(lines).lower()):
        return None
    block, section = JankoBlock(), None
    for line in lines[1:]:
        key, _, value = line.text.partition(" ")
        if name := _SECTION.fullmatch(line.text):
            section = block.sections.setdefault(name[1] or name[2], [])
        elif section is not None:
            section.append(line)
        elif key == "depth":
            block.depth = line
        else:
            excerpt.settings.append(Setting(key, value or True, meaning_of(key), line.number))
    for key, rows in block.sections.items():
        if rows and key not in ("areas", "problem"):
            text = "\n".join(row.text for row in rows)
            excerpt.settings.append(Setting(key, text, meaning_of(key), rows[0].number))
    excerpt.has_more = True
    return block
