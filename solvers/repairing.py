"""A beam search for a small change that leaves a puzzle with one solution.

Each kind's `repair.py` has `rescues`, which offers ways to make a puzzle solvable, `edits`, which
offers changes to a solvable one (the best first), and `changes`, which says in words what was done.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from starcage.models.grid import Cell
from starcage.models.kinds import part
from starcage.models.puzzle import Puzzle, Solution, Unit
from starcage.solvers import answers
from starcage.solvers.budget import Budget, LimitReached

SAMPLE = 40
"""Solutions listed for each candidate, to rank it and to choose its edits."""
TRIALS = 2000
"""Candidates solved in all."""
PATIENCE = 60.0
"""Seconds for the whole search: on some boards a single solve has no end in sight."""


class Round(NamedTuple):
    """One more change to the best candidates so far."""

    parents: int
    edits: int
    """Tried for each parent."""
    hopeful_edits: int = 0
    """Tried for each parent among those edits that keep at most one known solution."""


# Look hard for a repair by three changes or fewer, and then settle for any.
ROUNDS = (Round(8, 8, 600), Round(8, 6, 25), Round(8, 4, 15), *[Round(2, 2)] * 300)


@dataclass(frozen=True)
class Change:
    cells: tuple[Cell, ...]
    """In the repaired puzzle."""
    message: str


class Edit(NamedTuple):
    survivors: int
    """How many of the known solutions it keeps. It may also let in new ones."""
    apply: Callable[[], Puzzle]


def repair(puzzle: Puzzle, conflict: Sequence[Unit], budget: Budget) -> Puzzle | None:
    """None if the search runs out of candidates or of work. Raises `LimitReached`."""
    try:
        trials = _trials(puzzle, conflict or puzzle.units, budget.within(PATIENCE))
        for solutions in islice(trials, TRIALS):
            if len(solutions) == 1:
                return solutions[0].puzzle
    except LimitReached:
        budget.check()
    return None


def changes(puzzle: Puzzle, repaired: Puzzle) -> tuple[Change, ...]:
    return tuple(part("solvers", puzzle.kind, "repair").changes(puzzle, repaired))


def _trials(puzzle: Puzzle, suspects: Sequence[Unit], budget: Budget) -> Iterator[list[Solution]]:
    """The sample of each candidate, those with fewer changes first."""
    kind = part("solvers", puzzle.kind, "repair")
    seen = {puzzle}

    def solve(candidates: Iterable[Puzzle]) -> Iterator[list[Solution]]:
        for candidate in candidates:
            if candidate not in seen:
                seen.add(candidate)
                if sample := _sample(candidate, budget):
                    solvable.append(sample)
                yield sample

    solvable = [sample] if (sample := _sample(puzzle, budget)) else []
    if not solvable:
        yield from solve(kind.rescues(puzzle, suspects, budget))
    for effort in ROUNDS:
        parents, solvable = sorted(solvable, key=len)[: effort.parents], []
        offers = (kind.edits(sample[0].puzzle, sample, budget) for sample in parents)
        yield from solve(chain.from_iterable(_chosen(edits, effort, seen) for edits in offers))


def _chosen(edits: Sequence[Edit], effort: Round, seen: set[Puzzle]) -> Iterator[Puzzle]:
    """The edits that could be the last, and then the boldest that are sure to keep a solution."""
    hopeful = [edit for edit in edits if edit.survivors <= 1]
    yield from (edit.apply() for edit in hopeful[: effort.hopeful_edits])
    safe = sorted((edit for edit in edits if edit.survivors), key=lambda edit: edit.survivors)
    fresh = (candidate for edit in safe if (candidate := edit.apply()) not in seen)
    yield from islice(fresh, effort.edits)


def _sample(puzzle: Puzzle, budget: Budget) -> list[Solution]:
    sample: list[Solution] = []
    if answers.solve(puzzle, budget.within(), wanted=SAMPLE, each=sample.append).stopped:
        raise LimitReached
    return sample
