"""A beam search for a small change that leaves a puzzle with one solution."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice
from typing import NamedTuple

from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution, Unit
from starcage_models.core.rules import Rule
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
    """The labels of the regions, cages, words or added rules to leave alone."""
    words: Sequence[str] | None = None
    """To add to a sentence. By default, the common ones of the language."""
    language: str = "en"

    def kept_units(self, puzzle: Puzzle) -> list[Unit]:
        groups = [unit for unit in puzzle.units if unit.rule not in ("row", "column", "box")]
        usual = groups[0].rule if groups else "region"
        groups += puzzle._added_units
        labels = {unit.label for unit in groups}
        wanted = {label for text in self.keep for label in _labels_in(text, labels)}
        if unknown := sorted(wanted - labels):
            missing: object = Unit(usual, repr(unknown[0]), ())
            if puzzle._added:
                missing = either([missing, say("repair.such_a_rule")])
            raise PuzzleError(say("repair.not_there_to_keep", unit=missing))
        return [unit for unit in groups if unit.label in wanted]


DEFAULT_OPTIONS = RepairOptions()


def _labels_in(text: str, known: Collection[str]) -> list[str]:
    """Commas or spaces part them, but a rule's name may have those too."""
    if text in known:
        return [text]
    parts = [part.strip() for part in text.split(",")] if "," in text else text.split()
    if parts == [text]:
        return [text.upper()]
    return [label for part in parts for label in _labels_in(part, known)]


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
    rules = _rule_changes(puzzle, repaired)
    return *rules, *givens, *_repairs(puzzle).changes(puzzle, repaired)


def _rule_changes(puzzle: Puzzle, repaired: Puzzle) -> Iterator[Change]:
    """One for all the rules of a name."""
    by_label: dict[str, list[Unit]] = {}
    for unit in _taken_rules(puzzle, repaired):
        by_label.setdefault(unit.label, []).append(unit)
    named = Counter(unit.label for unit in puzzle._added_units)
    for label, units in by_label.items():
        cells = tuple(sorted({cell for unit in units for cell in unit.cells}))
        letters = list(puzzle._letters_in(cells))
        code = "repair.take_rule" if len(units) == named[label] else "repair.take_rule_on"
        yield Change(() if letters else cells, say(code, unit=units[0], letters=letters))


def _taken_rules(puzzle: Puzzle, changed: Puzzle) -> list[Unit]:
    def as_said(one: Puzzle) -> Iterator[Rule]:
        """A letter moves to another cell when a word before it is dropped."""
        return (x._changed(cells=(*map(one._cell_said, x.cells),)) for x in one._added_rules())

    left = set(as_said(changed))
    return [rule._units[0] for rule in as_said(puzzle) if rule not in left]


def _without_each_rule(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Rules of one name go together: half a knight's move is no rule that a setter would print."""
    labels = [unit.label for unit in puzzle._added_units]
    for label in dict.fromkeys(labels):
        yield puzzle._with_added([*compress(puzzle._added, map(label.__ne__, labels))])


def _repairs(puzzle: Puzzle) -> Repairs[Puzzle]:
    kind = kind_of(puzzle)
    return kind.repairs or kind.refuse("solving.no_repairs")


def _trials(puzzle: Puzzle, options: RepairOptions, budget: Budget) -> Iterator[list[Solution]]:
    """The sample of each candidate, those with fewer changes first."""
    repairs = _repairs(puzzle)
    seen, kept = {puzzle}, options.kept_units(puzzle)
    kept_rules = {unit for unit in kept if unit.rule == "rule"}
    kept = [unit for unit in kept if unit not in kept_rules]

    def is_fresh(candidate: Puzzle) -> bool:
        if candidate in seen or not all(candidate._has_same(puzzle, unit) for unit in kept):
            return False
        return not kept_rules or kept_rules.isdisjoint(_taken_rules(puzzle, candidate))

    def solve(candidates: Iterable[Puzzle]) -> Iterator[list[Solution]]:
        for candidate in candidates:
            if is_fresh(candidate):
                seen.add(candidate)
                if sample := some_solutions(candidate, budget, SAMPLE):
                    solvable.append(sample)
                yield sample

    solvable = [sample] if (sample := some_solutions(puzzle, budget, SAMPLE)) else []
    with_fewer_rules = []
    for rescue in () if solvable else repairs.rescues(puzzle, budget):
        if len(rescue._added) < len(puzzle._added):
            with_fewer_rules.append(rescue)
        else:
            yield from solve([rescue])
    if not solvable:  # An added rule goes only if nothing else helps.
        yield from solve(chain(_without_each_rule(puzzle), with_fewer_rules))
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
