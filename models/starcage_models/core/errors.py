"""The errors that users can cause, and mend."""

from importlib.util import find_spec
from operator import index
from typing import Any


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
        from starcage_models.core.installation import packages_of, pip_install  # Slow to import.

        command = pip_install(*packages_of(extra) or [f"FOLDER_OF_STARCAGE[{extra}]"])
        raise MissingExtra(f"this needs the extra '{extra}': run {command} to install it.")


def whole_number(value: Any, what: str) -> int:
    """A plain int, also from one of numpy's."""
    try:
        return index(value)
    except TypeError:
        raise PuzzleError(f"{what} must be a whole number, not {value!r}.") from None
