"""Runs a search, and turns its steps into the numbered nodes of a tree."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import Literal, NamedTuple, Protocol

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers import kernel
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.registry import NamedEngine, named_engine
from starcage_solvers.engines.result import Result
from starcage_solvers.engines.steps import Step

USUAL_NODES, MOST_NODES = 100_000, 1_000_000


class Node(NamedTuple):
    number: int
    """From 0, in the order of time."""
    parent: int | None
    step: Step
    changed: Sequence[int]
    """The places whose candidates differ from the parent's. A letter has only its first."""


class Listener(Protocol):
    def node(self, node: Node, /) -> None: ...

    def solution(self, node: int, solution: Solution, /) -> None: ...


class Ending(NamedTuple):
    result: Result
    nodes: int
    cut_off: Literal["nodes", "time"] | None


def traceable(name: str) -> NamedEngine:
    base, plus, settings = name.partition("+")
    if base.startswith("cpsat"):
        raise PuzzleError(say("trace.no_tree"))
    if base == "auto":
        base = "native" if kernel.AVAILABLE else "backtrack"
    return named_engine(base + plus + settings)


def record(
    puzzle: Puzzle,
    budget: Budget,
    engine: NamedEngine,
    wanted: int | None,
    most_nodes: int,
    listeners: Sequence[Listener],
) -> Ending:
    """The listeners hear of each node and each solution as it comes."""
    tree = _Tree(puzzle)
    is_full = False

    def trace(step: Step) -> None:
        nonlocal is_full
        # Only a node too many ends the search, so the last one still gets its solution.
        if is_full := tree.size == most_nodes:
            raise LimitReached
        budget.check()
        node = tree.add(step)
        for listener in listeners:
            listener.node(node)

    def found(solution: Solution) -> None:
        for listener in listeners:
            listener.solution(tree.size - 1, solution)

    budget.trace, budget.threads = trace, 1
    result = answers.solve(puzzle, budget, engine, wanted, found)
    return Ending(result, tree.size, "nodes" if is_full else "time" if result.stopped else None)


class _Tree:
    """Keeps only the latest node of each level, as no other can get a child."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = 0
        self._latest: list[Node] = []
        self._blank = [2 ** len(puzzle.domain) - 1] * len(puzzle.cells)
        self._unknowns = frozenset(puzzle._places(puzzle._unknowns))

    def add(self, step: Step) -> Node:
        if self._latest:
            parent = self._latest[step.level - (step.origin == "guess")]
            number, before = parent.number, parent.step.candidates
        else:
            number, before = None, self._blank
        step = step._replace(candidates=tuple(step.candidates))  # A search may reuse its list.
        node = Node(self.size, number, step, [*self._changed(before, step.candidates)])
        self._latest[step.level :] = [node]
        self.size += 1
        return node

    def _changed(self, before: Sequence[int], after: Sequence[int]) -> Iterator[int]:
        return filter(self._unknowns.__contains__, compress(count(), map(ne, before, after)))
