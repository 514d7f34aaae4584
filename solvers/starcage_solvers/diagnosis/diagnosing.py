"""The setter's report: what is wrong with a puzzle, where, and what to change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution, Unit
from starcage_solvers.diagnosis import repairing
from starcage_solvers.diagnosis.ambiguity import open_cells
from starcage_solvers.diagnosis.conflicts import shrinking_conflicts
from starcage_solvers.diagnosis.heat import Heat, heat_map
from starcage_solvers.diagnosis.repairing import DEFAULT_OPTIONS, Change, RepairOptions, Suspect
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.listing import only_solution
from starcage_solvers.engines.result import Verdict
from starcage_solvers.hints import explaining, scoring
from starcage_solvers.kinds import kind_of


@dataclass(frozen=True)
class Diagnosis:
    puzzle: Puzzle
    verdict: Verdict
    solutions: tuple[Solution, ...] = ()
    """Up to two."""
    open_cells: tuple[Cell, ...] = ()
    """The cells on which solutions differ."""
    conflict: tuple[Unit, ...] = ()
    """Units whose rules can't all hold."""
    repair: Puzzle | None = None
    """A puzzle much like this one, proved to have one solution."""
    changes: tuple[Change, ...] = ()
    """How the repair differs from the puzzle."""
    grade: int | None = None
    unsettled: tuple[str, ...] = ()
    """The parts that a limit cut short: `verdict`, `open_cells`, `conflict`, `repair`, `grade`,
    `score`, `droppable`, `suspects`."""
    droppable: tuple[Unit, ...] = ()
    """The cages whose clue, and the givens, that could each be dropped while it stays unique."""
    suspects: tuple[Suspect, ...] = ()
    """The clues that may be slips, the likeliest first."""
    score: int | None = None
    """It rises with the effort of the whole explanation."""
    heat: Heat | None = None
    """For a board with several solutions, if there was time for it."""

    @property
    def stopped(self) -> bool:
        return bool(self.unsettled)

    @property
    def minimal(self) -> bool:
        """Whether the conflict is proved to need each of its units."""
        return bool(self.conflict) and "conflict" not in self.unsettled

    @property
    def open_letters(self) -> tuple[str, ...]:
        """In a sentence, the letters whose digit is not fixed."""
        return self.puzzle._letters_in(self.open_cells)

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"kind": self.puzzle.kind, "verdict": self.verdict.value}
        record["solutions"] = [solution.to_json() for solution in self.solutions]
        if self.verdict is Verdict.MULTIPLE:
            record["open_cells"] = _listed(self.open_cells)
            if self.open_letters:
                record["open_letters"] = list(self.open_letters)
            if self.heat and isinstance(self.puzzle, Board):
                shares = (round(share, 4) for share in self.heat.shares)
                record["heat"] = [list(islice(shares, len(row))) for row in self.puzzle.rows]
                record["heat_solutions"] = self.heat.solutions
                record["heat_complete"] = self.heat.complete
        elif self.verdict is Verdict.NONE:
            record["conflict"] = _units(self.conflict)
            record["minimal"] = self.minimal
            record["suspects"] = [
                {"cells": _listed(one.cells), "clues": list(one.clues)} for one in self.suspects
            ]
        elif self.verdict is Verdict.UNIQUE:
            record["grade"] = self.grade
            record["score"] = self.score
            record["droppable"] = _units(self.droppable)
        return record | {
            "repair": str(self.repair) if self.repair else None,
            "changes": [{"cells": _listed(c.cells), "message": c.message} for c in self.changes],
            "unsettled": list(self.unsettled),
        }


def _units(units: tuple[Unit, ...]) -> list[dict[str, Any]]:
    return [{"rule": u.rule, "label": u.label, "cells": _listed(u.cells)} for u in units]


def _listed(cells: tuple[Cell, ...]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def diagnose(
    puzzle: Puzzle,
    budget: Budget,
    *,
    repair: bool = True,
    grade: bool = True,
    droppable: bool = True,
    conflict: bool = True,
    heat: bool = True,
    options: RepairOptions = DEFAULT_OPTIONS,
    on_repair: Callable[[tuple[Change, ...]], object] | None = None,
) -> Diagnosis:
    """Never raises `LimitReached`: what the budget did not allow is named in `unsettled`.

    `on_repair` hears of a repair that is known while the conflict is yet to be found.
    """
    kind = kind_of(puzzle)
    repair, grade = repair and bool(kind.repairs), grade and bool(kind.ladder)
    options.kept_units(puzzle)  # A wrong label is refused before any work.
    result = answers.solve(puzzle, budget.within())
    verdict, solutions = result.verdict, tuple(result.solutions)
    found: dict[str, Any] = {}
    unsettled = ["verdict"] if result.stopped else []

    @contextmanager
    def settling(name: str, share: float = 1.0) -> Iterator[Budget]:
        try:
            yield budget.share(share)
        except LimitReached:
            unsettled.append(name)

    def seek_repair(share: float = 1.0) -> None:
        with settling("repair", share) as allowed:
            if repaired := repairing.repair(puzzle, options, allowed):
                found.update(repair=repaired, changes=repairing.changes(puzzle, repaired))

    share = 0.75 if repair else 1.0  # A hard proof must leave some time for the repair.
    if verdict is Verdict.MULTIPLE:
        with settling("open_cells", share) as allowed:
            for cells in open_cells(solutions, allowed):
                found["open_cells"] = cells
        if heat and isinstance(puzzle, Board):
            found["heat"] = heat_map(puzzle, budget.share(1 / 4))
    elif verdict is Verdict.NONE:
        if kind.repairs:
            with settling("suspects", 0.5) as allowed:
                found["suspects"] = tuple(kind.repairs.suspects(puzzle, allowed))
        if repair:  # It is often found much sooner than the conflict.
            seek_repair(0.5 if conflict else 1.0)
        if on_repair and "repair" in found:
            on_repair(found["changes"])
        with settling("conflict") as allowed:
            for units in shrinking_conflicts(puzzle, allowed) if conflict else ():
                found["conflict"] = units
    if verdict is Verdict.UNIQUE and droppable:
        with settling("droppable", 0.5 if grade else 1.0) as allowed:
            for unit, weaker in puzzle._without_each_clue():
                if only_solution(weaker, allowed):
                    found["droppable"] = (*found.get("droppable", ()), unit)
    if verdict is Verdict.UNIQUE and grade:
        with settling("grade") as allowed:
            found["grade"] = explaining.grade(puzzle, allowed)
        if "grade" in found:
            with settling("score") as allowed:
                found["score"] = scoring.score(puzzle, allowed)
    if verdict is Verdict.MULTIPLE and repair:
        seek_repair()
    unsettled.sort(key=lambda part: part == "repair")
    return Diagnosis(puzzle, verdict, solutions, unsettled=tuple(unsettled), **found)
