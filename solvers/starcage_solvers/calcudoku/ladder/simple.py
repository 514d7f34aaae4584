"""Rung 1 for Calcudoku: singles, a cage's combinations, and what one added rule shows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from starcage_common.messages import Message, either
from starcage_models.calcudoku.fillings import Filling, Fillings
from starcage_models.core.grid import Cell
from starcage_solvers.calcudoku.ladder.houses import House
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, Mark, look_at

TOLD = 10
"""The most digits in the combinations that a step lists."""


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
        reason = _listing(name, fillings, marks)
        yield marks.narrowing(basis._replace(reason=reason), dict(zip(cells, kept, strict=True)))


def _listing(name: Message, fillings: Fillings, marks: PencilMarks) -> Message:
    if len(fillings.cage.cells) == 1:
        return Message("calcudoku_hints.one_cell_cage", cage=name)
    if not fillings.exact:
        return Message("calcudoku_hints.large_cage", cage=name)
    if sets := _sets(fillings):
        written = ("{" + ", ".join(marks.symbols(digits)) + "}" for digits in sets)
        return Message("calcudoku_hints.combinations", cage=name, sets=either(written))
    return Message("calcudoku_hints.many_fillings", cage=name)


@lru_cache(maxsize=2**10)
def _sets(fillings: Fillings) -> list[Filling]:
    """Empty if they are too many to tell."""
    most = max(1, TOLD // len(fillings.cage.cells))
    sets = fillings.combinations(most + 1)
    return sets if len(sets) <= most else []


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
