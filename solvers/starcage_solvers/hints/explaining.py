"""Climbing a kind's ladder of rules: to explain a puzzle, to grade it, and to give a hint."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, cell_name
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.hints import supposing
from starcage_solvers.hints.mistakes import Position, PositionChecker
from starcage_solvers.hints.steps import (
    NESTED_CASES,
    SUPPOSITION,
    Deduction,
    Notes,
    Step,
    entries,
    needed,
)
from starcage_solvers.hints.wording import Wording, check_language, sentences
from starcage_solvers.kinds import kind_of


class Outcome(StrEnum):
    SOLVED = "solved"
    AMBIGUOUS = "ambiguous"
    IMPOSSIBLE = "impossible"
    STOPPED = "stopped"


_ENDINGS = {
    Outcome.SOLVED: Wording("Solved. Grade: {grade}.", "Opgelost. Graad: {grade}."),
    Outcome.AMBIGUOUS: Wording(
        "Nothing more is forced: there are several solutions from here.",
        "Verder ligt niets vast: vanaf hier zijn er meerdere oplossingen.",
    ),
    Outcome.IMPOSSIBLE: Wording("The puzzle has no solution.", "De puzzel heeft geen oplossing."),
    Outcome.STOPPED: Wording("The time limit ended the work.", "De tijdslimiet is bereikt."),
}
_FINISHED = Wording("The puzzle is solved.", "De puzzel is opgelost.")
_MISTAKES = Wording(
    "No solution has what you put in {cells}.", "Wat je in {cells} zette, past in geen oplossing."
)
_CLASH = Wording(
    "Your entries in {cells} each fit a solution, but no solution has them all. Take one back.",
    "Wat je in {cells} zette, past elk apart in een oplossing, maar niet samen. Neem er één terug.",
)


@dataclass(frozen=True, slots=True)
class Explanation:
    grade: int | None
    """The highest rung among the steps. None without steps, or after a time limit."""
    steps: tuple[Step, ...]
    outcome: Outcome
    text: str
    """The outcome, in a sentence."""

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        return {"grade": self.grade, "outcome": self.outcome, "text": self.text, "steps": steps}


@dataclass(frozen=True, slots=True)
class Hint:
    mistakes: tuple[Cell, ...]
    """The entries that no solution has."""
    step: Step | None
    text: str
    """What to tell the player: the mistakes, the step, or why there is neither."""
    clash: tuple[Cell, ...] = ()
    """Entries that each fit a solution, but not together."""

    def to_json(self) -> dict[str, Any]:
        return {
            "mistakes": [list(cell) for cell in self.mistakes],
            "clash": [list(cell) for cell in self.clash],
            "step": self.step.to_json() if self.step else None,
            "text": self.text,
        }


def explain(puzzle: Puzzle, budget: Budget, language: str = "en") -> Explanation:
    """Every step to the solution, or as far as logic and the budget go."""
    check_language(language)
    steps = []
    try:
        notes = _start(puzzle, budget)
        outcome = Outcome.AMBIGUOUS
        for deduction in climb(notes, budget):
            steps.append(deduction.step(language))
            if deduction.impossible:
                outcome = Outcome.IMPOSSIBLE
        if notes.solved:
            outcome = Outcome.SOLVED
    except LimitReached:
        outcome = Outcome.STOPPED
    highest = max((step.rung for step in steps), default=None)
    highest = highest or (1 if outcome is Outcome.SOLVED else None)  # All may be given.
    ending = _ENDINGS[outcome](grade=highest).say(language)
    return Explanation(None if outcome is Outcome.STOPPED else highest, (*steps,), outcome, ending)


def grade(puzzle: Puzzle, budget: Budget, highest: int = SUPPOSITION) -> int:
    """The grade that `explain` gives a puzzle with one solution, but without words or rung 6.

    It is `highest + 1` if the rungs up to `highest` don't finish. Raises `LimitReached`.
    """
    if shortcut := kind_of(puzzle).quick_grade:
        return shortcut(puzzle, budget, highest)
    notes = _start(puzzle, budget)
    rung = max((deduction.rung for deduction in climb(notes, budget, highest)), default=1)
    return rung if notes.solved else highest + 1


def hint(puzzle: Puzzle, position: Position, budget: Budget, language: str = "en") -> Hint:
    """The player's mistakes, or else the easiest step that fills a cell. Raises `LimitReached`."""
    check_language(language)
    _check_position(puzzle, position)
    checker = PositionChecker(puzzle, budget)
    if not checker.fits({}):
        return Hint((), None, _ENDINGS[Outcome.IMPOSSIBLE]().say(language))
    if not checker.fits(position):
        if mistakes := checker.mistakes(position):
            return Hint(mistakes, None, _MISTAKES(cells=list(mistakes)).say(language))
        clash = checker.clash(position)
        return Hint((), None, _CLASH(cells=list(clash)).say(language), clash)
    notes = _start(puzzle, budget)
    notes.apply(entries(position))
    if deduction := _next_entry(puzzle, notes, budget):
        step = deduction.step(language)
        return Hint((), step, step.text)
    ending = _FINISHED if notes.solved else _ENDINGS[Outcome.AMBIGUOUS]
    return Hint((), None, ending().say(language))


def climb(notes: Notes, budget: Budget, highest: int = NESTED_CASES) -> Iterator[Deduction]:
    """Apply and yield deductions, each from the lowest rung that has one."""
    while not notes.solved:
        budget.check()
        deduction = notes.deduce(highest)
        if deduction is None and highest >= SUPPOSITION:
            deduction = supposing.supposition(notes, budget)
        if deduction is None and highest >= NESTED_CASES:
            deduction = supposing.nested_cases(notes, budget)
        if deduction is None:
            return
        if deduction.impossible:
            yield deduction
            return
        notes.apply(deduction)
        yield deduction


def _start(puzzle: Puzzle, budget: Budget) -> Notes:
    kind = kind_of(puzzle)
    return (kind.ladder or kind.refuse("be explained or graded"))(puzzle, budget)


def _next_entry(puzzle: Puzzle, notes: Notes, budget: Budget) -> Deduction | None:
    """A position holds no pencil marks, so removals are chained until they fill a cell."""
    removals_fill = puzzle._empty is not None  # With a cross.
    chain = []
    for deduction in climb(notes, budget):
        chain.append(deduction)
        if deduction.place or removals_fill:
            links = chain if any(link.rung == NESTED_CASES for link in chain) else needed(chain)
            return max(reversed(links), key=lambda link: link.rung)._replace(
                reason=sentences(link.reason for link in links),
                place=deduction.place,
                remove=[mark for link in links for mark in link.remove],
                cells=sorted({cell for link in links for cell in link.cells}),
            )
    return None


def _check_position(puzzle: Puzzle, position: Position) -> None:
    for cell, value in position.items():
        if cell not in puzzle._index:
            raise PuzzleError(f"the position fills {cell!r}, which is not a cell of the puzzle.")
        if value not in puzzle.domain:
            first, last = puzzle.domain[0], puzzle.domain[-1]
            raise PuzzleError(f"{cell_name(cell)} holds {value!r}: use {first} to {last}.")
