"""Contestants by name: an engine, `cadical` or `module:function`, then any `+setting=value`."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from starcage_benchmarks.harness.records import digest
from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.puzzle import Puzzle, Solution, Values
from starcage_solvers import kernel
from starcage_solvers.engines import backtrack, cpsat
from starcage_solvers.engines.answers import WrongSolution
from starcage_solvers.engines.budget import Budget, Engine
from starcage_solvers.engines.registry import ENGINES

PEER = "cadical"


class Contestant(NamedTuple):
    engine: str | Engine
    code: str | None = None
    """A digest of the file that holds a user's function."""


def everyone() -> list[str]:
    return [name for name in (*ENGINES, PEER) if name != "native" or kernel.AVAILABLE]


def is_users(name: str) -> bool:
    return ":" in name.partition("+")[0]


def load(name: str) -> Contestant:
    """This may import a user's code, so only a contestant's own process calls it."""
    base, *assignments = name.split("+")
    settings = dict(map(_setting, assignments))
    if is_users(name):
        return _load_function(base, settings)
    if base not in (*ENGINES, PEER):
        known = ", ".join(everyone())
        raise PuzzleError(f"there is no such engine: use {known} or module:function.")
    if base in _VARIABLE and settings:
        return Contestant(partial(_VARIABLE[base], **settings))
    if settings:
        raise PuzzleError(f"{base} has no settings; {', '.join(_VARIABLE)} and functions have.")
    if base == PEER:
        require_extra("bench", "pysat")
        return Contestant(import_module("starcage_benchmarks.peers.cadical").solutions)
    return Contestant(base)


def _setting(assignment: str) -> tuple[str, Any]:
    if not (match := re.fullmatch(r"(\w+)=([\w.-]+)", assignment)):
        raise PuzzleError(f"{assignment!r} is not a setting: write +name=value.")
    with suppress(ValueError):
        return match[1], json.loads(match[2])
    return match[1], {"True": True, "False": False}.get(match[2], match[2])


_VARIABLE: dict[str, Callable[..., Iterator[Values]]] = {
    "cpsat": cpsat.tuned,
    "cpsat-textbook": cpsat.textbook,
    "backtrack": backtrack.solutions,
}


def _load_function(name: str, settings: dict[str, Any]) -> Contestant:
    module_name, _, function_name = name.partition(":")
    sys.path.insert(0, str(Path.cwd()))
    try:
        module = import_module(module_name.removesuffix(".py"))
    except Exception as error:
        raise PuzzleError(
            f"can't import {module_name} from {Path.cwd()} ({type(error).__name__}: {error})."
        ) from error
    if not callable(function := getattr(module, function_name, None)):
        raise PuzzleError(f"{module_name} has no function {function_name!r}.")
    source = Path(getattr(module, "__file__", None) or "")
    code = digest(source.read_bytes() if source.is_file() else b"")
    return Contestant(partial(_users_solutions, partial(function, **settings)), code)


def _users_solutions(
    function: Callable[[Puzzle], Iterable[Any]], puzzle: Puzzle, _: Budget
) -> Iterator[Values]:
    found = function(puzzle)
    if isinstance(found, str | bytes) or not isinstance(found, Iterable):
        raise TypeError(f"the function must yield solutions, but returned {type(found).__name__}")
    return (_values(puzzle, solution) for solution in found)


def _values(puzzle: Puzzle, solution: Any) -> Values:
    """A solution is a `Solution`, its text, its JSON form, or numbers in rows or in one list."""
    try:
        if isinstance(solution, Solution):
            values = solution.values
        elif isinstance(solution, str) or isinstance(solution[0], str):
            from starcage_models.formats import read_solution

            text = solution if isinstance(solution, str) else "\n".join(solution)
            values = read_solution(puzzle, text).values
        elif isinstance(solution[0], Iterable):
            values = bytes(int(value) for row in solution for value in row)
        else:
            values = bytes(map(int, solution))
    except (TypeError, ValueError, LookupError) as error:
        raise WrongSolution(f"what it gave can't be read as a solution: {error}") from error
    if len(values) != len(puzzle.cells) or not set(values).issubset(puzzle.domain):
        low, high = puzzle.domain[0], puzzle.domain[-1]
        raise WrongSolution(f"a solution has {len(puzzle.cells)} values from {low} to {high}")
    return values
