"""Contestants by name, each with any `+setting=value` after it.

A name is an engine, a peer, `dimacs=COMMAND`, `minizinc=COMMAND` or `module:function`.
"""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from starcage_benchmarks.harness.records import digest
from starcage_benchmarks.peers import linear, programs
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.puzzle import Puzzle, Solution, Values
from starcage_solvers import kernel
from starcage_solvers.engines.answers import WrongSolution, fitted
from starcage_solvers.engines.budget import Budget, Engine
from starcage_solvers.engines.registry import ENGINES, named_engine
from starcage_solvers.exchange.statement import check_encoding

PEER = "cadical"
LONGEST_SWEEP = 100


class Contestant(NamedTuple):
    engine: str | Engine
    code: str | None = None
    """A digest of the file that holds a user's function or program."""


def everyone() -> list[str]:
    return [name for name in (*ENGINES, PEER) if name != "native" or kernel.AVAILABLE]


def is_engine(name: str) -> bool:
    return _split(name)[0] in ENGINES


def is_users(name: str) -> bool:
    """Whether it is a function or a program, which may do anything."""
    return re.match(r"[^+]*[:=]", name) is not None


def expand_sweep(name: str) -> list[str]:
    """`cpsat+a=1/2+b=3/4` stands for four contestants."""
    base, assignments = _split(name)
    options = [
        [f"{key}{sign}{value}" for value in values.split("/")]
        for key, sign, values in (assignment.partition("=") for assignment in assignments)
    ]
    if prod(map(len, options)) > LONGEST_SWEEP:
        raise PuzzleError(say("bench.long_sweep", name=name, most=LONGEST_SWEEP))
    return ["+".join([base, *chosen]) for chosen in product(*options)]


def load(name: str) -> Contestant:
    """This may import a user's code, so only a contestant's own process calls it."""
    base, assignments = _split(name)
    if base in ENGINES:
        return Contestant(named_engine(name))
    settings = dict(map(_setting, assignments))
    if is_users(name) and "=" not in base:
        return _load_function(base, settings)
    peer, code = _load_program(base) if "=" in base else (_load_peer(base), None)
    check_encoding(encoding := settings.pop("encoding", "plain"))
    if settings:
        raise PuzzleError(say("bench.only_encoding", name=base))
    return Contestant(partial(peer, encoding=encoding), code)


def _split(name: str) -> tuple[str, list[str]]:
    """A command may hold a plus sign, so only what looks like a setting comes off its end."""
    if command := re.fullmatch(r"(\w+=.*?)((?:\+\w+=[\w./-]+)*)", name, re.S):
        return command[1], command[2].split("+")[1:]
    base, *assignments = name.split("+")
    return base, assignments


def _load_peer(name: str) -> Callable[..., Iterator[Values]]:
    if name == "exact" and not find_spec("exact"):
        raise PuzzleError(say("bench.exact_missing"))
    if name in linear.SOLVERS:
        return partial(linear.solutions, solver=name)
    require_extra("bench", "pysat")
    from starcage_benchmarks.peers import sat

    if name not in sat.SOLVERS:
        known = ", ".join([*ENGINES, *sorted(sat.SOLVERS), *linear.SOLVERS])
        raise PuzzleError(say("bench.no_such_engine", known=known))
    return partial(sat.solutions, solver=name)


def _load_program(name: str) -> tuple[Callable[..., Iterator[Values]], str]:
    language, _, line = name.partition("=")
    try:
        command = shlex.split(line, posix=os.name == "posix")
    except ValueError as error:
        raise PuzzleError(say("bench.unreadable_command", cause=str(error).lower())) from None
    if language not in programs.LANGUAGES or not command:
        raise PuzzleError(say("bench.bad_program"))
    if not (path := shutil.which(command[0])):
        raise PuzzleError(say("bench.program_missing", program=command[0]))
    code = digest(Path(path).read_bytes())
    return partial(programs.solutions, language=language, command=command), code


def _setting(assignment: str) -> tuple[str, Any]:
    if not (match := re.fullmatch(r"(\w+)=([\w.-]+)", assignment)):
        raise PuzzleError(say("bench.bad_setting", text=assignment))
    with suppress(ValueError):
        return match[1], json.loads(match[2])
    return match[1], {"True": True, "False": False}.get(match[2], match[2])


def _load_function(name: str, settings: dict[str, Any]) -> Contestant:
    module_name, _, function_name = name.partition(":")
    sys.path.insert(0, str(Path.cwd()))
    try:
        module = import_module(module_name.removesuffix(".py"))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise PuzzleError(
            say("bench.import_failed", module=module_name, folder=Path.cwd(), cause=cause)
        ) from error
    if not callable(function := getattr(module, function_name, None)):
        raise PuzzleError(say("bench.no_function", module=module_name, name=function_name))
    source = Path(getattr(module, "__file__", None) or "")
    code = digest(source.read_bytes() if source.is_file() else b"")
    return Contestant(partial(_users_solutions, partial(function, **settings)), code)


def _users_solutions(
    function: Callable[[Puzzle], Iterable[Any]], puzzle: Puzzle, _: Budget
) -> Iterator[Values]:
    found = function(puzzle)
    if isinstance(found, str | bytes) or not isinstance(found, Iterable):
        raise TypeError(say("bench.yields_nothing", type=type(found).__name__))
    return (_values(puzzle, solution) for solution in found)


def _values(puzzle: Puzzle, solution: Any) -> Values:
    """A solution is a `Solution`, its text, its JSON form, or numbers in rows or in one list."""
    try:
        if isinstance(solution, Solution):
            values = solution.values
        elif isinstance(solution, str) or isinstance(solution[0], str):
            from starcage_reading import read_solution

            text = solution if isinstance(solution, str) else "\n".join(solution)
            values = read_solution(puzzle, text).values
        elif isinstance(solution[0], Iterable):
            values = tuple(int(value) for row in solution for value in row)
        else:
            values = tuple(map(int, solution))
    except (TypeError, ValueError, LookupError) as error:
        raise WrongSolution(say("bench.unreadable_answer", cause=error)) from error
    return fitted(puzzle, values)
