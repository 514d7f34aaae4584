"""The last resort: a move that the solver finds, where no reason of human size does."""

from collections.abc import Collection

from starcage_common.messages import Message
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Solution
from starcage_solvers.hints.mistakes import Entries, PositionChecker
from starcage_solvers.hints.notes import Notes
from starcage_solvers.hints.steps import NESTED_CASES, Deduction, Mark

_NUDGE = Message("hints.needs_search")


def searched(
    notes: Notes, checker: PositionChecker, entries: Entries, noted: Collection[Cell]
) -> Deduction | None:
    """Fills a cell, or else rules out a mark in a noted one. None if neither is forced."""
    marks = list(notes.choices())
    if not marks:
        return None
    if not (first := checker.solution_with(entries)):
        reason = Message("hints.search_finds_nothing")
        return Deduction("contradiction", NESTED_CASES, reason, impossible=True, nudge=_NUDGE)
    possible = set(_marks(first))

    def is_possible(cell: Cell, value: int) -> bool:
        if (*cell, value) not in possible:
            other = checker.solution_with({**entries, cell: value})
            possible.update(_marks(other) if other else ())
        return (*cell, value) in possible

    for mark in marks:
        cell, others = mark[:2], set(checker.puzzle.domain) - {mark[2]}
        if first[cell] == mark[2] and not any(is_possible(cell, value) for value in others):
            return _move(notes, mark, True)
    gone = (mark for mark in marks if mark[:2] in noted and not is_possible(mark[:2], mark[2]))
    return next((_move(notes, mark, False) for mark in gone), None)


def _marks(solution: Solution) -> list[Mark]:
    return [(*x, value) for x, value in zip(solution.puzzle.cells, solution.values, strict=True)]


def _move(notes: Notes, mark: Mark, holds: bool) -> Deduction:
    return Deduction(
        "search",
        NESTED_CASES,
        Message("hints.found_by_search"),
        [mark] * holds,
        [mark] * (not holds),
        [mark[:2]],
        nudge=_NUDGE,
        conclusion=notes.claim(mark, holds),
    )
