"""Backtracking that knows only a puzzle's rules, for a kind without a search of its own."""

from collections.abc import Iterator, Sequence
from functools import partial

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Values
from starcage_models.core.transitions import DEAD, Compiler, Impossible, Transitions
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.candidate_search import (
    Candidates,
    CandidateSearch,
    Constraint,
    Narrowing,
    Tables,
)
from starcage_solvers.engines.settings import Strategy


def solutions(puzzle: Puzzle, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    """There is no stronger reasoning here, so full propagation is the same as basic."""
    compiler = Compiler(budget.check)
    domains = [tuple(puzzle.domain)] * len(puzzle.cells)
    constraints = []
    for automaton in (x for rule in puzzle._all_rules() for x in rule._constraints(puzzle)):
        automaton = automaton.in_order(int)
        cells = [puzzle.cells[place] for place in automaton.cells]
        try:
            transitions = compiler.transitions(automaton, domains)
        except Impossible:
            cells = cells or [*dict.fromkeys(puzzle._unknowns)]
            transitions = [{} for _ in cells]
        constraints.append(Constraint(cells, partial(_by_automaton, cells, transitions)))
    yield from CandidateSearch(puzzle, budget, strategy, constraints)


def _by_automaton(
    cells: Sequence[Cell], transitions: Transitions, candidates: Candidates, _: Tables
) -> Narrowing:
    """A candidate stays if it lies on a path from the first state to the last."""
    states, layers = {0}, []
    for cell, effects in zip(cells, transitions, strict=True):
        values = candidates[cell].intersection(effects)
        moves = [(state, value, effects[value][state]) for state in states for value in values]
        states = {after for _, _, after in moves} - {DEAD}
        layers.append((cell, moves))
    for cell, moves in reversed(layers):
        moves = [move for move in moves if move[2] in states]
        states = {state for state, _, _ in moves}
        yield cell, {value for _, value, _ in moves}
