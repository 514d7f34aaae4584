"""What is to be drawn, and how it is to be printed."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from starcage._drawing.sheets import Subject, puzzle_of
from starcage_common.messages import say
from starcage_models.core.puzzle import Puzzle
from starcage_reading.files import without_folders
from starcage_solvers.engines.result import Result, Verdict
from starcage_solvers.generation.generating import LEVELS

MOST_PER_PAGE = 24

_GENERATED_ID = re.compile(
    r"(?:(?:stardoku|calcudoku)-\d+(?:x\d+)?|words)(?:-\d+star)?"
    r"(?:-(easy|medium|hard|expert))?(?:-grade\d)?(-draft(?:-[a-z]+[\d.]+)*)?--?\d+"
)


@dataclass(frozen=True)
class Caption:
    title: str = ""
    level: str = ""
    id: str = ""
    """Only where the puzzle came with no title or level, and never a file's name."""

    @classmethod
    def of(cls, id: str, record: Mapping[str, Any]) -> "Caption":
        title, level = (
            str(x) if isinstance(x, str | int) else "" for x in map(record.get, ("title", "level"))
        )
        if generated := _GENERATED_ID.fullmatch(id):
            is_draft = generated[2]  # Its level only chose its cages.
            return cls(title, "" if is_draft else level or generated[1] or "")
        return cls(title, level, "" if title or level or _names_a_file(id) else id)

    @property
    def printed_level(self) -> str:
        """Our own levels are translated, and never a user's."""
        name = self.level.lower()
        if name.isdecimal():
            return say("book.numbered_level", number=name)
        return say(f"book.level_{name}") if name in LEVELS else self.level


def _names_a_file(id: str) -> bool:
    """`convert` keeps such an id. A bare name is put in a folder, to see whether it loses that."""
    is_path = any(without_folders(path) != path for path in (id, f"folder/{id}"))
    return is_path or os.path.isfile(id)  # noqa: PTH113 (`Path.is_file` fails on a long id.)


@dataclass(frozen=True)
class Panel:
    subject: Subject
    caption: Caption = Caption()
    result: Result | None = None
    """For the answers at the back."""
    caveat: str = ""
    game: Mapping[str, Any] = field(default_factory=dict)
    """For a page on which it is played."""
    is_grading_cut_short: bool = False

    @property
    def puzzle(self) -> Puzzle:
        return puzzle_of(self.subject)


class Chapters(StrEnum):
    """What starts a chapter."""

    LEVEL = "level"
    SIZE = "size"
    KIND = "kind"
    NONE = "none"


@dataclass(frozen=True)
class Edition:
    title: str = ""
    paper: str = "a4"
    rules: str | None = None
    """The editor's own, in place of ours."""
    is_book: bool = False
    subtitle: str = ""
    per_page: int | None = None
    chapters: str | None = None

    @property
    def chapters_by(self) -> Chapters:
        return Chapters(self.chapters or ("level" if self.is_book else "none"))

    @property
    def is_graded(self) -> bool:
        """Whether a puzzle without a level is given one."""
        return self.is_book or self.chapters_by is Chapters.LEVEL


def caveat_of(result: Result) -> str:
    """What must be said beside an answer."""
    return "" if result.verdict is Verdict.UNIQUE else say(f"book.caveat_{result.verdict}")
