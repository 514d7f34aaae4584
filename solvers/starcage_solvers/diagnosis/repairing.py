"""A beam search for a small change that leaves a puzzle with one solution."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution, Unit
from starcage_solvers.contract import Repairs
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.listing import some_solutions
from starcage_solvers.kinds import kind_of

SAMPLE = 40
"""Solutions listed for each candidate, to rank it and to choose its edits."""
TRIALS = 2000
"""Candidates solved in all."""
SECONDS = 60.0
"""For the whole search: on some boards a single solve has no end in sight."""


class Round(NamedTuple):
    """One more change to the best candidates so far."""

    parents: int
    edits: int
    """Tried for each parent."""
    final_edits: int = 0
    """Tried for each parent among those edits that keep at most one known solution."""


# Look hard for a repair by three changes or fewer, and then settle for any.
ROUNDS = (Round(8, 8, 600), Round(8, 6, 25), Round(8, 4, 15), *[Round(2, 2)] * 300)


@dataclass(frozen=True)
class Change:
    cells: tuple[Cell, ...]
    """In the repaired puzzle."""
    message: str


@dataclass(frozen=True)
class Suspect:
    """A clue that may be a slip: changing it alone gives a solution."""

    cells: tuple[Cell, ...]
    clues: tuple[str, ...]
    """What it may have been, the likeliest first."""


class Edit(NamedTuple):
    kept: int
    """How many of the known solutions it keeps. It may also let in new ones."""
    apply: Callable[[], Puzzle]


class RepairOptions(NamedTuple):
    """What the setter asks of a repair."""

    keep: Collection[str] = ()
    """The labels of the regions, cages or words to leave alone."""
    words: Sequence[str] | None = None
    """To add to a sentence. By default, the common ones of the language."""
    language: str = "en"

    def kept_units(self, puzzle: Puzzle) -> list[Unit]:
        groups = [unit for unit in puzzle.units if unit.rule not in ("row", "column")]
        labels = {unit.label for unit in groups}
        wanted = {label if label in labels else label.upper() for label in self.keep}
        if unknown := sorted(wanted - labels):
            missing = Unit(groups[0].rule, repr(unknown[0]), ())
            raise PuzzleError(say("repair.not_there_to_keep", unit=missing))
        return [unit for unit in groups if unit.label in wanted]


DEFAULT_OPTIONS = RepairOptions()


def repair(puzzle: Puzzle, options: RepairOptions, budget: Budget) -> Puzzle | None:
    """None if the search runs out of candidates or of work. Raises `LimitReached`."""
    trials: Iterator[list[Solution]]
    best, allowed = None, budget.within(SECONDS)
    try:
        trials = islice(_trials(puzzle, options, allowed), TRIALS)
        while unique := next((sample for sample in trials if len(sample) == 1), None):
            best = unique[0].puzzle
            # Later changes may have made an earlier one needless.
            undos = _repairs(puzzle).undos(puzzle, best)
            trials = (some_solutions(undone, allowed, 2) for undone in undos if undone != puzzle)
    except LimitReached:
        if best is None:
            budget.check()
    return best


def changes(puzzle: Puzzle, repaired: Puzzle) -> tuple[Change, ...]:
    taken = sorted(puzzle.givens.keys() - repaired.givens.keys())
    givens = (Change((cell,), say("repair.take_given", cell=cell)) for cell in taken)
    return *givens, *_repairs(puzzle).changes(puzzle, repaired)


def _repairs(puzzle: Puzzle) -> Repairs[Puzzle]:
    kind = kind_of(puzzle)
    return kind.repairs or kind.refuse("solving.no_repairs")


def _trials(puzzle: Puzzle, options: RepairOptions, budget: Budget) -> Iterator[list[Solution]]:
    """The sample of each candidate, those with fewer changes first."""
    repairs = _repairs(puzzle)
    seen, kept = {puzzle}, options.kept_units(puzzle)

    def is_fresh(candidate: Puzzle) -> bool:
        return candidate not in seen and all(candidate._has_same(puzzle, unit) for unit in kept)

    def solve(candidates: Iterable[Puzzle]) -> Iterator[list[Solution]]:
        for candidate in candidates:
            if is_fresh(candidate):
                seen.add(candidate)
                if sample := some_solutions(candidate, budget, SAMPLE):
                    solvable.append(sample)
                yield sample

    solvable = [sample] if (sample := some_solutions(puzzle, budget, SAMPLE)) else []
    if not solvable:
        yield from solve(repairs.rescues(puzzle, budget))
    parents: list[list[Solution]] = []
    for effort in ROUNDS:
        # Earlier parents step in at a dead end, with the edits that they have not tried.
        parents = [*sorted(solvable, key=len), *parents][: effort.parents]
        solvable = []
        offers = (repairs.edits(sample[0].puzzle, sample, options, budget) for sample in parents)
        tried = len(seen)
        yield from solve(chain.from_iterable(_chosen(edits, effort, is_fresh) for edits in offers))
        if len(seen) == tried:
            return


def _chosen(
    edits: Sequence[Edit], effort: Round, is_fresh: Callable[[Puzzle], bool]
) -> Iterator[Puzzle]:
    """The edits that could be the last, and then those that keep few solutions, but not none."""
    final = [edit for edit in edits if edit.kept <= 1]
    yield from (edit.apply() for edit in final[: effort.final_edits])
    safe = sorted(edits, key=lambda edit: edit.kept or SAMPLE)
    fresh = (candidate for edit in safe if is_fresh(candidate := edit.apply()))
    yield from islice(fresh, effort.edits)
