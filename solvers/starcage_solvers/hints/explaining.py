"""Climbing a kind's ladder of rules: to explain a puzzle, to grade it, and to give a hint."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from starcage_common.messages import say, speaking
from starcage_common.pickling import PickledInOrder
from starcage_models.core.errors import PuzzleError, check_language
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.hints.climbing import LONGEST, climb
from starcage_solvers.hints.mistakes import Entries, Position, PositionChecker
from starcage_solvers.hints.notes import Notes
from starcage_solvers.hints.scoring import ladder_of
from starcage_solvers.hints.searching import searched
from starcage_solvers.hints.steps import (
    SUPPOSITION,
    Deduction,
    Mark,
    Part,
    Step,
    entries,
    from_mistake,
    struck_out,
)

LONGEST_WITH_NOTES = 60
LONGEST_FOR_A_MISTAKE = 70

Noted = dict[Cell, set[int]]


class Outcome(StrEnum):
    SOLVED = "solved"
    AMBIGUOUS = "ambiguous"
    IMPOSSIBLE = "impossible"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Explanation(PickledInOrder):
    grade: int | None
    """The highest rung among the steps. None without steps, or after a time limit."""
    steps: tuple[Step, ...]
    outcome: Outcome
    text: str
    """The outcome, in a sentence."""
    score: int | None = None
    """Of a puzzle that is solved: it rises with the effort of all the steps."""

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        rating = {"grade": self.grade, "score": self.score}
        return rating | {"outcome": self.outcome, "text": self.text, "steps": steps}


@dataclass(frozen=True)
class Hint(PickledInOrder):
    mistakes: tuple[Cell, ...]
    """The entries that no solution has."""
    step: Step | None
    text: str
    """What to tell the player: the mistakes, the step, or why there is neither."""
    clash: tuple[Cell, ...] = ()
    """Entries that each fit a solution, but not together."""
    parts: tuple[Part, ...] = ()
    """For mistakes or a clash: the text a part at a time. First what is wrong, and then why."""
    assumed: tuple[Mark, ...] = ()
    """Stars that the reasoning takes as ruled out, though the player has no cross there."""

    def to_json(self) -> dict[str, Any]:
        return {
            "mistakes": [list(cell) for cell in self.mistakes],
            "clash": [list(cell) for cell in self.clash],
            "step": self.step.to_json() if self.step else None,
            "text": self.text,
            "parts": [part.to_json() for part in self.parts],
            "assumed": [list(mark) for mark in self.assumed],
        }


def explain(puzzle: Puzzle, budget: Budget, language: str = "en") -> Explanation:
    """Every step to the solution, or as far as logic and the budget go."""
    check_language(language)
    steps, climbed, score = [], [], None
    try:
        ladder = ladder_of(puzzle, budget)
        notes = ladder.notes()
        outcome = Outcome.AMBIGUOUS
        for deduction in climb(puzzle, notes, budget):
            climbed.append(deduction)
            steps.append(deduction.step(language))
            if deduction.impossible:
                outcome = Outcome.IMPOSSIBLE
        if notes.solved:
            outcome, score = Outcome.SOLVED, ladder.score(climbed)
    except LimitReached:
        outcome = Outcome.STOPPED
    highest = max((step.rung for step in steps), default=None)
    highest = highest or (1 if outcome is Outcome.SOLVED else None)  # All may be given.
    with speaking(language):
        ending = say(f"hints.outcome_{outcome}", grade=highest, score=score)
    grade = None if outcome is Outcome.STOPPED else highest
    return Explanation(grade, (*steps,), outcome, ending, score)


def grade(puzzle: Puzzle, budget: Budget, highest: int = SUPPOSITION) -> int:
    return ladder_of(puzzle, budget).grade(highest)


def hint(puzzle: Puzzle, position: Position, budget: Budget, language: str = "en") -> Hint:
    """The player's mistakes, or else the easiest step that shows. Raises `LimitReached`."""
    check_language(language)
    filled, noted = _split(puzzle, position)
    with speaking(language):
        return _hint(PositionChecker(puzzle, budget), filled, noted, language)


