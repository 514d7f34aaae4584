"""Rung 1 for Calcudoku: singles, a cage's combinations, and what one added rule shows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from starcage_common.messages import Message, Series
from starcage_models.core.grid import Cell
from starcage_solvers.calcudoku.ladder.cage_reasons import CageReasons
from starcage_solvers.calcudoku.ladder.houses import House
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, Mark, look_at


def singles(marks: PencilMarks) -> Iterator[Deduction]:
    """A cell with one digit left, or a digit with one cell in a house. First those with none."""
    naked: list[Cell] = []
    hidden = []
    for number in sorted(marks.unseen):
        house = marks.houses.all[number]
        masks = marks.masks(house.cells)
        missing, alone, lone = _read_house(masks, marks.every if house.is_full else 0)
        if 0 in masks:
            yield from _in_cell(house.cells[masks.index(0)], marks)
        for digit in marks.digits(missing):
            yield from _in_house(house, digit, marks)
        new = [cell for place in alone if (cell := house.cells[place]) not in marks.placed]
        naked += new
        hidden += [(house, digit) for mask in lone for digit in marks.digits(mask)]
        if not (new or lone or missing):
            marks.unseen.remove(number)
    for cell in dict.fromkeys(naked):
        yield from _in_cell(cell, marks)
    for house, digit in hidden:
        yield from _in_house(house, digit, marks)


def _in_cell(cell: Cell, marks: PencilMarks) -> Iterator[Deduction]:
    digits = marks.digits(marks.candidates[cell])
    about = partial(Deduction, cells=[cell], nudge=look_at(cell), again=partial(_in_cell, cell))
    if not digits:
        reason = Message("calcudoku_hints.no_digit", cell=cell)
        yield about("empty cell", 1, reason, impossible=True)
    elif not digits[1:] and cell not in marks.placed:
        reason = Message(
            "calcudoku_hints.naked_single", cell=cell, digit=marks.puzzle.symbol(digits[0])
        )
        yield about("naked single", 1, reason, [(*cell, digits[0])], is_explicit=True)


def _in_house(house: House, digit: int, marks: PencilMarks) -> Iterator[Deduction]:
    cells, symbol = marks.places(digit, house.cells), marks.puzzle.symbol(digit)
    again = partial(_in_house, house, digit)
    about = partial(Deduction, cells=house.cells, nudge=look_at(house), again=again)
    if not cells:
        reason = Message("calcudoku_hints.no_place", house=house, digit=symbol)
        yield about("missing digit", 1, reason, impossible=True)
    elif not cells[1:] and cells[0] not in marks.placed:
        reason = Message("calcudoku_hints.hidden_single", house=house, digit=symbol, cell=cells[0])
        yield about("hidden single", 1, reason, [(*cells[0], digit)], is_explicit=True)


@lru_cache(maxsize=2**12)
def _read_house(masks: tuple[int, ...], needed: int) -> tuple[int, list[int], list[int]]:
    """The needed digits with no place, the places of naked singles, and masks of hidden ones."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    naked = [place for place, mask in enumerate(masks) if mask.bit_count() == 1]
    hidden = [lone for mask in masks if mask.bit_count() > 1 and (lone := mask & needed & ~twice)]
    return needed & ~once, naked, hidden


def cage_combinations(marks: PencilMarks) -> Iterator[Deduction]:
    """The cages that rule out a digit, those with the fewest fillings first."""
    for number in list(marks.unread):
        if marks.reading(number).kept == marks.masks(marks.puzzle.cages[number].cells):
            marks.unread.remove(number)
    for number in sorted(marks.unread, key=lambda number: (marks.fillings(number).count, number)):
        yield from in_cage(number, marks)


def in_cage(number: int, marks: PencilMarks) -> Iterator[Deduction]:
    fillings, name = marks.fillings(number), marks.cage_name(number)
    cells, again = fillings.cage.cells, partial(in_cage, number)
    basis = Deduction("cage combinations", 1, None, cells=cells, nudge=look_at(name), again=again)
    if not fillings.count:
        reason = Message("calcudoku_hints.no_filling", cage=name)
        yield basis._replace(reason=reason, impossible=True)
    elif (kept := marks.reading(number).kept) != marks.masks(cells):
        basis = basis._replace(reason_for=partial(_reason, number, marks.masks(cells), marks))
        yield marks.narrowing(basis, dict(zip(cells, kept, strict=True)))


def _reason(
    number: int, masks: tuple[int, ...], marks: PencilMarks, removed: Sequence[Mark]
) -> Message | Series:
    cage, candidates = marks.puzzle.cages[number], tuple((*marks.digits(x),) for x in masks)
    fillings, apart = marks.work_out(number, masks).fillings, marks.houses.apart(cage)
    return CageReasons(cage, (*marks.puzzle.domain,), apart, candidates, fillings).against(removed)


def added_rules(marks: PencilMarks) -> Iterator[Deduction]:
    for number in sorted(marks.unchecked):
        marks.budget.check()
        if not (found := _in_rule(number, marks)):
            marks.unchecked.remove(number)
        yield from found


def _in_rule(number: int, marks: PencilMarks) -> list[Deduction]:
    return [
        found._replace(place=_without_clashes(found.place, marks), again=partial(_in_rule, number))
        for found in marks.shown_by(number)
    ]


def _without_clashes(place: Sequence[Mark], marks: PencilMarks) -> list[Mark]:
    """A table may put a digit twice in a house. The first is placed, and so empties the other."""
    kept: list[Mark] = []
    for mark in place:
        if mark not in marks.rivals(kept):
            kept.append(mark)
    return kept
