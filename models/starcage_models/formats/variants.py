"""The lines that end a board's text form: `given r2c3=5 r4c1=2`, and `digits 0-5`."""

import re
from collections.abc import Callable, Sequence

from starcage_models.core.grid import Cell, cell_name
from starcage_models.formats.lines import Line, quoted


def others(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not line.keyword]


def read_givens(
    lines: Sequence[Line], value_of: Callable[[str], int | None], example: str
) -> dict[Cell, int]:
    givens: dict[Cell, int] = {}
    for line in (line for line in lines if line.keyword == "given"):
        for entry in re.sub(" ?= ?", "=", " ".join(line.words)).split()[1:]:
            match = re.fullmatch(r"(?i)r(\d{1,3})c(\d{1,3})=(.{1,3})", entry)
            if not match or (value := value_of(match[3])) is None:
                raise line.error(f"{quoted(entry)} is not a given such as {example}.")
            cell = int(match[1]) - 1, int(match[2]) - 1
            if givens.setdefault(cell, value) != value:
                raise line.error(f"{cell_name(cell)} is given twice, in two ways.")
    return givens
