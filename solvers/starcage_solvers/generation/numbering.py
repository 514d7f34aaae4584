"""Kinds whose puzzles can be listed, so that a run can go on until there are no more.

Drawing at random may never come upon the last few. So each puzzle also has a number, and the seed
`SEEDS` + that number, which no run draws, gives that puzzle.
"""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from starcage_models.core.puzzle import Solution
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation import generating
from starcage_solvers.generation.generating import SEEDS, Request


@runtime_checkable
class Lister(Protocol):
    """A generator that also lists."""

    def numbers(self, request: Request, budget: Budget, /) -> Iterator[int]:
        """Of every puzzle that meets the request, lazily."""

    def numbered(self, request: Request, number: int, budget: Budget, /) -> Solution | None:
        """None if no puzzle has this number."""


def lister(request: Request) -> Lister | None:
    """A list knows nothing of scores."""
    maker = generating.generator(request.kind)
    return maker if isinstance(maker, Lister) and not request.score else None


def every_seed(request: Request, budget: Budget) -> Iterator[int]:
    """One for each puzzle, or none at all if they can't be listed."""
    if maker := lister(request):
        yield from (SEEDS + number for number in maker.numbers(request, budget))


def of_seed(request: Request, seed: int, budget: Budget) -> Solution:
    """The only solution of the puzzle that the seed numbers, or else of one drawn with it."""
    maker, made = lister(request), None
    if maker and seed >= SEEDS:
        made = maker.numbered(generating.validated(request), seed - SEEDS, budget)
    return made or generating.generate(request, seed, budget)
