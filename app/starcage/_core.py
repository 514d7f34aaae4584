"""The public classes that any part of the API may hand out."""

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

__all__ = [
    "Cage",
    "Calcudoku",
    "Different",
    "LimitReached",
    "MissingExtra",
    "Model",
    "Operator",
    "Property",
    "Puzzle",
    "PuzzleError",
    "ReadingNote",
    "Result",
    "Rule",
    "Solution",
    "Stardoku",
    "Sum",
    "Table",
    "Unit",
    "Unsupported",
    "Verdict",
    "Violation",
    "Words",
]


def _notebook_svg(puzzle: Puzzle) -> str:
    from starcage._drawing.puzzles import puzzle_svg

    return puzzle_svg(puzzle)


Puzzle._repr_svg_ = _notebook_svg  # type: ignore[attr-defined]  # The models can't draw.
publish(*(globals()[name] for name in __all__))
