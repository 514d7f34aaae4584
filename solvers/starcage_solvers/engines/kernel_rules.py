"""General rules in the kernel, whose search learns from their conflicts. Values go by rank."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.settings import Strategy

if TYPE_CHECKING:  # A plain puzzle starts sooner without the rule objects.
    from starcage_models.core.rules import Rule

Places = Sequence[int]
WeightedSum = tuple[Sequence[int], int, int]
"""A weight for each value, and the least and the greatest total."""
Goals = Sequence[Sequence[WeightedSum]]
"""The cells must meet all the sums of one of these."""
Moves = list[tuple[int, int, int]]
"""Of one cell: a state, a value, and the next state."""


class KernelRules(NamedTuple):
    differents: list[Places]
    sums: list[tuple[Places, Sequence[int], Goals]]
    """Each with a factor for each cell."""
    tables: list[tuple[Places, Sequence[Sequence[int]]]]
    automata: list[tuple[Places, list[Moves]]]


NO_RULES = KernelRules([], [], [], [])


def translated(puzzle: Puzzle, rules: Iterable["Rule"], budget: Budget) -> KernelRules:
    from starcage_models.core.rules import Different, Sum, Table

    found, digits = KernelRules([], [], [], []), tuple(puzzle.domain)
    for rule in rules:
        places = puzzle._places(rule.cells)
        if isinstance(rule, Different):
            found.differents.append(places)
        elif isinstance(rule, Sum):
            found.sums.append((places, rule.weights, [[(digits, *rule._totals(digits))]]))
        elif isinstance(rule, Table):
            ranks = rule.rows if puzzle._is_binary else [[*map(digits.index, x)] for x in rule.rows]
            found.tables.append((places, ranks))
        else:
            found.automata.extend(_automata(puzzle, rule, budget))
    return found


def _automata(puzzle: Puzzle, rule: "Rule", budget: Budget) -> Iterable[tuple[Places, list[Moves]]]:
    from starcage_models.core.transitions import DEAD, Compiler, Impossible

    digits = tuple(puzzle.domain)
    for constraint in rule._constraints(puzzle):
        try:
            layers = Compiler(budget.check).transitions(constraint, [digits] * len(puzzle.cells))
        except Impossible:
            layers = [{} for _ in constraint.cells]
        moves = [
            [
                (state, digits.index(value), after)
                for value, effect in effects.items()
                for state, after in enumerate(effect)
                if after != DEAD
            ]
            for effects in layers
        ]
        yield constraint.cells, moves


def search(puzzle: Puzzle, budget: Budget, strategy: Strategy) -> "RuleSearch":
    """For a kind that has no search of its own."""
    return RuleSearch(puzzle, translated(puzzle, puzzle._all_rules(), budget), budget, strategy)


class RuleSearch:
    def __init__(
        self, puzzle: Puzzle, rules: KernelRules, budget: Budget, strategy: Strategy
    ) -> None:
        from starcage_solvers.kernel.rules import search

        self._puzzle = puzzle
        self._ranks = search.RuleSearch(
            len(puzzle.cells), len(puzzle.domain), rules, strategy.for_kernel, budget.threads
        )
        self.skip, self.trace = self._ranks.skip, self._ranks.trace

    def find(self, most: int, seconds: float) -> list[Values]:
        digit = tuple(self._puzzle.domain).__getitem__
        return [self._puzzle._packed(map(digit, x)) for x in self._ranks.find(most, seconds)]

    @property
    def done(self) -> bool:
        return self._ranks.done

    @property
    def statistics(self) -> dict[str, int]:
        return self._ranks.statistics
