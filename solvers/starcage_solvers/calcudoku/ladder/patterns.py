"""Rungs 2 and 4 for Calcudoku: digits that are tied to a few cells, and so leave the others."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from operator import or_

from starcage_models.calcudoku.fillings import members
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction
from starcage_solvers.hints.wording import Wording

_SUBSETS = {2: "pair", 3: "triple"}
_FISH = {2: "X-wing", 3: "swordfish"}

_IN_LINE = Wording(
    "Every way to fill {cage} puts a {digit} in {line}.",
    "Elke invulling van {cage} zet een {digit} in {line}.",
)
_NAKED = Wording(
    "In {line}, {cells} hold {digits} between them.",
    "In {line} bevatten {cells} samen {digits}.",
)
_HIDDEN = Wording(
    "In {line}, the digits {digits} fit only in {cells}.",
    "In {line} passen de cijfers {digits} alleen in {cells}.",
)
_WING = Wording(
    "In {lines}, the {digit} fits only in {crossing}, so those have their {digit} there.",
    "In {lines} past de {digit} alleen in {crossing}, dus die hebben hun {digit} daar.",
)


def cage_in_line(marks: PencilMarks) -> Iterator[Deduction]:
    for number, cage in enumerate(marks.puzzle.cages):
        if all(cell in marks.placed for cell in cage.cells):
            continue
        for axis, index, digit in marks.fillings(number).certain:
            line = marks.lines[axis * marks.size + index]
            gone = {
                cell: 1 << digit
                for cell in line.cells
                if marks.candidates[cell] >> digit & 1 and marks.cage_of[cell] != number
            }
            if gone:
                reason = _IN_LINE(cage=marks.cage_name(number), digit=digit, line=line)
                yield marks.removal("cage in a line", 2, reason, gone, list(cage.cells))


def subsets(marks: PencilMarks) -> Iterator[Deduction]:
    """In one line, k cells with just k digits, or k digits with just k cells."""
    for (size, name), line in product(_SUBSETS.items(), marks.lines):
        masks = marks.masks(line.cells)
        for places, digits in _closed_sets(masks, size):
            cells = [line.cells[place] for place in places]
            reason = _NAKED(line=line, cells=cells, digits=list(members(digits)))
            gone = {cell: digits for cell in line.cells if cell not in cells}
            yield marks.removal(f"naked {name}", 2, reason, gone, cells)
        for chosen, where in _closed_sets(_places(masks), size):
            cells = [line.cells[place] for place in members(where)]
            reason = _HIDDEN(line=line, cells=cells, digits=list(chosen))
            gone = dict.fromkeys(cells, ~sum(1 << digit for digit in chosen))
            yield marks.removal(f"hidden {name}", 2, reason, gone, list(line.cells))


def x_wings(marks: PencilMarks) -> Iterator[Deduction]:
    """One digit that has, in k lines, places in just k of the lines that cross them."""
    rows, columns = marks.lines[: marks.size], marks.lines[marks.size :]
    axes = (rows, columns), (columns, rows)
    for (size, name), digit, (along, across) in product(_FISH.items(), marks.puzzle.domain, axes):
        places = tuple(_places(marks.masks(line.cells))[digit] for line in along)
        for chosen, where in _closed_sets(places, size):
            lines, crossing = [along[i] for i in chosen], [across[i] for i in members(where)]
            read = [cell for line in lines for cell in line.cells]
            gone = {c: 1 << digit for line in crossing for c in line.cells if c not in read}
            reason = _WING(lines=lines, digit=digit, crossing=crossing)
            yield marks.removal(name, 4, reason, gone, read)


@lru_cache(maxsize=2**12)
def _places(line: tuple[int, ...]) -> tuple[int, ...]:
    """For each digit, a mask of the places that it has in this line."""
    digits = range(len(line) + 1)
    return tuple(sum((mask >> d & 1) << place for place, mask in enumerate(line)) for d in digits)


@lru_cache(maxsize=2**14)
def _closed_sets(masks: tuple[int, ...], size: int) -> Sequence[tuple[tuple[int, ...], int]]:
    """The groups of `size` masks that have just `size` bits, which other masks have too."""
    small = [index for index, mask in enumerate(masks) if 2 <= mask.bit_count() <= size]
    return [
        (group, union)
        for group in combinations(small, size)
        if (union := reduce(or_, (masks[index] for index in group))).bit_count() == size
        and any(mask & union for index, mask in enumerate(masks) if index not in group)
    ]
