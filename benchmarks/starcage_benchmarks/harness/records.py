"""What is measured, and what a run leaves behind."""

from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import Any

from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.result import Verdict


class Task(StrEnum):
    FIRST = "first"
    UNIQUE = "unique"
    COUNT = "count"


class Status(StrEnum):
    SOLVED = "solved"
    """The task was done in time; "no solution" is an answer too."""
    TIMEOUT = "timeout"
    MEMORY = "memory"
    CRASHED = "crashed"
    UNSUPPORTED = "unsupported"
    WRONG = "wrong"


@dataclass(frozen=True)
class Settings:
    """Runs are comparable only if all of these are equal."""

    task: str = Task.UNIQUE
    time_limit: float = 10.0
    memory_limit: int = 4 * 2**30
    threads: int = 1
    jobs: int | None = 1
    """None on a cluster."""
    seed: int = 0


@dataclass(frozen=True)
class Instance:
    """A puzzle of a set, with what its file says about the number of solutions."""

    set: str
    id: str
    puzzle: Puzzle
    count: int | None = None
    at_least: int = 0

    @cached_property
    def digest(self) -> str:
        return digest(f"{self.puzzle.kind}\n{self.puzzle}".encode(errors="replace"))

    @property
    def size(self) -> int:
        """A board's longer side, or a sentence's letters."""
        return self.puzzle.size if isinstance(self.puzzle, Board) else len(self.puzzle.cells)


@dataclass(frozen=True, slots=True)
class Measurement:
    status: str
    seconds: float
    verdict: str = Verdict.UNKNOWN
    count: int = 0
    exact: bool = False
    solution: str | None = None
    """A digest of the first solution."""
    build_seconds: float | None = None
    search_seconds: float | None = None
    nodes: int | None = None
    peak_memory: int | None = None
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Run:
    """What tells one run from all others with the same settings."""

    id: str
    digest: str
    engine: str
    code: str | None
    repeat: int


Results = dict[Run, Measurement]


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def as_dict(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
