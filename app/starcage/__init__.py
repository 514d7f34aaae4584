"""Solve, count, set and benchmark Stardoku, Calcudoku and square-word puzzles.

The names in `__all__` here and in `starcage.assignment` are public, and keep working in later
releases. Every other module is private.
"""

from importlib import import_module

from starcage import _pickles

TYPE_CHECKING = False  # As in `typing`, which is slow to import.
if TYPE_CHECKING:
    from starcage._benchmarking.function import bench
    from starcage._benchmarking.result import BenchResult
    from starcage._diagnosing import diagnose
    from starcage._exchanging import certify, export
    from starcage._explaining import explain, hint
    from starcage._generating import generate
    from starcage._reading import check, convert, load, parse
    from starcage._rendering import render
    from starcage._rules import Arithmetic, Numeral
    from starcage._sampling import sample
    from starcage._solving import count, estimate, model, solutions, solve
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
    from starcage_solvers.counting.sampling import Sample
    from starcage_solvers.diagnosis.diagnosing import Diagnosis
    from starcage_solvers.diagnosis.heat import Heat
    from starcage_solvers.diagnosis.repairing import Change, Suspect
    from starcage_solvers.engines.budget import LimitReached
    from starcage_solvers.engines.result import Result, Verdict
    from starcage_solvers.hints.explaining import Explanation, Hint, Outcome
    from starcage_solvers.hints.steps import Part, Step

__version__ = "1.0.0"

__all__ = [
    "Arithmetic",
    "BenchResult",
    "Cage",
    "Calcudoku",
    "Change",
    "Diagnosis",
    "Different",
    "Explanation",
    "Heat",
    "Hint",
    "LimitReached",
    "MissingExtra",
    "Model",
    "Numeral",
    "Operator",
    "Outcome",
    "Part",
    "Property",
    "Puzzle",
    "PuzzleError",
    "ReadingNote",
    "Result",
    "Rule",
    "Sample",
    "Solution",
    "Stardoku",
    "Step",
    "Sum",
    "Suspect",
    "Table",
    "Unit",
    "Unsupported",
    "Verdict",
    "Violation",
    "Words",
    "bench",
    "certify",
    "check",
    "convert",
    "count",
    "diagnose",
    "estimate",
    "explain",
    "export",
    "generate",
    "hint",
    "load",
    "model",
    "parse",
    "render",
    "sample",
    "solutions",
    "solve",
]

# Every name loads on first use, which keeps start-up quick. Those not here are in `_core`.
_LAZY = {
    "_benchmarking.function": ("bench",),
    "_benchmarking.result": ("BenchResult",),
    "_diagnosing": ("Change", "Diagnosis", "Heat", "Suspect", "diagnose"),
    "_exchanging": ("certify", "export"),
    "_explaining": ("Explanation", "Hint", "Outcome", "Part", "Step", "explain", "hint"),
    "_generating": ("generate",),
    "_reading": ("check", "convert", "load", "parse"),
    "_rendering": ("render",),
    "_rules": ("Arithmetic", "Numeral"),
    "_sampling": ("Sample", "sample"),
    "_solving": ("count", "estimate", "model", "solutions", "solve"),
}


def _load(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'starcage' has no attribute {name!r}")
    import_module("starcage._core")  # Any function may give its classes, which it names.
    module = next((module for module, names in _LAZY.items() if name in names), "_core")
    return globals().setdefault(name, getattr(import_module(f"starcage.{module}"), name))


if not TYPE_CHECKING:  # A type checker would let any misspelt name pass.
    __getattr__ = _load


def __dir__() -> list[str]:
    return list({*globals(), *__all__})


_pickles.register_old_modules()
