"""The kinds of puzzle. Each has a folder in `models` and in `solvers`, with like-named parts."""

from functools import cache
from importlib import import_module
from types import ModuleType

from starcage.models.calcudoku.puzzle import Calcudoku
from starcage.models.puzzle import Puzzle
from starcage.models.stardoku.puzzle import Stardoku
from starcage.models.words.puzzle import Words

KINDS: dict[str, type[Puzzle]] = {kind.kind: kind for kind in (Stardoku, Calcudoku, Words)}


@cache
def part(package: str, kind: str, name: str) -> ModuleType:
    """One kind's module, such as `solvers/words/backtrack.py`, imported on first use."""
    return import_module(f"starcage.{package}.{kind}.{name}")