def _hint(checker: PositionChecker, filled: dict[Cell, int], noted: Noted, language: str) -> Hint:
    if not checker.fits({}):
        return Hint((), None, say("hints.outcome_impossible"))
    notes = _notes_with(filled, checker)
    if not checker.fits(filled):
        return _mistakes(notes, checker, filled)
    if lacking := [x for x in noted if not any(checker.fits(filled | {x: d}) for d in noted[x])]:
        verdict = Part(say("hints.wrong_notes", cells=lacking), (*lacking,), (), (), False)
        return Hint(verdict.cells, None, verdict.text, parts=(verdict,))
    gone = [(*cell, d) for cell in noted for d in checker.puzzle.domain if d not in noted[cell]]
    # Among several solutions, notes may have dropped some. What follows from those is no proof.
    if all(not checker.fits(filled | {mark[:2]: mark[2]}) for mark in gone):
        notes.apply(struck_out(gone))
    else:
        noted = {}
    if found := _easiest(notes, checker, filled, noted):
        return Hint((), step := found.step(language), step.text, assumed=(*found.assumed,))
    return Hint((), None, say("hints.finished" if notes.solved else "hints.outcome_ambiguous"))


def hints_in_turn(checker: PositionChecker) -> Iterator[Deduction]:
    """What a player without notes is told, who follows each hint. Raises `LimitReached`."""
    puzzle = checker.puzzle
    filled: dict[Cell, int] = {}
    while True:
        checker.budget.check()
        if not (found := _easiest(_notes_with(filled, checker), checker, filled, ())):
            return
        yield found
        if puzzle._empty is not None:
            filled |= {(row, column): puzzle._empty for row, column, _ in found.remove}
        filled |= {(row, column): value for row, column, value in found.place}


def _easiest(
    notes: Notes, checker: PositionChecker, filled: Entries, noted: Collection[Cell]
) -> Deduction | None:
    puzzle = checker.puzzle
    assumed = [] if puzzle._empty in filled.values() else notes.take_for_granted()
    if notes.solved:
        return None
    is_noted = noted and len({*noted, *filled, *puzzle.givens}) == len(puzzle.cells)
    found = notes.easiest_entry(noted, LONGEST_WITH_NOTES if is_noted else LONGEST)
    shown = puzzle.cells if puzzle._empty is not None else noted
    found = found or searched(notes, checker, filled, shown)
    return found and found._replace(assumed=assumed)


def _mistakes(notes: Notes, checker: PositionChecker, filled: Entries) -> Hint:
    mistakes = checker.mistakes(filled)
    clash = () if mistakes else checker.clash(filled)
    why = notes.contradiction(LONGEST_FOR_A_MISTAKE)
    reasons = [*from_mistake(why).parts()] if why else []
    told = [say("hints.clash" if clash else "hints.mistakes", cells=list(mistakes or clash))]
    told += [say("hints.mistake_reason")] * bool(reasons)
    parts = Part(" ".join(told), mistakes or clash, (), (), False), *reasons
    text = " ".join(part.text for part in parts)
    return Hint(mistakes, None, text, clash, parts, (*why.assumed,) if why else ())


def _notes_with(filled: Entries, checker: PositionChecker) -> Notes:
    notes = ladder_of(checker.puzzle, checker.budget).notes()
    notes.apply(entries(filled))
    return notes


def _split(puzzle: Puzzle, position: Position) -> tuple[dict[Cell, int], Noted]:
    """Into entries and pencil marks."""
    filled, noted = {}, {}
    for cell, held in position.items():
        if cell not in puzzle._index:
            raise PuzzleError(say("hints.not_a_cell", cell=cell))
        digits = [*held] if isinstance(held, Collection) and not isinstance(held, str) else [held]
        for value in (value for value in digits if value not in puzzle.domain):
            known = puzzle._value_list
            raise PuzzleError(say("hints.wrong_value", cell=cell, value=value, known=known))
        if not isinstance(held, Collection):
            filled[cell] = held
        elif not puzzle._has_pencil_marks:
            raise PuzzleError(say("hints.no_pencil_marks", cell=cell))
        elif held and cell not in puzzle.givens:
            noted[cell] = set(held)
    return filled, dict(sorted(noted.items()))
