"""What is to be drawn, and how it is to be printed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from starcage._drawing.sheets import Subject, puzzle_of
from starcage._messages import translated
from starcage_models.core.puzzle import Puzzle
from starcage_reading.files import without_folders
from starcage_solvers.engines.result import Result, Verdict
from starcage_solvers.generation.generating import LEVELS

PAPERS = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612.0, 792.0)}

CAVEATS = {
    Verdict.MULTIPLE: "One of several solutions.",
    Verdict.NONE: "There is no solution.",
    Verdict.SOLVED: "This is a solution; there may be more.",
    Verdict.UNKNOWN: "No solution was found within the time limit.",
}

_GENERATED_ID = re.compile(
    r"(?:(?:stardoku|calcudoku)-\d+|words)(?:-\d+star)?"
    r"(?:-(easy|medium|hard|expert))?(?:-grade\d)?--?\d+"
)


@dataclass(frozen=True)
class Caption:
    title: str = ""
    level: str = ""
    id: str = ""
    """Only where it is all that tells a reader which puzzle this is."""

    @classmethod
    def of(cls, id: str, record: Mapping[str, Any]) -> "Caption":
        title, level = (
            str(x) if isinstance(x, str | int) else "" for x in map(record.get, ("title", "level"))
        )
        if generated := _GENERATED_ID.fullmatch(id):
            return cls(title, level or generated[1] or "")
        return cls(title, level, "" if title or level else without_folders(id))


@dataclass(frozen=True)
class Panel:
    subject: Subject
    caption: Caption = Caption()
    result: Result | None = None
    """For the answers at the back."""
    caveat: str = ""
    game: Mapping[str, Any] = field(default_factory=dict)
    """For a page on which it is played."""

    @property
    def puzzle(self) -> Puzzle:
        return puzzle_of(self.subject)


@dataclass(frozen=True)
class Edition:
    title: str = ""
    paper: str = "a4"
    language: str = "en"
    rules: str | None = None
    """The editor's own, in place of ours."""
    is_book: bool = False
    subtitle: str = ""

    def say(self, text: str) -> str:
        """One of our own texts, and never a user's."""
        return translated(text, self.language)

    def level(self, caption: Caption) -> str:
        is_ours = caption.level.lower() in LEVELS
        return self.say(caption.level.capitalize()) if is_ours else caption.level
