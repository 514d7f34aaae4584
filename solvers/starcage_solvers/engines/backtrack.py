"""The engine that backtracks in plain Python."""

from collections.abc import Iterator
from typing import NamedTuple

from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kinds import kind_of

SETTINGS = {"branching": ("fewest", "first"), "propagation": ("full", "basic")}
"""What a benchmark can vary."""


class Strategy(NamedTuple):
    fewest_first: bool
    """Whether to branch where the choices are fewest, or else in reading order."""
    full_propagation: bool


def solutions(puzzle: Puzzle, budget: Budget, **settings: str) -> Iterator[Values]:
    for name, value in settings.items():
        if name not in SETTINGS:
            raise PuzzleError(say("solving.no_setting", name=name, known=either(SETTINGS)))
        if value not in SETTINGS[name]:
            known = either(SETTINGS[name])
            raise PuzzleError(say("solving.bad_setting", name=name, known=known, value=value))
    strategy = Strategy(
        settings.get("branching") != "first", settings.get("propagation") != "basic"
    )
    if search := kind_of(puzzle).backtrack:
        return search(puzzle, budget, strategy)
    from starcage_solvers.engines import rule_search

    return rule_search.solutions(puzzle, budget)
