"""The public classes that any part of the API may hand out."""

# ruff: noqa: F401 (`starcage` takes these names from here.)

from starcage._pickles import publish
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import MissingExtra, PuzzleError, ReadingNote, Unsupported
from starcage_models.core.model import Model
from starcage_models.core.puzzle import Puzzle, Solution, Unit, Violation
from starcage_models.core.rules import Different, Rule, Sum, Table
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.properties import Property
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import LimitReached
from starcage_solvers.engines.result import Result, Verdict


def _notebook_svg(puzzle: Puzzle) -> str:
    from starcage._drawing.puzzles import puzzle_svg

    return puzzle_svg(puzzle)


Puzzle._repr_svg_ = _notebook_svg  # type: ignore[attr-defined]  # The models can't draw.
publish(*(public for public in globals().values() if isinstance(public, type)))
