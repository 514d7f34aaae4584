"""What a kind of puzzle may add to its rules.

With only its rules, a kind is solved, counted, sampled, exported, certified and diagnosed. Each
part below is imported on first use, which keeps start-up quick, and is None where a kind lacks it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, NoReturn, Protocol, TypeAlias, TypeVar

from starcage_common.messages import say
from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle, Solution, Unit, Values

P = TypeVar("P", bound=Puzzle)

if TYPE_CHECKING:
    from random import Random

    from starcage_solvers.counting.runs import Estimator
    from starcage_solvers.diagnosis.repairing import Change, Edit, RepairOptions, Suspect
    from starcage_solvers.engines.budget import Budget
    from starcage_solvers.engines.native import Search
    from starcage_solvers.engines.settings import Strategy
    from starcage_solvers.generation.generating import Request
    from starcage_solvers.hints.ladder import Ladder as Ladder

    Backtracker: TypeAlias = Callable[[P, Budget, Strategy], Iterator[Values]]
    NativeSearch: TypeAlias = Callable[[P, Budget, Strategy], Search]
    PartialSearch: TypeAlias = Callable[[P, Budget, Strategy, Collection[Unit]], Search]
    Estimation: TypeAlias = Callable[[P, Random, Budget], Estimator]


class Kind(Generic[P]):
    can_list_all = False
    """Whether even the loosest puzzle has few enough solutions to list them."""

    def __init__(self, name: str, example: Callable[[], P]) -> None:
        self.name, self._example = name, example

    @property
    def example(self) -> P:
        """A tiny puzzle, on which a benchmark warms up."""
        return self._example()

    @property
    def backtrack(self) -> Backtracker[P] | None:
        """A search in plain Python, which beats the one that knows only the rules."""
        return None

    @property
    def native(self) -> NativeSearch[P] | None:
        """Starts a search in the kernel, which beats the one that knows only the rules."""
        return None

    @property
    def native_relaxed(self) -> PartialSearch[P] | None:
        """The same, with the rules of only some units."""
        return None

    @property
    def native_estimator(self) -> Estimation[P] | None:
        """Estimates a count in the kernel, or is `Unsupported`. It may leave out added rules."""
        return None

    @property
    def ladder(self) -> type[Ladder[P]] | None:
        """The human rules, for hints, grades and scores."""
        return None

    @property
    def repairs(self) -> Repairs[P] | None:
        return None

    @property
    def generator(self) -> Generator | None:
        return None

    def refuse(self, code: str) -> NoReturn:
        """For a part that is needed: `kind.ladder or kind.refuse("solving.no_ladder")`."""
        raise Unsupported(say(code, kind=self.name))


class Repairs(Protocol[P]):
    def suspects(self, puzzle: P, budget: Budget, /) -> Iterable[Suspect]:
        """For a puzzle with no solution: the clues that may be slips, the likeliest first."""

    def rescues(self, puzzle: P, budget: Budget, /) -> Iterable[P]:
        """Changed puzzles that may have a solution, where this one has none."""

    def edits(
        self, puzzle: P, solutions: Sequence[Solution], options: RepairOptions, budget: Budget, /
    ) -> Sequence[Edit]:
        """Changes that rule out some of these solutions, the best first."""

    def undos(self, puzzle: P, repaired: P, /) -> Iterable[P]:
        """The repaired puzzle with one of its changes taken back."""

    def changes(self, puzzle: P, repaired: P, /) -> Iterable[Change]: ...


class Generator(Protocol):
    OPTIONS: Collection[str]
    """The parts of a request that mean something for this kind."""
    USUAL_SIZE: int | None
    USUAL_LEVEL: str | None

    def validate(self, request: Request, /) -> None:
        """Raises `PuzzleError` for a request that can't be met."""

    def grades(self, request: Request, /) -> Sequence[int | None]:
        """Those that the request leaves open, from the easiest up."""

    def generate(self, request: Request, rng: Random, budget: Budget, /) -> Solution:
        """The only solution of a new puzzle, which is its `.puzzle`."""
