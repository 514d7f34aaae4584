"""What a picture of a Calcudoku says, before any solver is asked: cages, clues and entries."""

import re
from bisect import insort
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from math import dist, exp, inf, log
from statistics import median

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_reading.calcudoku.picture.clue_texts import ClueReader, ClueTexts
from starcage_reading.pictures.partitions import SURE, Partition
from starcage_reading.pictures.view import BoardView
from starcage_reading.pictures.writing import Blob

Guess = tuple[float, Cage]
"""With its cost in nats."""

CLEAR = 0.15
"""A clue whose best guess costs less is plain to see."""
TRIED = 6
"""The most partitions whose clues are read."""
ENTRY_HEIGHT = 0.28
"""In cells. Pencil marks are smaller."""

_CLUE = re.compile(r"(?P<before>[-+*/]?)(0|[1-9]\d{0,29})(?P<after>[-+*/%^|]?|mod)|\?")
_USUAL, _UNUSUAL = ("", "+", "-", "*", "/"), ("mod", "^", "|", "?")
"""One unusual sign that is plain to see makes the others usual too."""
_ANYTHING = 2.0
"""The cost of having no idea what a suspect clue says."""
_RARE = 3.0
"""The cost of a sign that few boards have, or that stands before its number."""


def transcripts(view: BoardView) -> list["Transcript"]:
    """The likeliest first. There are none if the board has no clues."""
    with_cages = (x for x in view.partitions if 2 <= x.groups < 0.9 * view.size**2)
    reader = ClueReader(view.writing)
    found = sorted((Transcript(view, x, reader) for x in with_cages), key=lambda x: x.first_cost)
    close = [x for x in found[:TRIED] if x.first_cost < found[0].first_cost + SURE + 2]
    plausible = [x for x in close if x.partition.cost < 3 * SURE and x.is_mostly(x.places)]
    plausible = [x for x in plausible if 2 * len(x.lines) >= len(x.places)]
    if not plausible or not plausible[0].is_mostly({*plausible[0].clues, *plausible[0].negative}):
        return []
    return sorted(plausible, key=lambda x: x.cost)


