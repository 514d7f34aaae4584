"""The options that commands share. A parameter whose type is a data class is a group of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from starcage_models.formats import Options
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.registry import ENGINES, find_engine
from starcage_solvers.kinds import KINDS, puzzle_types


def byte_count(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?([KMGT])(?:I?B)?", text.upper())
    if not match:
        raise BadParameter(f"{text!r} is not a size such as 500M or 8G.")
    return int(float(match[1]) * 1024.0 ** ("KMGT".index(match[2]) + 1))


def checked_by(check: Callable[[str], object]) -> Callable[[str], str]:
    """An option's callback, which turns the check's refusal into a usage error."""

    def callback(name: str) -> str:
        try:
            check(name)
        except ValueError as error:
            raise BadParameter(str(error)) from None
        return name

    return callback


_INPUT_HELP = "A file, - for standard input, or the puzzle itself: a sentence, a link or an ID."
Input = Annotated[str, Argument(metavar="INPUT", help=_INPUT_HELP)]
Inputs = Annotated[list[str], Argument(metavar="INPUT...", help=_INPUT_HELP)]
Json = Annotated[bool, Option("--json", help="Print one JSON object a puzzle.")]
EngineName = Annotated[
    str,
    Option("--engine", metavar="NAME", callback=checked_by(find_engine), help=", ".join(ENGINES)),
]
TimeLimit = Annotated[float | None, Option(min=0, metavar="SECONDS", help="For each puzzle.")]
Threads = Annotated[
    int | None, Option(min=1, metavar="N", help="For each puzzle. By default, a job's share.")
]
Jobs = Annotated[int, Option(min=1, max=1024, metavar="N", help="Processes to share the puzzles.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Send the puzzles to this Dask scheduler.")
]


@dataclass(frozen=True)
class Reading:
    """How to read the input, where detection is not enough."""

    kind: Annotated[str | None, Option(metavar="NAME", help=", ".join(KINDS))] = None
    format: Annotated[str | None, Option(metavar="NAME", help="The input's format.")] = None
    stars: Annotated[int | None, Option(min=1, metavar="N", help="Stars in each row.")] = None
    property: Annotated[
        str | None, Option(metavar="NAME", help="Of words: square, cube, triangular or prime.")
    ] = None
    leading_zeros: Annotated[bool, Option("--leading-zeros", help="Words may start with 0.")] = (
        False
    )

    def options(self) -> Options:
        return Options(puzzle_types(), **vars(self))


@dataclass(frozen=True)
class Running:
    """How much each puzzle may take, and where the work is done."""

    time_limit: TimeLimit = None
    threads: Threads = None
    jobs: Jobs = 1
    scheduler: Scheduler = None

    def budget(self) -> Budget:
        budget = Budget.start(self.time_limit, self.threads)
        if self.threads is None:
            budget.threads = 1 if self.scheduler else max(1, budget.threads // self.jobs)
        return budget


def with_option_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command with each group spread into its options, as typer needs them."""
    own = signature(command).parameters
    groups: dict[str, Any] = {
        name: p.annotation for name, p in own.items() if is_dataclass(p.annotation)
    }
    members = {name: signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def gathered(**arguments: Any) -> Any:
        for name, group in groups.items():
            arguments[name] = group(**{member: arguments.pop(member) for member in members[name]})
        return command(**arguments)

    spread = [p for name, p in own.items() if name not in groups]
    spread += [p for parameters in members.values() for p in parameters.values()]
    vars(gathered)["__signature__"] = Signature(
        [p.replace(kind=Parameter.KEYWORD_ONLY) for p in spread]
    )
    return gathered
