"""A user's function as an engine: `module:function`, or a function itself, which comes pickled."""

import inspect
import pickle
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import import_module
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple

from starcage_benchmarks.harness.records import digest
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.puzzle import Puzzle, Solution, Values
from starcage_solvers.engines.answers import WrongSolution, fitted
from starcage_solvers.engines.budget import Budget, Engine

Function = Callable[..., Iterable[Any]]

MOST_STATISTICS = 100
LONGEST_NAME = 64


class Pickled(NamedTuple):
    """A function, with the folders from which its caller imports."""

    content: bytes
    path: tuple[str, ...]


def pickled(name: str, function: Function) -> Pickled:
    require_extra("bench", "cloudpickle")
    import cloudpickle

    try:
        content = cloudpickle.dumps(function)
    except Exception as error:
        raise PuzzleError(say("bench.not_picklable", name=name, cause=_cause(error))) from error
    return Pickled(content, tuple(str(Path(folder).absolute()) for folder in sys.path))


def unpickled(function: Pickled) -> tuple[Function, str]:
    """With a digest of its code, of all that it refers to, and of the user's modules among that."""
    sys.path[:0] = function.path
    before = set(sys.modules)
    try:
        loaded = pickle.loads(function.content)
    except Exception as error:
        raise PuzzleError(say("bench.not_unpickled", cause=_cause(error))) from error
    installed = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    files = (_file(sys.modules[name]) for name in sorted(sys.modules.keys() - before))
    own = (file for file in files if file and not any(map(file.is_relative_to, installed)))
    return loaded, digest(b"".join([function.content, *map(Path.read_bytes, own)]))


def imported(name: str) -> tuple[Function, str]:
    """`module:function`, with a digest of the module's file."""
    module_name, _, function_name = name.partition(":")
    sys.path.insert(0, str(Path.cwd()))
    try:
        module = import_module(module_name.removesuffix(".py"))
    except Exception as error:
        raise PuzzleError(
            say("bench.import_failed", module=module_name, folder=Path.cwd(), cause=_cause(error))
        ) from error
    if not callable(function := getattr(module, function_name, None)):
        raise PuzzleError(say("bench.no_function", module=module_name, name=function_name))
    file = _file(module)
    return function, digest(file.read_bytes() if file else b"")


def engine(function: Function, seed: int) -> Engine:
    """It is given `seed` and `statistics` if it has such parameters, and no values for them yet."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # Compiled code may not tell.
        return partial(_solutions, function, False)
    named = {x.name for x in parameters if x.kind in (x.POSITIONAL_OR_KEYWORD, x.KEYWORD_ONLY)}
    if isinstance(function, partial):
        named -= function.keywords.keys()
    if "seed" in named:
        function = partial(function, seed=seed)
    return partial(_solutions, function, "statistics" in named)


def checked_statistics(statistics: Mapping[Any, Any]) -> dict[str, Any]:
    """As plain numbers, also from numpy. Raises `TypeError` for what is no statistic."""
    if len(statistics) > MOST_STATISTICS:
        raise TypeError(say("bench.many_statistics", most=MOST_STATISTICS))
    checked: dict[str, Any] = {}
    for name, value in statistics.items():
        if not (isinstance(name, str) and name.isidentifier() and len(name) <= LONGEST_NAME):
            raise TypeError(say("bench.bad_statistic_name", name=name, most=LONGEST_NAME))
        if isinstance(value, Real):
            value = int(value) if isinstance(value, Integral) else float(value)
        if value is not None and not (isinstance(value, int | float) and abs(value) < 2**63):
            raise TypeError(say("bench.bad_statistic", name=name))
        checked[str(name)] = value
    return checked


def _solutions(
    function: Function, has_statistics: bool, puzzle: Puzzle, budget: Budget
) -> Iterator[Values]:
    budget.statistics.counts = counts = defaultdict[str, int](int)
    found = function(puzzle, statistics=counts) if has_statistics else function(puzzle)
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


def _file(module: object) -> Path | None:
    file = Path(getattr(module, "__file__", None) or "")
    return file if file.is_file() else None


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
