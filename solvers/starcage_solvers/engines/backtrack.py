"""The engine that backtracks in plain Python."""

from collections.abc import Iterator

from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.settings import SEED, Setting, Strategy
from starcage_solvers.kinds import kind_of

SETTINGS = (
    Setting("branching", ("weighted", "fewest", "first")),
    Setting(
        "values", ("ascending", "descending", "least-constraining", "random"), is_technique=False
    ),
    Setting("propagation", ("full", "basic", "forward", "plain")),
    SEED,
)
USUAL = Strategy.usual(SETTINGS)


def solutions(puzzle: Puzzle, budget: Budget, strategy: Strategy = USUAL) -> Iterator[Values]:
    if search := kind_of(puzzle).backtrack:
        return search(puzzle, budget, strategy)
    from starcage_solvers.engines import rule_search

    return rule_search.solutions(puzzle, budget, strategy)
