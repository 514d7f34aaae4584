"""The engines, by name."""

from collections.abc import Iterator

from starcage.models.errors import PuzzleError
from starcage.models.kinds import part
from starcage.models.puzzle import Puzzle, Values
from starcage.solvers import auto, cpsat, native
from starcage.solvers.budget import Budget, Engine


def backtrack(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    search: Engine = part("solvers", puzzle.kind, "backtrack").solutions
    return search(puzzle, budget)


ENGINES: dict[str, Engine] = {
    "auto": auto.solutions,
    "cpsat": cpsat.tuned,
    "cpsat-textbook": cpsat.textbook,
    "backtrack": backtrack,
    "native": native.solutions,
}


def find_engine(engine: str | Engine) -> Engine:
    if not isinstance(engine, str):
        return engine
    if engine not in ENGINES:
        raise PuzzleError(f"there is no engine {engine!r}: use {', '.join(ENGINES)}.")
    return ENGINES[engine]
