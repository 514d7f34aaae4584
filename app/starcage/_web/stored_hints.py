"""The hints that a published file holds.

They are one series, but a player's marks may run ahead of it anywhere. So they are stored as
messages, not as sentences, and `static/published/hints.js` words them for the position at hand.
"""

from collections.abc import Iterator
from contextlib import suppress
from string import Formatter
from typing import Any

from starcage_common.messages import LANGUAGES, Message, Series, section, speaking
from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import LimitReached
from starcage_solvers.hints.explaining import hints_in_turn
from starcage_solvers.hints.mistakes import PositionChecker
from starcage_solvers.hints.steps import Deduction
from starcage_solvers.stardoku.ladder.bits import Grid
from starcage_solvers.stardoku.ladder.finding import NewStars

EXACT = {
    "added_hints.forbidden_star",
    "added_hints.many_rows",
    "added_hints.one_place",
    "added_hints.overfull",
    "added_hints.rows",
    "added_hints.too_few",
    "added_hints.too_little_room",
    "added_hints.total_fails",
    "calcudoku_hints.combinations",
    "words_hints.searched",
}
"""Messages that count or list what is left, and so hold only while their cells are as they were."""
IN_FULL = {"stardoku_hints.squeeze_again": "stardoku_hints.squeeze"}
"""Messages that lean on the link before them, which may be left out."""
MAY_BECOME = {"words_hints.must_be": "words_hints.case_fails"}
"""Messages that more marks can turn into another, which needs its values too."""


def stored_hints(checker: PositionChecker) -> dict[str, Any]:
    """The keys of a stored game that are about hints. A time limit keeps those so far."""
    writer = _Writer(checker.puzzle)
    stored: dict[str, Any] = {"hints": [], "has_all_hints": False, "phrases": writer.phrases()}
    stored["from_solution"] = writer.wording(Message("hints.from_solution"))
    with suppress(LimitReached):
        for found in hints_in_turn(checker):
            stored["hints"].append(writer.deduction(found))
        stored["has_all_hints"] = True
    return stored


class _Writer:
    """Of the types `Deduction`, `Wording` and `Phrases` in `static/published/`."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._sections = puzzle, ("grammar", "hints", f"{puzzle.kind}_hints")

    def phrases(self) -> dict[str, dict[str, str]]:
        return {
            language: {
                f"{name}.{key}": template
                for name in self._sections
                for key, template in section(name, language).items()
            }
            for language in LANGUAGES
        }

    def deduction(self, found: Deduction) -> dict[str, Any]:
        """Without the keys that are empty, but for its marks and cells."""
        claim = None if found.impossible else found.conclusion
        optional = {
            "reason": found.reason and self.wording(found.reason),
            "conclusion": claim and self.wording(claim),
            "nudge": found.nudge and self.wording(found.nudge),
            "links": [*map(self.deduction, found.links)],
            "impossible": found.impossible,
            "supposed": found.supposed,
            "isExplicit": found.is_explicit,
            "isExact": not EXACT.isdisjoint(_codes(found.reason)),
        }
        marks = {"place": found.place, "remove": found.remove, "cells": found.cells}
        return {"technique": found.technique, **marks} | {k: v for k, v in optional.items() if v}

    def wording(self, value: object) -> object:
        match value:
            case NewStars() if isinstance(self._puzzle, Stardoku):
                grid = Grid(self._puzzle.height, self._puzzle.width)
                return {"stars": value, "within": grid.unpack(value.cells)}
            case int() | str():
                return value
            case (int(), int()) if isinstance(value, tuple):
                return {"cell": value}
            case list():
                return self.wording(Series(value, ", ", "grammar.and"))
            case Series():
                return vars(value) | {"items": [*map(self.wording, value.items)]}
            case Message() if value.code.startswith(self._sections):
                code = IN_FULL.get(value.code, value.code)
                names = _blanks(code) + _blanks(MAY_BECOME.get(code, code))
                values = {name: self.wording(value.values[name]) for name in dict.fromkeys(names)}
                return {"code": code, "values": values}
        return {"said": {language: _said(value, language) for language in LANGUAGES}}


def _said(value: object, language: str) -> str:
    with speaking(language):
        return str(value)


def _blanks(code: str) -> list[str]:
    name, key = code.split(".", 1)
    return [blank for _, blank, _, _ in Formatter().parse(section(name, "en")[key]) if blank]


def _codes(value: object) -> Iterator[str]:
    if isinstance(value, Message):
        yield value.code
        yield from (code for inner in value.values.values() for code in _codes(inner))
    elif isinstance(value, Series):
        yield from (code for inner in value.items for code in _codes(inner))
