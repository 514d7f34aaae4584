"""The options that commands share."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from starcage._cli.parameters import Argument, Option
from starcage_common.messages import LANGUAGES, say
from starcage_models.core.errors import PuzzleError, check_language
from starcage_reading import Unread, find_entries, reading_options
from starcage_reading.sources import looks_like_path
from starcage_solvers.engines.budget import DEFAULT_MEMORY, Budget
from starcage_solvers.engines.registry import ENGINES, find_engine
from starcage_solvers.kinds import KINDS

if TYPE_CHECKING:
    from pathlib import Path


def _path(text: str) -> "Path":
    from pathlib import Path  # Slow to import.

    return Path(text)


def byte_count(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?([KMGT])(?:I?B)?", text.upper())
    if not match:
        raise PuzzleError(say("commands.not_a_byte_count", text=text))
    return int(float(match[1]) * 1024.0 ** ("KMGT".index(match[2]) + 1))


def checked_by(check: Callable[[str], object]) -> Callable[[str | None], str | None]:
    """An option's callback, which turns the check's refusal into a usage error."""

    def callback(name: str | None) -> str | None:
        if name is not None:
            check(name)
        return name

    return callback


def with_wildcards(inputs: list[str] | None) -> list[str]:
    """On Windows the shell leaves `*.txt` to the program. What matches no file stays as it is."""
    if sys.platform != "win32":
        return inputs or []
    from glob import glob

    found = []
    for source in inputs or ():
        is_pattern = "*" in source or looks_like_path(source)
        matches = glob(source.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        found += sorted(matches) or [source]
    return found


_INPUT_HELP = (
    "A text file, a picture or a PDF; - for standard input; "
    "or the puzzle itself: a sentence, a link or an ID."
)
Input = Annotated[str, Argument(metavar="INPUT", help=_INPUT_HELP)]
Inputs = Annotated[
    list[str], Argument(metavar="INPUT...", callback=with_wildcards, help=_INPUT_HELP)
]
Json = Annotated[bool, Option("--json", help="Print one JSON object a puzzle.")]
Stats = Annotated[bool, Option("--stats", help="Also give counts of the work that it took.")]
_ENGINE_HELP = f"{', '.join(ENGINES)}; with any +setting=value that `starcage engines` lists."
EngineName = Annotated[
    str,
    Option("--engine", metavar="NAME", callback=checked_by(find_engine), help=_ENGINE_HELP),
]
TimeLimit = Annotated[float | None, Option(min=0, metavar="SECONDS", help="For each puzzle.")]
Threads = Annotated[
    int | None, Option(min=1, metavar="N", help="For each puzzle. By default, a job's share.")
]
Jobs = Annotated[int, Option(min=1, max=1024, metavar="N", help="Processes to share the puzzles.")]
Seed = Annotated[int | None, Option(metavar="N", help="By default, a random one.")]
_WORDS_HELP = "Words for a sentence, one a line. By default, common ones of the --language."
WordFile = Annotated[str | None, Option("--words", metavar="FILE", help=_WORDS_HELP)]
OutputFile = Annotated[
    "Path | None",
    Option("--output", "-o", parser=_path, metavar="FILE", help="Write to this file."),
]
Language = Annotated[
    str | None,
    Option(metavar="CODE", callback=checked_by(check_language), help=" or ".join(LANGUAGES)),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Send the puzzles to this Dask scheduler.")
]
_MEMORY_HELP = f"For a count's tables, such as 500M or 8G. By default {DEFAULT_MEMORY >> 30}G."
MemoryLimit = Annotated[int | None, Option(parser=byte_count, metavar="SIZE", help=_MEMORY_HELP)]


class Running:
    """How much each puzzle may take, and where the work is done."""

    def __init__(
        self,
        time_limit: TimeLimit = None,
        threads: Threads = None,
        jobs: Jobs = 1,
        scheduler: Scheduler = None,
    ) -> None:
        self.time_limit, self.threads = time_limit, threads
        self.jobs, self.scheduler = jobs, scheduler

    @property
    def is_here(self) -> bool:
        return self.jobs == 1 and not self.scheduler

    def budget(self) -> Budget:
        budget = Budget.start(self.time_limit, self.threads)
        if self.threads is None:
            budget.threads = 1 if self.scheduler else max(1, budget.threads // self.jobs)
        return budget


class Counting(Running):
    """For a command that keeps tables of states."""

    def __init__(
        self,
        time_limit: TimeLimit = None,
        threads: Threads = None,
        jobs: Jobs = 1,
        scheduler: Scheduler = None,
        memory_limit: MemoryLimit = None,
    ) -> None:
        super().__init__(time_limit, threads, jobs, scheduler)
        self.memory_limit = memory_limit

    def budget(self) -> Budget:
        budget = super().budget()
        return budget if self.memory_limit is None else budget.changed(memory=self.memory_limit)


class Reading(NamedTuple):
    """How to read the input, where detection is not enough."""

    kind: Annotated[str | None, Option(metavar="NAME", help=", ".join(KINDS))] = None
    format: Annotated[str | None, Option(metavar="NAME", help="The input's format.")] = None
    stars: Annotated[
        str | None,
        Option(metavar="N", help="Stars in each row; auto for the one count that is unique."),
    ] = None
    property: Annotated[
        str | None, Option(metavar="NAME", help="Of words: square, cube, triangular or prime.")
    ] = None
    leading_zeros: Annotated[bool, Option("--leading-zeros", help="Words may start with 0.")] = (
        False
    )
    ignore: Annotated[
        list[str] | None,
        Option(metavar="KEY", help="Go on without this key, or word of a title. May be repeated."),
    ] = None
    marks: Annotated[
        str | None,
        Option(metavar="WHOSE", help="Whose a picture's digits or stars are: given or player."),
    ] = None

    def find(self, inputs: Iterable[str], running: Running, **more: Any) -> Iterator[Unread]:
        is_number = self.stars is not None and re.fullmatch(r"[-+]?[0-9]{1,9}", self.stars)
        said: dict[str, Any] = self._asdict() | ({"stars": int(is_number[0])} if is_number else {})
        options = reading_options(**said, **more, budget=running.budget)
        return (read for source in inputs for read in find_entries(source, options))

    def changes_puzzles(self) -> bool:
        """If so, a count or a solution that a file records is that of another puzzle."""
        return bool(self.stars or self.property or self.leading_zeros or self.ignore)
