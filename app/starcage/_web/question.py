"""What a route is sent: a JSON object, read one checked key at a time; or a picture."""

import json
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from math import inf
from typing import Any, TypeVar

from starcage_common.messages import LANGUAGES, Said, say, section, speaking
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, all_cells
from starcage_models.core.puzzle import Puzzle
from starcage_reading import Options, parse_entry, reading_options
from starcage_reading.templates import read_template
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation.designs import Template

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
    reading_seconds = STAR_SECONDS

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
        marks = self.optional("marks", str)
        budget = partial(self.budget.within, self.reading_seconds)
        return reading_options(kind=kind, stars=stars, marks=marks, budget=budget)

    def puzzle(self) -> Puzzle:
        """The text is the puzzle itself: never a path, and a link is not fetched."""
        entry = parse_entry(self.required("puzzle", str), self.options())
        if entry.puzzle is None:
            raise PuzzleError(entry.error)
        self.notes = entry.notes
        return entry.puzzle

    def template(self) -> Template | None:
        if (text := self.optional("template", str)) is None:
            if self.optional("givens", list):
                self.required("template", str)
            return None
        template = read_template(text)
        cells = {*all_cells(*template.sides)} - template.blocked
        is_stardoku = self.required("kind", str) == "stardoku"
        values = range(2) if is_stardoku else range(max(template.sides) + 1)
        givens = self._marks("givens", cells, values)
        return template._replace(givens={(row, column): value for row, column, value in givens})

    def position(self, puzzle: Puzzle) -> dict[Cell, int]:
        entries = self._marks("position", puzzle._index, puzzle.domain)
        return {(row, column): value for row, column, value in entries}

    def pencil_marks(self, puzzle: Puzzle) -> dict[Cell, set[int]]:
        noted: dict[Cell, set[int]] = {}
        for row, column, value in self._marks("pencil_marks", puzzle._index, puzzle.domain):
            noted.setdefault((row, column), set()).add(value)
        return noted

    def _marks(self, key: str, cells: Container[Cell], values: Container[int]) -> list[list[int]]:
        entries = self.optional(key, list) or []
        for number, entry in enumerate(entries, 1):
            if not _is_entry(entry, cells, values):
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

    def about_drawing(self, error: PuzzleError) -> str:
        """The generator speaks of templates and seeds, which the page's visitor never sees."""
        said = str(error)
        is_drawn = self._keys.get("language") in LANGUAGES and self._keys.get("template")
        if is_drawn and isinstance(said, Said):
            key = said.code.removeprefix("generating.")
            if key in section("workshop", "en"):
                return say(f"workshop.{key}", **said.values)
        return said


class Upload(Question):
    """A picture, with its keys in the address."""

    reading_seconds = inf

    def __init__(self, body: bytes, query: Mapping[str, str]) -> None:
        self.picture = body
        self._keys = {key: _typed(value) for key, value in query.items()}


def _typed(value: str) -> int | bool | str:
    if value.isdecimal() and len(value) < 9:
        return int(value)
    return {"true": True, "false": False}.get(value, value)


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


def _is_entry(entry: Any, cells: Container[Cell], values: Container[int]) -> bool:
    if not isinstance(entry, list) or [type(number) for number in entry] != [int] * 3:
        return False
    return (entry[0], entry[1]) in cells and entry[2] in values
