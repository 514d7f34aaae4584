"""The last resort: a move that the solver finds, where no reason of human size does."""

from collections.abc import Collection

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Solution
from starcage_solvers.hints.mistakes import Entries, PositionChecker
from starcage_solvers.hints.steps import NESTED_CASES, Deduction, Mark, Notes
from starcage_solvers.hints.wording import Wording

_SEARCHED = Wording(
    "No short reason turned up here; this move was found by search.",
    "Hier is geen korte reden gevonden; deze zet is door zoeken bepaald.",
)
_NOTHING = Wording(
    "No short reason turned up here, but a search of all cases finds no solution.",
    "Hier is geen korte reden gevonden, maar doorzoeken van alle gevallen levert niets op.",
)
_STUCK = Wording(
    "This is a hard spot: the next move takes a search.",
    "Dit is een lastig punt: de volgende zet vraagt om zoeken.",
)


def searched(
    notes: Notes, checker: PositionChecker, entries: Entries, noted: Collection[Cell]
) -> Deduction | None:
    """Fills a cell, or else rules out a mark in a noted one. None if neither is forced."""
    marks = list(notes.choices())
    if not marks:
        return None
    if not (first := checker.solution_with(entries)):
        return Deduction("contradiction", NESTED_CASES, _NOTHING(), impossible=True, nudge=_STUCK())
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
        _SEARCHED(),
        [mark] * holds,
        [mark] * (not holds),
        [mark[:2]],
        nudge=_STUCK(),
        conclusion=notes.claim(mark, holds),
    )
