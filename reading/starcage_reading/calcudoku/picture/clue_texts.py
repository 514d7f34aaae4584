"""What the clues on a board may say, by the two models that read them."""

from collections.abc import Collection, Mapping, Sequence
from math import exp, inf, log
from statistics import median
from typing import NamedTuple

from starcage_models.core.grid import Cell
from starcage_reading.pictures.writing import Blob, Writing

Texts = dict[Cell, dict[str, float]]
"""For each cell its guesses, with their costs in nats."""

BLOT = 1.8
"""So many times as high as the other clues."""
DISPUTED = 0.15
"""If the models differ on a greater share of sharp clues, those are written by hand."""
VETO = 7.0
"""The most that one model may hold against a text which the other sees."""
TEMPERATURE = 1.3
"""Of handwriting, the general model is surer than it should be."""


class ClueTexts(NamedTuple):
    texts: Texts
    is_printed: bool = True
    suspect: Collection[Cell] = ()
    """These may say something else altogether, as under a blot or a finger."""


class ClueReader:
    def __init__(self, writing: Writing) -> None:
        self._writing = writing
        self._printed: dict[tuple[Blob, ...], dict[str, float]] = {}

    def read(self, lines: Mapping[Cell, Sequence[Blob]]) -> ClueTexts:
        """Only the model for print reads soft clues well, and only the other reads handwriting."""
        if not lines:
            return ClueTexts({})
        usual = median(map(_height, lines.values()))
        blots: Texts = {cell: {} for cell in lines if _height(lines[cell]) > BLOT * usual}
        printed = {cell: self._as_print(cell, blobs) for cell, blobs in lines.items()}
        if self._writing.is_blurred:
            return ClueTexts(printed | blots, suspect=_out_of_line(lines))
        general = self._writing.read(lines)
        disputed = {x for x in lines if general[x].get(_best(printed[x]), inf) > VETO / 2}
        if len(disputed) > max(1, DISPUTED * len(lines)):
            cooled = {x: {text: y / TEMPERATURE for text, y in general[x].items()} for x in lines}
            return ClueTexts(cooled | blots, is_printed=False)
        pooled = {cell: _pooled(printed[cell], general[cell]) for cell in lines}
        return ClueTexts(pooled | blots, suspect=disputed | _out_of_line(lines))

    def _as_print(self, cell: Cell, blobs: Sequence[Blob]) -> dict[str, float]:
        from starcage_reading.pictures.soft_print import recognise  # Slow to import.

        if (key := tuple(blobs)) not in self._printed:
            self._printed[key] = recognise(*self._writing.without_others(cell, blobs))
        return self._printed[key]


def _out_of_line(lines: Mapping[Cell, Sequence[Blob]]) -> set[Cell]:
    """Those that are too tall, or start too late to be whole."""
    heights = {cell: _height(blobs) for cell, blobs in lines.items()}
    lefts = {cell: min(blob.left for blob in blobs) for cell, blobs in lines.items()}
    height, left = median(heights.values()), median(lefts.values())
    return {x for x in lines if heights[x] > 1.5 * height or lefts[x] > left + 0.45 * height}


def _height(blobs: Sequence[Blob]) -> float:
    return max(blob.height for blob in blobs)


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
