"""The human rules for Calcudoku, rung by rung. The first rung is here: the two simple steps."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from starcage_models.calcudoku.fillings import Fillings, members
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_solvers.calcudoku.ladder import patterns, totals
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.hints.steps import Deduction, Mark
from starcage_solvers.hints.wording import Phrase, Wording, either

TOLD = 12
"""The most combinations that a step lists."""

Singles = list[tuple[int, int]]
"""Places in a line, each with a digit."""

_IS = Wording("{cell} is {digit}", "{cell} is {digit}")
_IS_NOT = Wording("{cell} is not {digit}", "{cell} is geen {digit}")
_NO_DIGIT = Wording("No digit is left for {cell}.", "Voor {cell} is geen cijfer meer over.")
_NO_PLACE = Wording(
    "{line} has no place for a {digit}.", "{line} heeft geen plaats voor een {digit}."
)
_NO_WAY = Wording("No combination is left for {cage}.", "Voor {cage} is geen combinatie meer over.")
_LAST_DIGIT = Wording(
    "The only digit left for {cell} is {digit}.", "Voor {cell} is alleen de {digit} nog over."
)
_LAST_PLACE = Wording(
    "In {line}, the {digit} fits only in {cell}.", "In {line} past de {digit} alleen in {cell}."
)
_GIVEN = Wording("{cage} is a single cell.", "{cage} is één vakje.")
_COMBINATIONS = Wording("{cage} can only hold {sets}.", "In {cage} past alleen {sets}.")
_MANY = Wording(
    "{cage} has many combinations, such as {sets}, but not every digit fits everywhere.",
    "{cage} heeft veel combinaties, zoals {sets}, maar niet elk cijfer past overal.",
)
_LARGE = Wording(
    "{cage} is too large to list, but its arithmetic rules some digits out.",
    "{cage} is te groot om uit te schrijven, maar het rekenwerk sluit cijfers uit.",
)


class DigitNotes(PencilMarks):
    @property
    def solved(self) -> bool:
        cells = self.puzzle.cells
        if len(self.placed) < len(cells) or not all(self.candidates.values()):
            return False
        return not self.puzzle._violations(bytes(self.placed[cell] for cell in cells))

    def deduce(self, highest: int) -> Deduction | None:
        found = (step for rung in _RUNGS[:highest] for rule in rung for step in rule(self))
        return next(found, None)

    def suspects(self) -> list[Mark]:
        """Cells with few digits first: there a removal soon places one."""
        cells = sorted(self.candidates.items(), key=lambda item: item[1].bit_count())
        return [(*cell, d) for cell, mask in cells if mask.bit_count() > 1 for d in members(mask)]

    choices = suspects

    def claim(self, mark: Mark, holds: bool) -> Phrase:
        return (_IS if holds else _IS_NOT)(cell=mark[:2], digit=mark[2])


def statistics(puzzle: Calcudoku, budget: Budget) -> dict[str, int | None]:
    figures: dict[str, int | None] = {}
    figures["one_cell_cages"] = sum(len(cage.cells) == 1 for cage in puzzle.cages)
    with suppress(LimitReached):
        figures["rounds"] = rounds(puzzle, budget)
    return figures


def rounds(puzzle: Calcudoku, budget: Budget) -> int | None:
    """How many rounds of the two steps fill the board, or None if they don't.

    A round reads every cage, and then places all the singles that there are.
    """
    notes = DigitNotes(puzzle, budget)
    count = 0
    while notes.unread and not notes.solved and all(notes.candidates.values()):
        count += 1
        for number in sorted(notes.unread):
            fillings = notes.fillings(number)
            notes.unread.remove(number)
            for cell, digits in zip(fillings.cage.cells, fillings.digits, strict=True):
                notes.keep(cell, digits)
        for single in list(_singles(notes)):
            notes.apply(single)
    return count if notes.solved else None


def _singles(marks: PencilMarks) -> Iterator[Deduction]:
    """A cell with one digit left, or a digit with one cell in a line. First those with none."""
    naked: dict[Cell, int] = {}
    hidden = []
    for number in sorted(marks.unseen):
        line = marks.lines[number]
        masks = marks.masks(line.cells)
        missing, alone, lone = _read_line(masks, marks.digits)
        if 0 in masks:
            cell = line.cells[masks.index(0)]
            yield Deduction("empty cell", 1, _NO_DIGIT(cell=cell), cells=[cell], impossible=True)
        for digit in members(missing):
            reason = _NO_PLACE(line=line, digit=digit)
            yield Deduction("missing digit", 1, reason, cells=line.cells, impossible=True)
        new = {cell: digit for i, digit in alone if (cell := line.cells[i]) not in marks.placed}
        naked |= new
        hidden += [(line, line.cells[i], digit) for i, digit in lone]
        if not (new or lone or missing):
            marks.unseen.remove(number)
    for cell, digit in naked.items():
        place, reason = [(*cell, digit)], _LAST_DIGIT(cell=cell, digit=digit)
        yield Deduction("naked single", 1, reason, place, marks.rivals(place), [cell])
    for line, cell, digit in hidden:
        place, reason = [(*cell, digit)], _LAST_PLACE(line=line, digit=digit, cell=cell)
        yield Deduction("hidden single", 1, reason, place, marks.rivals(place), line.cells)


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


def _cage_combinations(marks: PencilMarks) -> Iterator[Deduction]:
    """Of the cages that rule out a digit, read the one with the fewest fillings."""
    for number in list(marks.unread):
        fillings = marks.fillings(number)
        if tuple(fillings.digits) == marks.masks(fillings.cage.cells):
            marks.unread.remove(number)
    if not marks.unread:
        return
    number = min(marks.unread, key=lambda number: (marks.fillings(number).count, number))
    fillings, name = marks.fillings(number), marks.cage_name(number)
    cells = list(fillings.cage.cells)
    if fillings.count:
        kept = dict(zip(cells, fillings.digits, strict=True))
        yield marks.narrowing("cage combinations", 1, _listing(name, fillings), kept, cells)
    else:
        yield Deduction("cage combinations", 1, _NO_WAY(cage=name), cells=cells, impossible=True)


def _listing(name: Phrase, fillings: Fillings) -> Phrase:
    if len(fillings.cage.cells) == 1:
        return _GIVEN(cage=name)
    if not fillings.exact:
        return _LARGE(cage=name)
    sets = _sets(fillings)
    if len(sets) > TOLD:
        return _MANY(cage=name, sets=sets[:3])
    return _COMBINATIONS(cage=name, sets=either(sets))


@lru_cache(maxsize=2**10)
def _sets(fillings: Fillings) -> list[str]:
    return ["{" + ", ".join(map(str, digits)) + "}" for digits in fillings.combinations(TOLD + 1)]


_RUNGS = (
    (_singles, _cage_combinations),
    (patterns.cage_in_line, patterns.subsets),
    (totals.line_totals,),
    (patterns.x_wings,),
)
