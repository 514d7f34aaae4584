"""Backtracking that knows only a puzzle's rules, for a kind without a search of its own."""

from collections.abc import Iterator

from starcage_models.core.puzzle import Puzzle, Values
from starcage_models.core.transitions import DEAD, Compiler, Effect, Impossible
from starcage_solvers.engines.budget import Budget


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    """Fills the cells in order, and turns back as soon as a constraint can no longer be met."""
    constraints = [x for rule in puzzle._all_rules() for x in rule._constraints(puzzle)]
    compiler = Compiler(budget.check)
    domains = [tuple(puzzle.domain)] * len(puzzle.cells)
    checks: list[list[tuple[int, dict[int, Effect]]]] = [[] for _ in domains]
    for number, constraint in enumerate(constraints):
        constraint = constraint.in_order(int)
        try:
            transitions = compiler.transitions(constraint, domains)
        except Impossible:
            return
        for cell, effects in zip(constraint.cells, transitions, strict=True):
            checks[cell].append((number, effects))
    waiting: list[tuple[tuple[int, ...], list[int]]] = [((), [0] * len(constraints))]
    while waiting:
        budget.check()
        budget.statistics.add(decisions=1)
        values, states = waiting.pop()
        if len(values) == len(domains):
            yield puzzle._packed(values)
            continue
        for value in puzzle.domain:
            after = states.copy()
            for number, effects in checks[len(values)]:
                after[number] = effects[value][states[number]] if value in effects else DEAD
            if DEAD not in after:
                waiting.append(((*values, value), after))
