"""What the backtrackers share: the walk through the tree, the textbook's choices, and the counts.

A *decision* is a guess. A *conflict* is a node that fails. A *propagation* is a candidate that a
rule strikes from a cell.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from operator import truediv
from random import Random
from typing import Generic, TypeVar

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.settings import Strategy
from starcage_solvers.engines.steps import Fact, Failure, Origin, Reason, Step

Node = TypeVar("Node")
Value = TypeVar("Value")

Guess = Mapping[Cell, int]
Branch = tuple[Origin, Guess, Node]
"""The node is as the guess, or its refutation, leaves it. The root has an empty guess."""
Cause = tuple[Reason, Sequence[Cell]]


class TreeSearch(ABC, Generic[Node]):
    def __init__(self, puzzle: Puzzle, budget: Budget, strategy: Strategy) -> None:
        self.puzzle, self.budget, self.strategy = puzzle, budget, strategy
        self.propagation: str = strategy["propagation"]
        self.random = Random(strategy["seed"])
        budget.statistics.add(decisions=0, conflicts=0, propagations=0, restarts=0)
        self.counts = budget.statistics.counts

    @abstractmethod
    def propagate(self, node: Node, guess: Guess) -> tuple[Node, Cause | None]:
        """The node as far as the rules take it, and what fails there."""

    @abstractmethod
    def is_solved(self, node: Node) -> bool: ...

    @abstractmethod
    def branches(self, node: Node) -> Iterator[Branch[Node]]: ...

    @abstractmethod
    def candidates(self, node: Node) -> Iterable[Collection[int]]:
        """Of each cell, in reading order."""

    @abstractmethod
    def solution(self, node: Node) -> Values: ...

    def solutions(self, root: Node) -> Iterator[Values]:
        """Depth first. A large board would go too deep for recursion."""
        path: list[tuple[int, Iterator[Branch[Node]]]] = [(0, iter([("start", {}, root)]))]
        while path:
            level, branches = path[-1]
            if not (branch := next(branches, None)):
                path.pop()
                continue
            self.budget.check()
            origin, guess, node = branch
            if origin == "guess":
                level += 1
                self.counts["decisions"] += 1
            node, cause = self.propagate(node, guess)
            if cause:
                self.counts["conflicts"] += 1
            if self.budget.trace:
                self.budget.trace(self._step(level, origin, guess, node, cause))
            if cause:
                continue
            if self.is_solved(node):
                yield self.solution(node)
            else:
                path.append((level, self.branches(node)))

    def choose(self, sizes: Iterable[int], weights: Iterable[int]) -> int:
        """Where to branch, given each option's number of values and its count of failures."""
        if self.strategy["branching"] == "first":
            return 0
        is_weighted = self.strategy["branching"] == "weighted"
        scores: list[float] = list(map(truediv, sizes, weights) if is_weighted else sizes)
        best = min(scores)
        if self.strategy["seed"]:
            return self.random.choice([at for at, score in enumerate(scores) if score == best])
        return scores.index(best)

    def ordered(self, values: Iterable[Value], struck: Callable[[Value], float]) -> Iterable[Value]:
        """The values come in ascending order. `struck` counts the candidates that one rules out."""
        match self.strategy["values"]:
            case "descending":
                return reversed(list(values))
            case "least-constraining":
                return sorted(values, key=struck)
            case "random":
                self.random.shuffle(values := list(values))
        return values

    def _step(
        self, level: int, origin: Origin, guess: Guess, node: Node, cause: Cause | None
    ) -> Step:
        rank = {value: rank for rank, value in enumerate(self.puzzle.domain)}
        ranks = {at: rank[guess[x]] for at, x in enumerate(self.puzzle._unknowns) if x in guess}
        decision = Fact([*ranks], [*ranks.values()], origin == "guess") if guess else None
        masks = [sum(1 << rank[value] for value in values) for values in self.candidates(node)]
        failure = Failure(cause[0], self.puzzle._places(cause[1])) if cause else None
        return Step(level, origin, decision, masks, failure)
