"""A pickle names the modules of its classes, and must open however the source is arranged."""

import sys
from types import ModuleType

# Version 1 had these in `starcage`. Later pickles name `starcage` itself, so this list is final.
_OLD_MODULES = """
    models models.errors models.puzzle models.calcudoku models.calcudoku.puzzle
    models.stardoku models.stardoku.puzzle models.words models.words.puzzle
    solvers solvers.budget solvers.diagnosing solvers.explaining solvers.repairing
    solvers.result solvers.steps
"""


def publish(*classes: type) -> None:
    """Have pickles and tracebacks call these `starcage.Name`, wherever they are defined."""
    for public in classes:
        public.__module__ = "starcage"


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        if not name[0].isupper():  # A tool that looks through all modules must load nothing.
            raise AttributeError(name)
        return getattr(sys.modules["starcage"], name)


def register_old_modules() -> None:
    for old in _OLD_MODULES.split():
        sys.modules[f"starcage.{old}"] = _OldModule(f"starcage.{old}")
