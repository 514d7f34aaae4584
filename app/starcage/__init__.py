"""Solve, count, set and benchmark Stardoku, Calcudoku and square-word puzzles.

The names in `__all__` here and in `starcage.assignment` are public, and keep working in later
releases. Every other module is private.
"""

from importlib import import_module
from typing import Any

from starcage._solving import count, model, solutions, solve
from starcage.models.calcudoku.puzzle import Cage, Calcudoku, Operator
from starcage.models.errors import PuzzleError, Unsupported
from starcage.models.model import Model
from starcage.models.puzzle import Puzzle, Solution, Unit, Violation
from starcage.models.stardoku.puzzle import Stardoku
from starcage.models.words.puzzle import Property, Words
from starcage.solvers.budget import LimitReached
from starcage.solvers.result import Result, Verdict

__version__ = "1.0.0"

__all__ = [
    "Cage",
    "Calcudoku",
    "LimitReached",
    "Model",
    "Operator",
    "Property",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Solution",
    "Stardoku",
    "Unit",
    "Unsupported",
    "Verdict",
    "Violation",
    "Words",
    "count",
    "model",
    "solutions",
    "solve",
]

# These load on first use, which keeps `import starcage` quick.
_LAZY = {
    "starcage._reading": ("check", "convert", "load", "parse"),
    "starcage._explaining": ("Explanation", "Hint", "Step", "explain", "hint"),
    "starcage._diagnosing": ("Diagnosis", "diagnose"),
    "starcage._generating": ("generate",),
    "starcage._rendering": ("render",),
}


def __getattr__(name: str) -> Any:
    for module, names in _LAZY.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(module), name))
    raise AttributeError(f"module 'starcage' has no attribute {name!r}")


Puzzle._draw_svg = lambda puzzle: import_module("starcage._drawing.svg").puzzle_svg(puzzle)
