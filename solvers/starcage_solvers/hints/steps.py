"""Human steps, and the notes that each kind's ladder provides.

A *mark* is a value in a cell. *Notes* are a player's pencil marks: what is placed, and what is
still possible. A *deduction* changes the notes; a *step* is a deduction put into words. Neither
looks at a solution, nor assumes that there is only one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from starcage_models.core.grid import Cell
from starcage_solvers.hints.wording import Phrase, sentences

Mark = tuple[int, int, int]
"""(row, column, value). A star is 1."""

SUPPOSITION = 5
NESTED_CASES = 6


@dataclass(frozen=True, slots=True)
class Step:
    technique: str
    """The rule's name, the same in every language."""
    rung: int
    text: str
    place: tuple[Mark, ...]
    remove: tuple[Mark, ...]
    cells: tuple[Cell, ...]
    """The cells that the reasoning is about."""

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "rung": self.rung,
            "text": self.text,
            "place": [list(mark) for mark in self.place],
            "remove": [list(mark) for mark in self.remove],
            "cells": [list(cell) for cell in self.cells],
        }


class Deduction(NamedTuple):
    technique: str
    rung: int
    reason: Phrase
    """Whole sentences, with the conclusion."""
    place: Sequence[Mark] = ()
    remove: Sequence[Mark] = ()
    cells: Sequence[Cell] = ()
    """Every cell whose notes the reasoning reads. Chains drop the links that change none."""
    impossible: bool = False
    """Whether this shows that the notes allow no solution."""

    def step(self, language: str) -> Step:
        marks = tuple(self.place), tuple(self.remove)
        return Step(self.technique, self.rung, self.reason.say(language), *marks, tuple(self.cells))


class Notes(Protocol):
    @property
    def solved(self) -> bool:
        """Whether everything is placed, and no rule is broken."""

    def copy(self) -> Self: ...

    def deduce(self, highest: int) -> Deduction | None:
        """A contradiction or some progress, from the lowest rung up to `highest` that has any.

        Rungs 5 and 6 come from `supposing.py`, unless a kind gives its own here.
        """

    def apply(self, deduction: Deduction) -> None:
        """Take in its `place` and `remove`. A player's entries and suppositions come as `place`."""

    def suspects(self) -> Iterable[Mark]:
        """The open marks to suppose on rung 5, the likeliest to fail first."""

    def choices(self) -> Iterable[Mark]:
        """Every open mark, the best to split cases on first."""

    def claim(self, mark: Mark, holds: bool) -> Phrase:
        """A main clause without a full stop: `r1c2 is 5`, or `r1c2 is not 5`."""


def needed(chain: Sequence[Deduction]) -> list[Deduction]:
    """The last deduction of the chain, after those that it rests on."""
    kept = [chain[-1]]
    read = set(chain[-1].cells)
    for link in reversed(chain[:-1]):
        if any(mark[:2] in read for mark in (*link.place, *link.remove)):
            kept.append(link)
            read.update(link.cells)
    return kept[::-1]


def entries(position: Mapping[Cell, int]) -> Deduction:
    """Cells that are filled without a reason: by the setter, or by a player."""
    place = [(*cell, value) for cell, value in position.items()]
    return Deduction("entries", 1, sentences([]), place)
