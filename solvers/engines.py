"""The engines, by name."""

from starcage.models.errors import PuzzleError
from starcage.solvers import auto, backtrack, cpsat, native
from starcage.solvers.budget import Engine

ENGINES: dict[str, Engine] = {
    "auto": auto.solutions,
    "cpsat": cpsat.tuned,
    "cpsat-textbook": cpsat.textbook,
    "backtrack": backtrack.solutions,
    "native": native.solutions,
}


def find_engine(engine: str | Engine) -> Engine:
    if not isinstance(engine, str):
        return engine
    if engine not in ENGINES:
        raise PuzzleError(f"there is no engine {engine!r}: use {', '.join(ENGINES)}.")
    return ENGINES[engine]
