"""A search's nodes and solutions as JSON."""

from collections.abc import Callable, Iterable
from typing import Any

from starcage._tracing.recording import Ending, Node
from starcage._tracing.sentences import Narrator
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.engines.steps import Fact, Failure

Event = dict[str, Any]


class Events:
    """A listener that passes each event on at once."""

    def __init__(self, puzzle: Puzzle, emit: Callable[[Event], object]) -> None:
        self._puzzle, self._emit, self._narrator = puzzle, emit, Narrator(puzzle)

    def node(self, node: Node) -> None:
        step, cells = node.step, self._puzzle.cells
        changes = [
            {"cell": cells[place], "candidates": self._values(step.candidates[place])}
            for place in node.changed
        ]
        self._emit(
            {
                "event": "node",
                "node": node.number,
                "parent": node.parent,
                "level": step.level,
                "origin": step.origin,
                "decision": step.decision and self._fact(step.decision),
                "text": self._narrator.step(step),
                "changes": changes,
                "failure": step.failure and self._failure(step.failure),
            }
        )

    def solution(self, node: int, solution: Solution) -> None:
        self._emit({"event": "solution", "node": node, "solution": solution.to_json()})

    def _values(self, mask: int) -> list[int]:
        return [value for rank, value in enumerate(self._puzzle.domain) if mask >> rank & 1]

    def _cells(self, places: Iterable[int]) -> list[Cell]:
        return [self._puzzle.cells[place] for place in places]

    def _fact(self, fact: Fact) -> Event:
        values = [self._puzzle.domain[rank] for rank in fact.ranks]
        claim = {"at_least": fact.least} if fact.least else {"values": values}
        return {"cells": self._cells(fact.places), **claim, "holds": fact.holds}

    def _failure(self, failure: Failure) -> Event:
        text, units = self._narrator.failure(failure)
        return {
            "reason": failure.reason,
            "cells": self._cells(failure.places),
            "units": [{"rule": unit.rule, "label": unit.label} for unit in units],
            "facts": [*map(self._fact, failure.facts)],
            "text": text,
        }


def closing(ending: Ending) -> Event:
    """It has no `seconds`, as most of those go to the tracing."""
    result = ending.result
    return {
        "event": "end",
        "verdict": result.verdict,
        "count": result.count,
        "exact": result.exact,
        "engine": result.engine,
        "nodes": ending.nodes,
        "cut_off": ending.cut_off,
        "statistics": result.statistics,
    }
