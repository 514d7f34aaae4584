"""Rungs 2 and 4 for Calcudoku: digits that are tied to a few cells, and so leave the others."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations, product
from operator import or_

from starcage_common.messages import Message
from starcage_models.core.grid import Cell
from starcage_solvers.calcudoku.ladder.houses import House, Overlap
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.calcudoku.masks import members
from starcage_solvers.hints.steps import Deduction, look_at

_SUBSETS = {2: "pair", 3: "triple"}
_FISH = {2: "X-wing", 3: "swordfish"}


def cage_claims(marks: PencilMarks) -> Iterator[Deduction]:
    for number, cage in enumerate(marks.puzzle.cages):
        if not all(cell in marks.placed for cell in cage.cells):
            yield from _claims(number, marks)


def _claims(number: int, marks: PencilMarks) -> Iterator[Deduction]:
    """A digit that a cage must put in a line or a box is nowhere else there."""
    for house, digit in marks.reading(number).claims:
        others = (x for x in marks.places(digit, house.cells) if marks.cage_of[x] != number)
        if gone := dict.fromkeys(others, marks.bit[digit]):
            name, symbol = marks.cage_name(number), marks.puzzle.symbol(digit)
            basis = Deduction(
                "cage in a box" if house in marks.houses.boxes else "cage in a line",
                2,
                Message("calcudoku_hints.cage_claim", cage=name, digit=symbol, house=house),
                cells=marks.puzzle.cages[number].cells,
                nudge=look_at([name, house]),
                again=partial(_claims, number),
            )
            yield marks.removal(basis, gone)


def locked_candidates(marks: PencilMarks) -> Iterator[Deduction]:
    return (x for overlap in marks.houses.overlaps for x in _locked(overlap, marks))


def _locked(overlap: Overlap, marks: PencilMarks) -> Iterator[Deduction]:
    """A digit that one house has only where it meets another is nowhere else in that other."""
    house, other, outside, rest = overlap
    locked = marks.anywhere(house.cells) & ~marks.anywhere(outside)
    for digit in marks.digits(locked & marks.anywhere(rest)):
        symbol = marks.puzzle.symbol(digit)
        basis = Deduction(
            "locked candidates",
            2,
            Message("calcudoku_hints.locked", house=house, digit=symbol, other=other),
            cells=house.cells,
            nudge=look_at([house, other]),
            again=partial(_locked, overlap),
        )
        yield marks.removal(basis, dict.fromkeys(rest, marks.bit[digit]))


def subsets(marks: PencilMarks) -> Iterator[Deduction]:
    asked = product(_SUBSETS, marks.houses.all)
    return (found for size, house in asked for found in _subsets(size, house, marks))


def _subsets(size: int, house: House, marks: PencilMarks) -> Iterator[Deduction]:
    """In one house, k cells with just k digits, or k digits with just k cells."""

    def basis(how: str, cells: list[Cell], digits: int, read: Sequence[Cell]) -> Deduction:
        symbols = marks.symbols(marks.digits(digits))
        reason = Message(f"calcudoku_hints.{how}", house=house, cells=cells, digits=symbols)
        name, again = f"{how} {_SUBSETS[size]}", partial(_subsets, size, house)
        return Deduction(name, 2, reason, cells=read, nudge=look_at(house), again=again)

    masks = marks.masks(house.cells)
    for places, digits in _closed_sets(masks, size):
        cells = [house.cells[place] for place in places]
        gone = {cell: digits for cell in house.cells if cell not in cells}
        yield marks.removal(basis("naked", cells, digits, cells), gone)
    for ranks, where in _closed_sets(_places(masks), size) if house.is_full else ():
        cells, digits = [house.cells[x] for x in members(where)], sum(1 << x for x in ranks)
        gone = dict.fromkeys(cells, ~digits)
        yield marks.removal(basis("hidden", cells, digits, house.cells), gone)


def x_wings(marks: PencilMarks) -> Iterator[Deduction]:
    asked = product(_FISH, range(marks.puzzle.size), (0, 1))
    return (found for size, rank, axis in asked for found in _fish(size, rank, axis, marks))


def _fish(size: int, rank: int, axis: int, marks: PencilMarks) -> Iterator[Deduction]:
    """One digit that has, in k full lines, places in just k of the lines that cross them."""
    ways = marks.houses.rows, marks.houses.columns
    along, across = ways[axis], ways[1 - axis]
    places = tuple(_places(marks.masks(line.cells))[rank] for line in along if line.is_full)
    for chosen, where in _closed_sets(places, size):
        lines, crossing = [along[i] for i in chosen], [across[i] for i in members(where)]
        read = [cell for line in lines for cell in line.cells]
        gone = {c: 1 << rank for line in crossing for c in line.cells if c not in read}
        symbol = marks.puzzle.symbol(marks.puzzle.domain[rank])
        reason = Message("calcudoku_hints.fish", lines=lines, digit=symbol, crossing=crossing)
        again = partial(_fish, size, rank, axis)
        basis = Deduction(_FISH[size], 4, reason, cells=read, nudge=look_at(lines), again=again)
        yield marks.removal(basis, gone)


@lru_cache(maxsize=2**12)
def _places(house: tuple[int, ...]) -> tuple[int, ...]:
    """For each digit in rising order, a mask of the places that it has in this full house."""
    ranks = range(len(house))
    return tuple(sum((mask >> x & 1) << place for place, mask in enumerate(house)) for x in ranks)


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
