"""Rungs 2 and 4 for Calcudoku: digits that are tied to a few cells, and so leave the others."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations, product
from operator import or_

from starcage_common.messages import Message
from starcage_models.calcudoku.fillings import members
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, look_at

_SUBSETS = {2: "pair", 3: "triple"}
_FISH = {2: "X-wing", 3: "swordfish"}


def cage_in_line(marks: PencilMarks) -> Iterator[Deduction]:
    for number, cage in enumerate(marks.puzzle.cages):
        if not all(cell in marks.placed for cell in cage.cells):
            yield from _in_line(number, marks)


def _in_line(number: int, marks: PencilMarks) -> Iterator[Deduction]:
    fillings = marks.fillings(number)
    for axis, index, digit in fillings.certain if fillings.count else ():
        line = marks.lines[axis * marks.size + index]
        gone = {
            cell: 1 << digit
            for cell in line.cells
            if marks.candidates[cell] >> digit & 1 and marks.cage_of[cell] != number
        }
        if gone:
            name = marks.cage_name(number)
            basis = Deduction(
                "cage in a line",
                2,
                Message("calcudoku_hints.cage_in_line", cage=name, digit=digit, line=line),
                cells=fillings.cage.cells,
                nudge=look_at([name, line]),
                again=partial(_in_line, number),
            )
            yield marks.removal(basis, gone)


def subsets(marks: PencilMarks) -> Iterator[Deduction]:
    return (x for size, line in product(_SUBSETS, marks.lines) for x in _subsets(size, line, marks))


def _subsets(size: int, line: Unit, marks: PencilMarks) -> Iterator[Deduction]:
    """In one line, k cells with just k digits, or k digits with just k cells."""

    def basis(how: str, reason: Message, read: Sequence[Cell]) -> Deduction:
        name, again = f"{how} {_SUBSETS[size]}", partial(_subsets, size, line)
        return Deduction(name, 2, reason, cells=read, nudge=look_at(line), again=again)

    masks = marks.masks(line.cells)
    for places, digits in _closed_sets(masks, size):
        cells = [line.cells[place] for place in places]
        reason = Message("calcudoku_hints.naked", line=line, cells=cells, digits=[*members(digits)])
        gone = {cell: digits for cell in line.cells if cell not in cells}
        yield marks.removal(basis("naked", reason, cells), gone)
    for chosen, where in _closed_sets(_places(masks), size):
        cells = [line.cells[place] for place in members(where)]
        reason = Message("calcudoku_hints.hidden", line=line, cells=cells, digits=list(chosen))
        gone = dict.fromkeys(cells, ~sum(1 << digit for digit in chosen))
        yield marks.removal(basis("hidden", reason, line.cells), gone)


def x_wings(marks: PencilMarks) -> Iterator[Deduction]:
    asked = product(_FISH, marks.puzzle.domain, (0, 1))
    return (found for size, digit, axis in asked for found in _fish(size, digit, axis, marks))


def _fish(size: int, digit: int, axis: int, marks: PencilMarks) -> Iterator[Deduction]:
    """One digit that has, in k lines, places in just k of the lines that cross them."""
    ways = marks.lines[: marks.size], marks.lines[marks.size :]
    along, across = ways[axis], ways[1 - axis]
    places = tuple(_places(marks.masks(line.cells))[digit] for line in along)
    for chosen, where in _closed_sets(places, size):
        lines, crossing = [along[i] for i in chosen], [across[i] for i in members(where)]
        read = [cell for line in lines for cell in line.cells]
        gone = {c: 1 << digit for line in crossing for c in line.cells if c not in read}
        reason = Message("calcudoku_hints.fish", lines=lines, digit=digit, crossing=crossing)
        again = partial(_fish, size, digit, axis)
        basis = Deduction(_FISH[size], 4, reason, cells=read, nudge=look_at(lines), again=again)
        yield marks.removal(basis, gone)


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
