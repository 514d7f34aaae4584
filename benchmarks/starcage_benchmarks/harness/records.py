"""What is measured, and what a run leaves behind."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.result import Verdict

MOST_REPEATS = 10_000

Scalar = str | int | float | bool | None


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
    keys: dict[str, Scalar] = field(default_factory=dict, compare=False)
    """The keys of its JSON line that hold one value, other than the puzzle itself."""

    @cached_property
    def digest(self) -> str:
        return digest(f"{self.puzzle.kind}\n{self.puzzle}".encode(errors="replace"))

    @property
    def size(self) -> int:
        """A board's longer side, or a sentence's letters."""
        return self.puzzle.size if isinstance(self.puzzle, Board) else len(self.puzzle.cells)


class Oriented(NamedTuple):
    """A puzzle as a contestant gets it."""

    puzzle: Puzzle
    orientation: int = 0
    places: tuple[int, ...] = ()
    """Where each cell of the original puzzle went, unless the orientation is 0."""

    def turned_back(self, values: Values) -> Values:
        return self.puzzle._packed(values[x] for x in self.places) if self.orientation else values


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
    statistics: dict[str, Scalar] | None = None
    orientation: int = 0
    """0 to 7. This and the seed are no part of `Run`, since older files have 0 in every repeat."""
    engine_seed: int = 0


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
    return {each.name: getattr(record, each.name) for each in fields(record)}
