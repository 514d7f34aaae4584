"""The engines, by name."""

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_solvers.engines import auto, backtrack, cpsat, native
from starcage_solvers.engines.budget import Engine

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
        raise PuzzleError(say("engines.unknown", given=engine, known=", ".join(ENGINES)))
    return ENGINES[engine]
