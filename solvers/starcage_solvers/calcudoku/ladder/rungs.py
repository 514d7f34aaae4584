"""The rules of rungs 1 to 4 in the order in which they are tried, and the grade that they give."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_solvers.calcudoku.ladder import patterns, totals
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.calcudoku.ladder.simple import (
    added_rules,
    cage_combinations,
    singles,
)
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.hints.steps import SUPPOSITION, Deduction, Mark, entries, needed, struck_out

FOLLOWED_RUNG = 2
"""Under a supposition, only the rules up to this rung are used."""
BRIEF = 10
"""For a grade of 5: the most deductions between a supposition and its contradiction."""
COMPARED = 4

_RUNGS = (
    (singles, cage_combinations, added_rules),
    (patterns.cage_claims, patterns.locked_candidates, patterns.subsets),
    (totals.band_totals,),
    (patterns.x_wings,),
)


def at_hand(marks: PencilMarks, highest: int) -> Iterator[Deduction]:
    return (found for rung in _RUNGS[:highest] for rule in rung for found in rule(marks))


def following(marks: PencilMarks, highest: int = FOLLOWED_RUNG) -> Iterator[Deduction]:
    """Apply and yield one deduction after another, up to a contradiction if there is one."""
    while not marks.solved and (found := next(at_hand(marks, highest), None)):
        marks.budget.check()
        if found.place:
            found = marks.with_rivals(found)
        marks.apply(found)
        yield found
        if found.impossible:
            return


def suspects(marks: PencilMarks) -> list[Mark]:
    """Cells with few digits first: there a removal soon places one."""
    cells = sorted(marks.candidates.items(), key=lambda item: item[1].bit_count())
    return [(*cell, d) for cell, mask in cells if mask.bit_count() > 1 for d in marks.digits(mask)]


def supposing(marks: PencilMarks, mark: Mark) -> PencilMarks:
    marks = marks.copy()
    marks.apply(entries({mark[:2]: mark[2]}))
    return marks


def grade(puzzle: Calcudoku, budget: Budget, highest: int) -> int:
    """Quicker than climbing, as it neither trims nor words its deductions."""
    marks, rung = PencilMarks(puzzle, budget), 1
    while True:
        for found in following(marks, min(highest, len(_RUNGS))):
            if found.impossible:
                return highest + 1
            rung = max(rung, found.rung)
        if marks.solved:
            return rung
        failures = list(islice(_brief_failures(marks), COMPARED if highest >= SUPPOSITION else 0))
        if not failures:
            return highest + 1
        mark, _ = min(failures, key=lambda failure: failure[1])
        marks.apply(struck_out([mark]))
        rung = SUPPOSITION


def _brief_failures(marks: PencilMarks) -> Iterator[tuple[Mark, int]]:
    for mark in suspects(marks):
        chain = list(following(supposing(marks, mark)))
        if chain and chain[-1].impossible and (links := len(needed(chain))) <= BRIEF:
            yield mark, links


def statistics(puzzle: Calcudoku, budget: Budget) -> dict[str, int | None]:
    figures: dict[str, int | None] = {}
    figures["one_cell_cages"] = sum(len(cage.cells) == 1 for cage in puzzle.cages)
    with suppress(LimitReached):
        figures["rounds"] = rounds(puzzle, budget)
    return figures


def rounds(puzzle: Calcudoku, budget: Budget) -> int | None:
    """How many rounds of the two steps fill the board, or None if they don't.

    A round reads every cage and added rule, and then places all the singles that there are.
    """
    notes = PencilMarks(puzzle, budget)
    count = 0
    while (notes.unread or notes.unchecked) and not notes.solved and all(notes.candidates.values()):
        count += 1
        for number in sorted(notes.unread):
            kept = notes.reading(number).kept
            notes.unread.remove(number)
            for cell, digits in zip(puzzle.cages[number].cells, kept, strict=True):
                notes.keep(cell, digits)
        for number in sorted(notes.unchecked):
            budget.check()
            notes.unchecked.remove(number)
            for found in notes.shown_by(number):
                notes.apply(struck_out(found.remove))
        for single in list(singles(notes)):
            notes.apply(single)
    return count if notes.solved else None
