"""What a kind of puzzle provides to the solvers. What the puzzle *is* stands in its `Puzzle` type.

Each part is a module or a function that is imported on first use, and that mypy holds to one of the
types below. Shared code asks the kind, and never guesses from the puzzle.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, NoReturn, Protocol, TypeAlias, TypeVar

from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle, Solution, Unit, Values

P = TypeVar("P", bound=Puzzle)
P_contra = TypeVar("P_contra", bound=Puzzle, contravariant=True)

if TYPE_CHECKING:
    from random import Random

    from starcage_models.core.cnf import Formula, Variables
    from starcage_models.core.grid import Cell
    from starcage_models.core.model import Model
    from starcage_models.core.relaxed import Relaxed
    from starcage_solvers.counting.automata import Constraint
    from starcage_solvers.counting.runs import Estimator
    from starcage_solvers.diagnosis.repairing import Change, Edit, Suspect, Wishes
    from starcage_solvers.engines.backtrack import Strategy
    from starcage_solvers.engines.budget import Budget
    from starcage_solvers.engines.native import Search
    from starcage_solvers.generation.generating import Request
    from starcage_solvers.hints.ladder import Ladder as Ladder

    Backtracker: TypeAlias = Callable[[P, Budget, Strategy], Iterator[Values]]
    NativeSearch: TypeAlias = Callable[[P, Budget], Search]
    PartialSearch: TypeAlias = Callable[[P, Budget, Collection[Unit]], Search]
    Suspicion: TypeAlias = Callable[[P, Budget], Iterable[Suspect]]
    Encoder: TypeAlias = Callable[[P, Formula], Variables]
    Constraints: TypeAlias = Callable[[P], Iterable[Constraint]]
    Estimation: TypeAlias = Callable[[P, Random, Budget], Estimator]
    Relaxation: TypeAlias = Callable[[P, Sequence[Unit]], Relaxed | P]
    Perturbation: TypeAlias = Callable[[P, Solution, Cell], Iterable[P]]
    Weakening: TypeAlias = Callable[[P], Iterable[tuple[Unit, P]]]


class Kind(ABC, Generic[P]):
    """The abstract parts are required. An optional one is None where a kind lacks it."""

    puzzle_type: type[P]
    can_list_all = False
    """Whether even the loosest puzzle has few enough solutions to list them."""

    @property
    @abstractmethod
    def example(self) -> P:
        """A tiny puzzle, on which a benchmark warms up."""

    @property
    @abstractmethod
    def models(self) -> Models[P]: ...

    @property
    @abstractmethod
    def backtrack(self) -> Backtracker[P]:
        """An engine in plain Python."""

    @property
    def native(self) -> NativeSearch[P] | None:
        """Starts a search in the kernel."""
        return None

    @property
    def cnf(self) -> Encoder[P] | None:
        """States the plain rules to a formula, for other solvers."""
        return None

    @property
    def tuned_cnf(self) -> Encoder[P] | None:
        """The same, with constraints that they imply."""
        return self.cnf

    @property
    def constraints(self) -> Constraints[P] | None:
        """The rules as automata, to count without listing."""
        return None

    @property
    def can_merge(self) -> bool:
        return self.constraints is not None

    @property
    def native_estimator(self) -> Estimation[P] | None:
        """Estimates a count in the kernel, better than can be done with the constraints."""
        return None

    @property
    def relax(self) -> Relaxation[P] | None:
        """Keeps only the rules of some units, to find a conflict."""
        return None

    @property
    def native_relaxed(self) -> PartialSearch[P] | None:
        """Starts a search in the kernel in which only some units' rules apply."""
        return None

    @property
    def suspects(self) -> Suspicion[P] | None:
        """For a puzzle with no solution: the clues that may be slips, the likeliest first."""
        return None

    @property
    def perturb(self) -> Perturbation[P] | None:
        """Puzzles whose solutions solve this one too, but differ from a known one in the cell."""
        return None

    @property
    def repairs(self) -> Repairs[P] | None:
        return None

    @property
    def without_each_clue(self) -> Weakening[P] | None:
        """Each clue, and the puzzle without it. Givens are the same for all kinds, and no clues."""
        return None

    @property
    def ladder(self) -> type[Ladder[P]] | None:
        """The human rules, for hints, grades and scores."""
        return None

    @property
    def generator(self) -> Generator | None:
        return None

    def refuse(self, what: str) -> NoReturn:
        """For an optional part that is needed: `kind.ladder or kind.refuse("be explained")`."""
        raise Unsupported(f"a puzzle of the kind {self.puzzle_type.kind} can't {what}.")


class Models(Protocol[P_contra]):
    def textbook_model(self, puzzle: P_contra, /) -> Model:
        """The CP-SAT model that reads like the rules."""

    def tuned_model(self, puzzle: P_contra, /) -> Model: ...


class Repairs(Protocol[P]):
    def rescues(self, puzzle: P, budget: Budget, /) -> Iterable[P]:
        """Changed puzzles that may have a solution, where this one has none."""

    def edits(
        self, puzzle: P, solutions: Sequence[Solution], wishes: Wishes, budget: Budget, /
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
