"""What the clues on a board may say, by the two models that read them."""

from collections.abc import Mapping, Sequence
from math import exp, inf, log

from starcage_models.core.grid import Cell
from starcage_reading.pictures.writing import Blob, Writing

Texts = dict[Cell, dict[str, float]]
"""For each cell its guesses, with their costs in nats."""

AGREED = 0.8
"""The share of the clues that both models read alike, if the clues are printed."""
VETO = 7.0
"""The most that one model may hold against a text which the other sees."""
TEMPERATURE = 1.3
"""Of handwriting, the general model is surer than it should be."""


class ClueReader:
    def __init__(self, writing: Writing) -> None:
        self._writing = writing
        self._printed: dict[tuple[Blob, ...], dict[str, float]] = {}

    def read(self, lines: Mapping[Cell, Sequence[Blob]]) -> tuple[Texts, bool]:
        """And whether they are printed. Only the model for print reads soft clues well."""
        printed = {cell: self._as_print(cell, blobs) for cell, blobs in lines.items()}
        if not lines or self._writing.is_blurred:
            return printed, True
        general = self._writing.read(lines)
        if sum(_best(printed[x]) == _best(general[x]) for x in lines) >= AGREED * len(lines):
            return {cell: _pooled(printed[cell], general[cell]) for cell in lines}, True
        cooled = {x: {text: y / TEMPERATURE for text, y in general[x].items()} for x in lines}
        return cooled, False

    def _as_print(self, cell: Cell, blobs: Sequence[Blob]) -> dict[str, float]:
        from starcage_reading.pictures.soft_print import recognise  # Slow to import.

        if (key := tuple(blobs)) not in self._printed:
            self._printed[key] = recognise(*self._writing.without_others(cell, blobs))
        return self._printed[key]


def _best(guesses: dict[str, float]) -> str:
    return min(guesses, key=guesses.__getitem__, default="")


def _pooled(*opinions: dict[str, float]) -> dict[str, float]:
    """The product of their chances."""
    costs = {
        text: min(seen) + min(max(seen), max(min(seen), VETO))
        for text in sorted(set().union(*opinions))
        for seen in [[guesses.get(text, inf) for guesses in opinions]]
    }
    total = sum(exp(-cost) for cost in costs.values())
    return {text: cost + log(total) for text, cost in costs.items()}
