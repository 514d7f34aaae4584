"""What a route is sent: a JSON object, read one checked key at a time; or a picture."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeVar

from starcage_common.messages import LANGUAGES, Said, say, speaking
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_reading import Options, parse_entry, reading_options
from starcage_solvers.engines.budget import Budget

T = TypeVar("T")

STAR_SECONDS = 5.0
"""Seconds for choosing a star count. After that it is quicker to ask for it."""

_ASKING_FOR_STARS = (
    "reading.assumed_stars",
    "reading.no_star_count",
    "reading.stars_only_in_title",
    "reading.stars_per_row_or_board",
    "reading.two_star_counts",
)


class Question:
    """Every method raises `PuzzleError` for what is missing or of the wrong type."""

    notes: tuple[str, ...] = ()
    """On how its puzzle was read."""
    budget: Budget
    """From when its turn comes."""

    def __init__(self, body: bytes) -> None:
        try:
            self._keys = json.loads(body)
        except (ValueError, RecursionError):
            self._keys = None
        if not isinstance(self._keys, dict):
            raise PuzzleError(say("server.not_an_object"))

    def optional(self, key: str, expected: type[T]) -> T | None:
        value = self._keys.get(key)
        if value is not None and type(value) is not expected:
            raise PuzzleError(say("server.wrong_type", key=key, type=_type_name(expected)))
        return value

    def required(self, key: str, expected: type[T]) -> T:
        value = self.optional(key, expected)
        if value is None:
            raise PuzzleError(say("server.missing_key", key=key, type=_type_name(expected)))
        return value

    def options(self) -> Options:
        kind, stars = self.optional("kind", str), self.optional("stars", int)
        budget = partial(self.budget.within, STAR_SECONDS)
        return reading_options(kind=kind, stars=stars, budget=budget)

    def puzzle(self) -> Puzzle:
        """The text is the puzzle itself: never a path, and a link is not fetched."""
        entry = parse_entry(self.required("puzzle", str), self.options())
        if entry.puzzle is None:
            raise PuzzleError(entry.error)
        self.notes = entry.notes
        return entry.puzzle

    def position(self, puzzle: Puzzle) -> dict[Cell, int]:
        return {(row, column): value for row, column, value in self._marks(puzzle, "position")}

    def pencil_marks(self, puzzle: Puzzle) -> dict[Cell, set[int]]:
        noted: dict[Cell, set[int]] = {}
        for row, column, value in self._marks(puzzle, "pencil_marks"):
            noted.setdefault((row, column), set()).add(value)
        return noted

    def _marks(self, puzzle: Puzzle, key: str) -> list[list[int]]:
        entries = self.optional(key, list) or []
        for number, entry in enumerate(entries, 1):
            if not _is_entry(puzzle, entry):
                raise PuzzleError(say("server.bad_entry", number=number, key=key))
        return entries

    def language(self) -> str:
        return self.optional("language", str) or "en"

    def in_its_language(self) -> AbstractContextManager[None]:
        """A question without a language comes from a script, and is answered as a command is."""
        chosen = self._keys.get("language")
        return speaking(chosen, on_page=True) if chosen in LANGUAGES else speaking("en")

    def remarks(self, notes: Sequence[str]) -> dict[str, Any]:
        return ({"notes": notes} if notes else {}) | _about_stars(notes)

    def refusal(self, error: PuzzleError) -> dict[str, Any]:
        return {"error": str(error)} | _place(str(error)) | _about_stars([str(error)])


class Upload(Question):
    """A picture, with its keys in the address."""

    def __init__(self, body: bytes, query: Mapping[str, str]) -> None:
        self.picture = body
        self._keys = {k: int(v) if v.isdecimal() and len(v) < 9 else v for k, v in query.items()}


def _type_name(expected: type) -> str:
    return say(f"server.type_{expected.__name__}")


def _place(error: str) -> dict[str, Any]:
    if isinstance(error, Said) and error.code == "reading.on_line":
        return {"line": error.values["number"], "cause": error.values["cause"]}
    return {}


def _about_stars(messages: Iterable[object]) -> dict[str, bool]:
    said = (message for message in messages if isinstance(message, Said))
    asks = any(x.code in _ASKING_FOR_STARS or _about_stars(x.values.values()) for x in said)
    return {"lacks_stars": True} if asks else {}


def _is_entry(puzzle: Puzzle, entry: Any) -> bool:
    if not isinstance(entry, list) or [type(number) for number in entry] != [int] * 3:
        return False
    return (entry[0], entry[1]) in puzzle._index and entry[2] in puzzle.domain
