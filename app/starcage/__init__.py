"""Solve, count, set and benchmark Stardoku, Calcudoku and square-word puzzles.

The names in `__all__` here and in `starcage.assignment` are public, and keep working in later
releases. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from starcage._solving import count, model, solutions, solve
from starcage.models.calcudoku.puzzle import Cage, Calcudoku, Operator
from starcage.models.errors import PuzzleError, Unsupported
from starcage.models.model import Model
from starcage.models.puzzle import Puzzle, Solution, Unit, Violation
from starcage.models.stardoku.puzzle import Stardoku
from starcage.models.words.puzzle import Property, Words
from starcage.solvers.budget import LimitReached
from starcage.solvers.result import Result, Verdict

if TYPE_CHECKING:
    from starcage._diagnosing import diagnose
    from starcage._explaining import explain, hint
    from starcage._generating import generate
    from starcage._reading import check, convert, load, parse
    from starcage._rendering import render
    from starcage.solvers.diagnosing import Diagnosis
    from starcage.solvers.explaining import Explanation, Hint
    from starcage.solvers.steps import Step

__version__ = "1.0.0"

__all__ = [
    "Cage",
    "Calcudoku",
    "Diagnosis",
    "Explanation",
    "Hint",
    "LimitReached",
    "Model",
    "Operator",
    "Property",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Solution",
    "Stardoku",
    "Step",
    "Unit",
    "Unsupported",
    "Verdict",
    "Violation",
    "Words",
    "check",
    "convert",
    "count",
    "diagnose",
    "explain",
    "generate",
    "hint",
    "load",
    "model",
    "parse",
    "render",
    "solutions",
    "solve",
]

# These load on first use, which keeps `import starcage` quick.
_LAZY = {
    "starcage._diagnosing": ("diagnose",),
    "starcage._explaining": ("explain", "hint"),
    "starcage._generating": ("generate",),
    "starcage._reading": ("check", "convert", "load", "parse"),
    "starcage._rendering": ("render",),
    "starcage.solvers.diagnosing": ("Diagnosis",),
    "starcage.solvers.explaining": ("Explanation", "Hint"),
    "starcage.solvers.steps": ("Step",),
}


def __getattr__(name: str) -> object:
    for module, names in _LAZY.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(module), name))
    raise AttributeError(f"module 'starcage' has no attribute {name!r}")


Puzzle._draw_svg = lambda puzzle: import_module("starcage._drawing.svg").puzzle_svg(puzzle)