class Transcript:
    """A partition into cages, with the writing that goes with it."""

    def __init__(self, view: BoardView, partition: Partition, reader: ClueReader) -> None:
        self._reader = reader
        self.partition, self.view, self._writing = partition, view, view.writing
        self.places: dict[Cell, Cell] = {}
        """For the first cell of each cage, the cell that has its clue."""
        for cells in partition.members:
            written = [cell for cell in cells if cell in view.writing.corners]
            if written and (written[0] == cells[0] or written == [min(cells, key=_by_column)]):
                self.places[cells[0]] = written[0]
            elif not cells[1:] and self._entry(cells[0]):  # Some print a lone digit large.
                self.places[cells[0]] = cells[0]

    def is_mostly(self, cages: Collection[Cell]) -> bool:
        return len(cages) >= max(2, 0.7 * self.partition.groups)

    @cached_property
    def first_cost(self) -> float:
        """Before the text is read. Writing where no clue belongs may be only pencil marks."""
        missing = self.partition.groups - len(self.places)
        spare = len(self._writing.corners.keys() - self.places.values())
        lefts = [blob.left for cell, blob in self._writing.corners.items() if cell in self.places]
        usual = median(lefts or [0.0])
        out_of_line = sum(left > usual + 0.2 for left in lefts)
        in_the_middle = len(self.places.values() - self._writing.corners.keys())
        odd = (out_of_line + in_the_middle * bool(self.view.scan.selected)) / 2
        return self.partition.cost + SURE * (missing + odd) + min(spare, 4)

    @property
    def cost(self) -> float:
        faults = len(self.places) - len(self.clues) + len(self.strays)
        return self.first_cost + SURE * faults + sum(x[0][0] for x in self.clues.values())

    @property
    def cages(self) -> list[Cage]:
        """As they look most, and without a clue where that is illegible."""
        return [
            self.clues[cells[0]][0][1] if cells[0] in self.clues else Cage(cells, "?", None)
            for cells in self.partition.members
        ]

    @property
    def illegible(self) -> list[Cell]:
        return [cells[0] for cells in self.partition.members if cells[0] not in self.clues]

    @property
    def unclear(self) -> list[Cage]:
        """The best guesses that are not plain to see, the least sure first."""
        return [
            guesses[0][1]
            for guesses in sorted(self.clues.values(), key=lambda x: -x[0][0])
            if guesses[0][0] > CLEAR
            or not self._read.is_printed
            or any(x.operator is Operator.NO_CLUE and cost < SURE / 2 for cost, x in guesses[1:])
        ]

    @property
    def is_guesswork(self) -> bool:
        """Whether some reading would have a solution by chance: most are unclear, or few count."""
        unsure = sum(guesses[0][0] > 4 * CLEAR for guesses in self.clues.values())
        return unsure > len(self.clues) / 2 or bool(unsure and len(self.clues) < self.view.size)

    @cached_property
    def clues(self) -> dict[Cell, list[Guess]]:
        """For the first cell of each cage with a legible clue: what it may be, best first."""
        texts = self._texts
        plain = (text for x in texts.values() for text, cost in x.items() if cost < 0.7)
        usual = _USUAL + _UNUSUAL * any(text.endswith(_UNUSUAL) for text in plain)
        guesses = {
            cells[0]: list(_guesses(cells, texts[self.places[cells[0]]], usual))
            for cells in self.partition.members
            if cells[0] in self.places
        }
        # Boards mostly show all their operators, or none.
        best = [min(x, key=_cost)[1] for x in guesses.values() if x and x[0][1].cells[1:]]
        signed = sum(bool(cage.operator) for cage in best) / max(len(best), 1)
        odd = {False: 4.0 * (signed > 0.75), True: 4.0 * (signed < 0.15)}
        for cell, of_cage in guesses.items():
            costs = [(c + odd[bool(x.operator)] * bool(x.cells[1:]), x) for c, x in of_cage]
            guesses[cell] = list({x: (c, x) for c, x in sorted(costs, key=_cost)[::-1]}.values())
        legible = {x: _ranked(found) for x, found in guesses.items() if _is_legible(found)}
        for cell, found in legible.items():
            cost, cage = found[0]
            lacks_sign = cage.cells[1:] and not cage.operator and odd[False]
            if lacks_sign or self.places[cell] in self._read.suspect:
                insort(found, (cost + _ANYTHING, Cage(cage.cells, "?", None)), key=_cost)
        return legible

    @cached_property
    def negative(self) -> list[Cell]:
        """The cells whose clue has a minus before it. Some boards put every operator there."""
        sure = {cell: x for cell, texts in self._texts.items() for x in texts if texts[x] < 0.7}
        signs_lead = any(re.fullmatch(r"[+*/]\d+", text) for text in sure.values())
        pattern = r"[-+*/]-\d+|-\d+[-+*/]" + ("" if signs_lead else "?")
        return sorted(cell for cell, text in sure.items() if re.fullmatch(pattern, text))

    @cached_property
    def strays(self) -> list[Cell]:
        """Cells that seem to have a clue, though their cage has its own: a wall may be missed."""
        others = self._writing.corners.keys() - self.places.values() - self._run_into
        if not others:
            return []
        lines = self._writing.clues(others, dict.fromkeys(others, 1))
        return sorted(
            cell
            for cell, guesses in self._reader.read(lines).texts.items()
            if _says(guesses, r"\d+[-+*/]") or (_says(guesses, r"\d+") and self._is_like_clue(cell))
        )

    def _is_like_clue(self, cell: Cell) -> bool:
        """Whether its first sign has the place, the size and the ink of the nearest clue's."""
        writing = self._writing
        nearest = min(self.lines, key=lambda other: dist(cell, other))
        own, other = writing.corners[cell], writing.corners[nearest]
        offsets = own.left - other.left, own.top - other.top, own.bottom - other.bottom
        contrast = writing.contrast(cell, [own]) / writing.contrast(nearest, [other])
        return max(map(abs, offsets)) < 0.2 * other.height and 0.7 < contrast < 1.4

    def entries(self) -> dict[Cell, int]:
        """The digits that the player has filled in."""
        large_clues = self.places.values() - self.lines.keys()
        written = {x: self._entry(x, self.lines.get(x)) for x in self._writing.blobs}
        texts = self._writing.read({x: y for x, y in written.items() if y and x not in large_clues})
        return {
            cell: int(text)
            for cell, guesses in texts.items()
            for text, cost in guesses.items()
            if text.isdecimal() and cost < 0.69
        }

    @cached_property
    def lines(self) -> dict[Cell, list[Blob]]:
        """A long clue may run on along its cage."""
        size, layout = self.view.size, self.partition.layout

        def run(row: int, column: int) -> int:
            rest = layout[row * size + column : (row + 1) * size]
            return next(n for n in count(1) if rest[n : n + 1] != rest[:1])

        cells = self.places.values() & self._writing.corners.keys()
        return self._writing.clues(cells, {cell: run(*cell) for cell in cells}) if cells else {}

    @cached_property
    def _read(self) -> ClueTexts:
        return self._reader.read(self.lines)

    @cached_property
    def _texts(self) -> dict[Cell, dict[str, float]]:
        large = {x: self._entry(x) for x in self.places.values() if x not in self.lines}
        return self._read.texts | self._writing.read(large)

    @property
    def _run_into(self) -> set[Cell]:
        return {(r, c + int(blob.left)) for (r, c), line in self.lines.items() for blob in line}

    def _entry(self, cell: Cell, clue: list[Blob] | None = None) -> list[Blob]:
        blobs = self._writing.middle(cell, but=clue or ())
        return [x for x in blobs if x.height > ENTRY_HEIGHT and x.top < 0.5 < x.bottom]


def _guesses(cells: list[Cell], texts: dict[str, float], usual: Collection[str]) -> Iterator[Guess]:
    for text, cost in texts.items():
        clue = _CLUE.fullmatch(text)
        if not clue or (clue["before"] and clue["after"]):
            continue
        sign = "?" if text == "?" else (clue["before"] or clue["after"]).replace("%", "mod")
        is_rare = clue["before"] or sign not in usual or (sign and not cells[1:])
        with suppress(PuzzleError):
            yield cost + _RARE * bool(is_rare), Cage(cells, sign, int(clue[2] or 0))


def _ranked(guesses: list[Guess]) -> list[Guess]:
    """If the best is likely at all, what is no clue has no share in the chances."""
    total = sum(exp(-cost) for cost, _ in guesses)
    return sorted(((cost + log(total) * (total > 0.2), cage) for cost, cage in guesses), key=_cost)


def _says(texts: dict[str, float], pattern: str) -> bool:
    return any(cost < 0.7 and re.fullmatch(pattern, text) for text, cost in texts.items())


def _is_legible(guesses: list[Guess]) -> bool:
    return min(map(_cost, guesses), default=inf) < 12


def _cost(guess: Guess) -> float:
    return guess[0]


def _by_column(cell: Cell) -> Cell:
    return cell[1], cell[0]
