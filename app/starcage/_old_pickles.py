"""Pickles of version 1 name the modules that their classes were in then."""

import sys
from importlib import import_module
from types import ModuleType

_MOVED = {
    "models.calcudoku.puzzle": "starcage",
    "models.errors": "starcage_models.core.errors",
    "models.puzzle": "starcage_models.core.puzzle",
    "models.stardoku.puzzle": "starcage_models.stardoku.puzzle",
    "models.words.puzzle": "starcage_models.words.puzzle",
    "solvers.budget": "starcage_solvers.engines.budget",
    "solvers.diagnosing": "starcage_solvers.diagnosis.diagnosing",
    "solvers.explaining": "starcage_solvers.hints.explaining",
    "solvers.repairing": "starcage_solvers.diagnosis.repairing",
    "solvers.result": "starcage_solvers.engines.result",
    "solvers.steps": "starcage_solvers.hints.steps",
}


class _MovedModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):  # A tool that looks through all modules must not load these.
            raise AttributeError(name)
        return getattr(import_module(_MOVED[self.__name__.removeprefix("starcage.")]), name)


def register() -> None:
    sys.modules.update({f"starcage.{old}": _MovedModule(f"starcage.{old}") for old in _MOVED})
