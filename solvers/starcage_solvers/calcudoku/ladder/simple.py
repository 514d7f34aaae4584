"""Rung 1 for Calcudoku, the two simple steps: singles, and a cage's combinations."""

from collections.abc import Iterator
from functools import lru_cache, partial

from starcage_models.calcudoku.fillings import Fillings, members
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, look_at
from starcage_solvers.hints.wording import Phrase, Wording, either

TOLD = 10
"""The most digits in the combinations that a step lists."""

Singles = list[tuple[int, int]]
"""Places in a line, each with a digit."""

_NO_DIGIT = Wording("No digit is left for {cell}.", "Voor {cell} is geen cijfer meer over.")
_NO_PLACE = Wording(
    "{line} has no place for its {digit}.", "{line} heeft geen plaats voor de {digit}."
)
_NO_WAY = Wording("Nothing fits {cage}.", "In {cage} past niets meer.")
_LAST_DIGIT = Wording(
    "Only the {digit} is left for {cell}.", "Voor {cell} is alleen de {digit} over."
)
_LAST_PLACE = Wording(
    "In {line}, the {digit} fits only in {cell}.", "In {line} past de {digit} alleen op {cell}."
)
_GIVEN = Wording("{cage} is a single cell.", "{cage} is één vakje.")
_COMBINATIONS = Wording("{cage} can only hold {sets}.", "In {cage} past alleen {sets}.")
_MANY = Wording("Go through the ways to fill {cage}.", "Ga na hoe {cage} te vullen is.")
_LARGE = Wording(
    "The arithmetic of {cage} rules some digits out.", "Het rekenwerk van {cage} sluit cijfers uit."
)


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
    nudge, again = look_at(cell), partial(_in_cell, cell)
    if not digits:
        reason = _NO_DIGIT(cell=cell)
        yield Deduction("empty cell", 1, reason, (), (), [cell], True, nudge, again=again)
    elif not digits[1:] and cell not in marks.placed:
        reason, place = _LAST_DIGIT(cell=cell, digit=digits[0]), [(*cell, digits[0])]
        yield Deduction(
            "naked single",
            1,
            reason,
            place,
            (),
            [cell],
            False,
            nudge,
            is_explicit=True,
            again=again,
        )


def _in_line(line: Unit, digit: int, marks: PencilMarks) -> Iterator[Deduction]:
    cells = [cell for cell in line.cells if marks.candidates[cell] >> digit & 1]
    nudge, again = look_at(line), partial(_in_line, line, digit)
    if not cells:
        reason = _NO_PLACE(line=line, digit=digit)
        yield Deduction("missing digit", 1, reason, (), (), line.cells, True, nudge, again=again)
    elif not cells[1:] and cells[0] not in marks.placed:
        reason, place = _LAST_PLACE(line=line, digit=digit, cell=cells[0]), [(*cells[0], digit)]
        yield Deduction(
            "hidden single",
            1,
            reason,
            place,
            (),
            line.cells,
            False,
            nudge,
            is_explicit=True,
            again=again,
        )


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
        yield basis._replace(reason=_NO_WAY(cage=name), impossible=True)
    elif tuple(fillings.digits) != marks.masks(cells):
        kept = dict(zip(cells, fillings.digits, strict=True))
        yield marks.narrowing(basis._replace(reason=_listing(name, fillings)), kept)


def _listing(name: Phrase, fillings: Fillings) -> Phrase:
    if len(fillings.cage.cells) == 1:
        return _GIVEN(cage=name)
    if not fillings.exact:
        return _LARGE(cage=name)
    sets = _sets(fillings)
    return _COMBINATIONS(cage=name, sets=either(sets)) if sets else _MANY(cage=name)


@lru_cache(maxsize=2**10)
def _sets(fillings: Fillings) -> list[str]:
    """Empty if they are too many to tell."""
    most = max(1, TOLD // len(fillings.cage.cells))
    sets = fillings.combinations(most + 1)
    return ["{" + ", ".join(map(str, digits)) + "}" for digits in sets if len(sets) <= most]
