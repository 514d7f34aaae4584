"""The errors that users can cause, and mend."""

from importlib.util import find_spec
from operator import index
from typing import Any

from starcage_common.messages import LANGUAGES, either, say


class PuzzleError(ValueError):
    """Bad input. The message names the place and the cause."""


class Unsupported(PuzzleError):
    """This engine can't take this puzzle; another one may."""


class ReadingNote(UserWarning):
    """Something was assumed, skipped or corrected in reading a puzzle."""


class MissingExtra(ImportError):
    """An optional dependency is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    if any(find_spec(module) is None for module in modules):
        from starcage_common.installation import packages_of, pip_install  # Slow to import.

        command = pip_install(*packages_of(extra) or [f"FOLDER_OF_STARCAGE[{extra}]"])
        raise MissingExtra(say("puzzle.missing_extra", extra=extra, command=command))


def check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise PuzzleError(say("puzzle.no_language", language=language, known=either(LANGUAGES)))


def whole_number(value: Any, what: str) -> int:
    """A plain int, also from one of numpy's. `what` is the code of its name."""
    try:
        return index(value)
    except TypeError:
        raise PuzzleError(say("puzzle.not_whole", what=say(what), value=value)) from None
