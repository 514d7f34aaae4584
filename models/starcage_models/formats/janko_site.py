"""The blocks of janko.at's own pages: settings such as `size 6`, and sections such as `[areas]`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from starcage_models.core.errors import PuzzleError
from starcage_models.formats.lines import Line


class JankoBlock(NamedTuple):
    settings: dict[str, str]
    sections: dict[str, list[Line]]

    def section(self, name: str) -> list[Line]:
        if not self.sections.get(name):
            raise PuzzleError(f"this janko.at block has no section '{name}'.")
        return self.sections[name]


def opens(line: Line) -> bool:
    return line.text in ("begin", "[begin]")


def is_of(lines: Sequence[Line], names: str) -> bool:
    """Whether this is a block of a puzzle whose name fits the pattern."""
    return opens(lines[0]) and any(
        re.match(rf"(?i)puzzle\b.*({names})", x.text) for x in lines[:12]
    )


def read_block(lines: Sequence[Line]) -> JankoBlock:
    block, section = JankoBlock({}, {}), None
    for line in lines[1:]:
        if name := re.fullmatch(r"\[?(areas|problem|solution|moves|end)\]?|\[(\w+)\]", line.text):
            if name[1] == "end":
                break
            section = block.sections.setdefault(name[1] or name[2], [])
        elif section is None:
            key, _, value = line.text.partition(" ")
            block.settings[key] = value.strip()
        else:
            section.append(line)
    return block
