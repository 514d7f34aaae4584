"""Backtracking on *candidates*: the values that each cell may still take.

Constraints strike candidates, and then the search tries each candidate of one cell in turn.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Values
from starcage_models.core.rules import Added
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.narrowing import narrowed
from starcage_solvers.engines.settings import Strategy
from starcage_solvers.engines.tree_search import Branch, Cause, Guess, TreeSearch

Candidates = dict[Cell, frozenset[int]]
Tables = dict[object, list[tuple[int, ...]]]
"""The ways that are left to meet a constraint, from the moment that they are few enough to list."""
Narrowing = Iterator[tuple[Cell, Collection[int]]]
"""Cells, each with the values that it may keep. It is not read beyond a cell that keeps none."""


@dataclass(slots=True)
class Constraint:
    cells: Sequence[Cell]
    narrow: Callable[[Candidates, Tables], Narrowing]
    """It is exact once each of the cells has one candidate."""
    failures: int = 1


class Node(NamedTuple):
    candidates: Candidates
    seen: Candidates
    """What the constraints go by. In forward checking that is only the givens and the guesses, so
    that one strike never leads to another. Otherwise it is `candidates` itself."""
    tables: Tables


class CandidateSearch(TreeSearch[Node]):
    def __init__(
        self, puzzle: Puzzle, budget: Budget, strategy: Strategy, constraints: list[Constraint]
    ) -> None:
        """The constraints that cost least come first."""
        super().__init__(puzzle, budget, strategy)
        self.constraints = constraints
        unknown = dict(zip(puzzle.cells, puzzle._unknowns, strict=True))
        self.numbers_at: dict[Cell, list[int]] = {cell: [] for cell in puzzle._unknowns}
        for number, constraint in enumerate(constraints):
            for cell in {unknown[cell] for cell in constraint.cells}:
                self.numbers_at[cell].append(number)
        self.start = dict.fromkeys(self.numbers_at, frozenset(puzzle.domain))

    def __iter__(self) -> Iterator[Values]:
        return self.solutions(self.child(Node(self.start, self.start, {}), self.puzzle.givens))

    def child(self, node: Node, guess: Guess) -> Node:
        singles = {cell: frozenset([value]) for cell, value in guess.items()}
        candidates = node.candidates | singles
        seen = node.seen | singles if self.propagation == "forward" else candidates
        return Node(candidates, seen, dict(node.tables))

    def touched(self, guess: Guess) -> set[int]:
        return {number for cell in guess for number in self.numbers_at[cell]}

    def propagate(self, node: Node, guess: Guess) -> tuple[Node, Cause | None]:
        candidates, seen, tables = node
        pending = self.touched(guess) if guess else set(range(len(self.constraints)))
        while pending:
            self.budget.check()
            pending.remove(number := min(pending))
            constraint = self.constraints[number]
            for cell, values in constraint.narrow(seen, tables):
                before = candidates[cell]
                if (kept := before.intersection(values)) == before:
                    continue
                if not kept and number in self.numbers_at[cell] and seen[cell].isdisjoint(values):
                    constraint.failures += 1
                    return node, ("rule", constraint.cells)
                if self.propagation == "plain":
                    continue
                candidates[cell] = kept
                self.counts["propagations"] += len(before) - len(kept)
                if not kept:  # No one constraint is to blame.
                    constraint.failures += 1
                    return node, ("cell", [cell])
                if seen is candidates:
                    pending.update(self.numbers_at[cell])
        return node, None

    def is_solved(self, node: Node) -> bool:
        return max(map(len, node.seen.values())) == 1

    def branches(self, node: Node) -> Iterator[Branch[Node]]:
        cells = [cell for cell, values in node.seen.items() if len(values) > 1]
        sizes = (len(node.candidates[cell]) for cell in cells)
        failures = [constraint.failures for constraint in self.constraints]
        weights = (sum(map(failures.__getitem__, self.numbers_at[cell])) or 1 for cell in cells)
        cell = cells[self.choose(sizes, weights)]
        return self.tried(node, ({cell: value} for value in sorted(node.candidates[cell])))

    def tried(self, node: Node, guesses: Iterable[Guess]) -> Iterator[Branch[Node]]:
        for guess in self.ordered(guesses, partial(self.struck, node)):
            yield "guess", guess, self.child(node, guess)

    def struck(self, node: Node, guess: Guess) -> float:
        """How many candidates the constraints on a guess would strike at once."""
        candidates, seen, tables = self.child(node, guess)
        left = dict(candidates)
        for number in sorted(self.touched(guess)):
            self.budget.check()
            for cell, values in self.constraints[number].narrow(seen, tables):
                left[cell] = left[cell].intersection(values)
                if not left[cell]:
                    return inf
        return sum(map(len, candidates.values())) - sum(map(len, left.values()))

    def candidates(self, node: Node) -> Iterator[frozenset[int]]:
        return map(node.candidates.__getitem__, self.puzzle._unknowns)

    def solution(self, node: Node) -> Values:
        return self.puzzle._packed(value for (value,) in self.candidates(node))


def all_different(cells: Sequence[Cell], needed: Iterable[int] = ()) -> Constraint:
    """A value that is `needed` goes to the only cell that can take it."""

    def narrow(candidates: Candidates, _: Tables) -> Narrowing:
        placed = {min(candidates[cell]): cell for cell in cells if len(candidates[cell]) == 1}
        for cell in cells:
            if len(values := candidates[cell]) > 1:
                yield cell, values.difference(placed)
            elif placed.get(min(values), cell) != cell:
                yield cell, ()
        for value in set(needed).difference(placed):
            match [cell for cell in cells if value in candidates[cell]]:
                case []:
                    yield cells[0], ()
                case [cell]:
                    yield cell, [value]

    return Constraint(cells, narrow)


def added_rules(puzzle: Puzzle) -> list[Constraint]:
    def narrow(rule: Added, candidates: Candidates, _: Tables) -> Narrowing:
        cells = [puzzle._unknowns[place] for place in puzzle._places(rule.cells)]
        return zip(cells, narrowed(rule, [candidates[x] for x in cells]) or [()], strict=False)

    return [Constraint(rule.cells, partial(narrow, rule)) for rule in puzzle._added]
