"""What the public functions say when they are given the wrong thing."""

from starcage_models.core.model import Model
from starcage_models.core.puzzle import Puzzle


def require_puzzle(given: object) -> None:
    if isinstance(given, str):
        raise TypeError("expected a puzzle, not text: read it with starcage.parse first.")
    if isinstance(given, Model):
        raise TypeError(
            "expected a puzzle, not a model: pass model.puzzle. Only solve, count and solutions "
            "see the constraints that were added to a model."
        )
    if not isinstance(given, Puzzle):
        raise TypeError(
            f"expected a puzzle, not {type(given).__name__}: starcage.parse gives one, and "
            "starcage.load a list of them."
        )
