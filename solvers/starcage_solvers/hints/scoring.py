"""Finding a puzzle's ladder, and its score, without importing what explanations need."""

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.ladder import Ladder, P
from starcage_solvers.kinds import kind_of


def ladder_of(puzzle: P, budget: Budget) -> Ladder[P]:
    kind = kind_of(puzzle)
    return (kind.ladder or kind.refuse("solving.no_ladder"))(puzzle, budget)


def score(puzzle: Puzzle, budget: Budget) -> int:
    """Of a puzzle with one solution. Raises `LimitReached`."""
    return ladder_of(puzzle, budget).score()
