"""Rung 1 for Calcudoku, the two simple steps: singles, and a cage's combinations."""

from collections.abc import Iterator
from functools import lru_cache, partial

from starcage_common.messages import Message, either
from starcage_models.calcudoku.fillings import Fillings, members
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, look_at

TOLD = 10
"""The most digits in the combinations that a step lists."""

Singles = list[tuple[int, int]]
"""Places in a line, each with a digit."""


def singles(marks: PencilMarks) -> Iterator[Deduction]:
    """A cell with one digit left, or a digit with one cell in a line. First those with none."""
    naked: dict[Cell, int] = {}
    hidden = []
    for number in sorted(marks.unseen):
        line = marks.lines[number]
        masks = marks.masks(line.cells)
        missing, alone, lone = _read_line(masks, marks.digits)
        if 0 in masks:
            yield from _in_cell(line.cells[masks.index(0)], marks)
        for digit in members(missing):
            yield from _in_line(line, digit, marks)
        new = {cell: digit for i, digit in alone if (cell := line.cells[i]) not in marks.placed}
        naked |= new
        hidden += [(line, digit) for _, digit in lone]
        if not (new or lone or missing):
            marks.unseen.remove(number)
    for cell in naked:
        yield from _in_cell(cell, marks)
    for line, digit in hidden:
        yield from _in_line(line, digit, marks)


def _in_cell(cell: Cell, marks: PencilMarks) -> Iterator[Deduction]:
    digits = members(marks.candidates[cell])
    about = partial(Deduction, cells=[cell], nudge=look_at(cell), again=partial(_in_cell, cell))
    if not digits:
        reason = Message("calcudoku_hints.no_digit", cell=cell)
        yield about("empty cell", 1, reason, impossible=True)
    elif not digits[1:] and cell not in marks.placed:
        reason = Message("calcudoku_hints.naked_single", cell=cell, digit=digits[0])
        yield about("naked single", 1, reason, [(*cell, digits[0])], is_explicit=True)


def _in_line(line: Unit, digit: int, marks: PencilMarks) -> Iterator[Deduction]:
    cells = [cell for cell in line.cells if marks.candidates[cell] >> digit & 1]
    again = partial(_in_line, line, digit)
    about = partial(Deduction, cells=line.cells, nudge=look_at(line), again=again)
    if not cells:
        reason = Message("calcudoku_hints.no_place", line=line, digit=digit)
        yield about("missing digit", 1, reason, impossible=True)
    elif not cells[1:] and cells[0] not in marks.placed:
        reason = Message("calcudoku_hints.hidden_single", line=line, digit=digit, cell=cells[0])
        yield about("hidden single", 1, reason, [(*cells[0], digit)], is_explicit=True)


@lru_cache(maxsize=2**12)
def _read_line(line: tuple[int, ...], digits: int) -> tuple[int, Singles, Singles]:
    """The digits with no place in this line, its naked singles, and its hidden ones."""
    once = twice = 0
    for mask in line:
        twice |= once & mask
        once |= mask
    naked = [(i, members(mask)[0]) for i, mask in enumerate(line) if mask.bit_count() == 1]
    hidden = [(i, d) for i, m in enumerate(line) if m.bit_count() > 1 for d in members(m & ~twice)]
    return digits & ~once, naked, hidden


def cage_combinations(marks: PencilMarks) -> Iterator[Deduction]:
    """The cages that rule out a digit, those with the fewest fillings first."""
    for number in list(marks.unread):
        fillings = marks.fillings(number)
        if tuple(fillings.digits) == marks.masks(fillings.cage.cells):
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
    elif tuple(fillings.digits) != marks.masks(cells):
        kept = dict(zip(cells, fillings.digits, strict=True))
        yield marks.narrowing(basis._replace(reason=_listing(name, fillings)), kept)


def _listing(name: Message, fillings: Fillings) -> Message:
    if len(fillings.cage.cells) == 1:
        return Message("calcudoku_hints.one_cell_cage", cage=name)
    if not fillings.exact:
        return Message("calcudoku_hints.large_cage", cage=name)
    if sets := _sets(fillings):
        return Message("calcudoku_hints.combinations", cage=name, sets=either(sets))
    return Message("calcudoku_hints.many_fillings", cage=name)


@lru_cache(maxsize=2**10)
def _sets(fillings: Fillings) -> list[str]:
    """Empty if they are too many to tell."""
    most = max(1, TOLD // len(fillings.cage.cells))
    sets = fillings.combinations(most + 1)
    return ["{" + ", ".join(map(str, digits)) + "}" for digits in sets if len(sets) <= most]
