"""What is to be drawn, and how it is to be printed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from starcage._drawing.sheets import Subject, puzzle_of
from starcage_common.messages import say
from starcage_models.core.puzzle import Puzzle
from starcage_reading.files import without_folders
from starcage_solvers.engines.result import Result, Verdict
from starcage_solvers.generation.generating import LEVELS

PAPERS = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612.0, 792.0)}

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

    @property
    def printed_level(self) -> str:
        """Our own levels are translated, and never a user's."""
        name = self.level.lower()
        return say(f"book.level_{name}") if name in LEVELS else self.level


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
    rules: str | None = None
    """The editor's own, in place of ours."""
    is_book: bool = False
    subtitle: str = ""


def caveat_of(result: Result) -> str:
    """What must be said beside an answer."""
    return "" if result.verdict is Verdict.UNIQUE else say(f"book.caveat_{result.verdict}")
