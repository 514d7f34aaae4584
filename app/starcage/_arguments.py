"""Checking what the public functions are given."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from starcage_common.messages import speaking
from starcage_models.core.errors import check_language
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
