"""Checking what the public functions are given."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Protocol, TypeAlias, runtime_checkable

from starcage_common.messages import speaking
from starcage_models.core.errors import check_language
from starcage_models.core.model import Model
from starcage_models.core.puzzle import Puzzle


@runtime_checkable
class HoldsPuzzle(Protocol):
    """As the assignment's `Puzzel` does."""

    def _as_puzzle(self) -> Puzzle: ...


PuzzleLike: TypeAlias = Puzzle | HoldsPuzzle


def puzzle_of(given: object) -> Puzzle:
    if isinstance(given, Puzzle):
        return given
    if isinstance(given, HoldsPuzzle):
        return given._as_puzzle()
    if isinstance(given, str):
        raise TypeError("expected a puzzle, not text: read it with starcage.parse first.")
    if isinstance(given, Model):
        raise TypeError(
            "expected a puzzle, not a model: pass model.puzzle. Only solve, count and solutions "
            "see the constraints that were added to a model."
        )
    raise TypeError(
        f"expected a puzzle, not {type(given).__name__}: starcage.parse gives one, and "
        "starcage.load a list of them."
    )


def in_language(language: str) -> AbstractContextManager[None]:
    check_language(language)
    return speaking(language)


def word_list(words: Iterable[str] | None) -> tuple[str, ...] | None:
    if words is None:
        return None
    from starcage_solvers.words import vocabulary

    return vocabulary.listed(words.split() if isinstance(words, str) else words)


def asked_words(words: Iterable[str] | None) -> tuple[str, ...] | None:
    """In capitals, without punctuation. An item may hold several."""
    text = words if isinstance(words, str) else " ".join(words or ())
    return tuple(filter(None, (word.strip(".,;:!?") for word in text.upper().split()))) or None
