"""A Calcudoku player's pencil marks, and the words that all rules use for them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache, partial, reduce
from operator import or_
from typing import Self

from starcage_common.messages import Message, Series, either
from starcage_models.calcudoku.fillings import Fillings
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_solvers.calcudoku.ladder.houses import House, Houses, cage_name
from starcage_solvers.calcudoku.masks import digit_masks
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import added
from starcage_solvers.hints.steps import Deduction, Mark, entries


class Reading:
    """What one cage can hold, with these candidates in its cells."""

    def __init__(
        self, puzzle: Calcudoku, houses: Houses, number: int, candidates: tuple[int, ...]
    ) -> None:
        cage, masks = puzzle.cages[number], digit_masks(puzzle.domain)
        self._houses, self._number = houses, number
        self.fillings = Fillings(cage, [*map(masks.digits, candidates)], apart=houses.apart(cage))
        self.kept = tuple(map(masks.of, self.fillings.digits))
        """For each cell, a mask of the digits that some filling gives it."""

    @cached_property
    def claims(self) -> list[tuple[House, int]]:
        """The digits that every filling puts in a line or a box."""
        if not self.fillings.count:
            return []
        houses = self._houses.met_by_cage[self._number]
        held = self.fillings.always_in(tuple(house.cells for house in houses))
        return [(house, x) for house, digits in zip(houses, held, strict=True) for x in digits]


def _read_rule(puzzle: Calcudoku, number: int, candidates: tuple[int, ...]) -> list[Deduction]:
    digits = digit_masks(puzzle.domain).digits
    return list(added.deductions(puzzle, number, [*map(digits, candidates)]))


class PencilMarks:
    def __init__(self, puzzle: Calcudoku, budget: Budget) -> None:
        self.puzzle, self.budget, self.houses = puzzle, budget, Houses(puzzle)
        self.cage_of = dict(zip(puzzle.cells, puzzle.layout, strict=True))
        masks = digit_masks(puzzle.domain)
        self.bit, self.every, self.mask, self.digits = (
            masks.bit,
            masks.every,
            masks.of,
            masks.digits,
        )
        self.candidates = dict.fromkeys(puzzle.cells, self.every)
        """For each cell, a mask of digits."""
        self.placed: dict[Cell, int] = {}
        self.unread = set(range(len(puzzle.cages)))
        """The cages whose clues may have more to say."""
        self.unseen = set(range(len(self.houses.all)))
        """The houses that may have a single."""
        self.unchecked = set(range(len(puzzle._added)))
        """The added rules that may have more to say."""
        self._rules_of: dict[Cell, list[int]] = {cell: [] for cell in puzzle.cells}
        for number, rule in enumerate(puzzle._added):
            for cell in rule.cells:
                self._rules_of[cell].append(number)
        self._readings: dict[int, Reading] = {}
        self.work_out = lru_cache(2**12)(partial(Reading, puzzle, self.houses))
        self._read_rule = lru_cache(2**14)(partial(_read_rule, puzzle))
        self._one_of = cache(lambda mask: either(map(puzzle.symbol, masks.digits(mask))))
        self.apply(entries(puzzle.givens))

    @property
    def solved(self) -> bool:
        cells = self.puzzle.cells
        if len(self.placed) < len(cells) or not all(self.candidates.values()):
            return False
        return not self.puzzle._violations(self.puzzle._packed(self.placed[x] for x in cells))

    def copy(self) -> Self:
        twin = copy(self)
        twin.candidates, twin.placed = self.candidates.copy(), self.placed.copy()
        twin.unread, twin.unseen = self.unread.copy(), self.unseen.copy()
        twin.unchecked, twin._readings = self.unchecked.copy(), self._readings.copy()
        return twin

    def apply(self, deduction: Deduction) -> None:
        for row, column, digit in deduction.place:
            self.placed[row, column] = digit
            self.keep((row, column), self.bit[digit])
        for cell, lost in self._by_cell([*deduction.remove, *self.rivals(deduction.place)]).items():
            self.keep(cell, ~lost)

    def _by_cell(self, marks: Iterable[Mark]) -> dict[Cell, int]:
        masks: dict[Cell, int] = defaultdict(int)
        for row, column, digit in marks:
            masks[row, column] |= self.bit[digit]
        return masks

    def keep(self, cell: Cell, digits: int) -> None:
        if self.candidates[cell] & ~digits:
            self.candidates[cell] &= digits
            self.unseen.update(self.houses.of_cell[cell])
            self.unread.add(self.cage_of[cell])
            self.unchecked.update(self._rules_of[cell])
            self._readings.pop(self.cage_of[cell], None)

    def rivals(self, placed: Iterable[Mark]) -> list[Mark]:
        """The marks for the same digits elsewhere in their houses."""
        rivals = [
            (*cell, digit)
            for row, column, digit in placed
            for number in self.houses.of_cell[row, column]
            for cell in self.houses.all[number].cells
            if self.candidates[cell] & self.bit[digit] and cell != (row, column)
        ]
        return list(dict.fromkeys(rivals))

    def with_rivals(self, deduction: Deduction) -> Deduction:
        """It also removes what its digits rule out in their houses."""
        removed = dict.fromkeys([*deduction.remove, *self.rivals(deduction.place)])
        return deduction._replace(remove=list(removed))

    def masks(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(map(self.candidates.__getitem__, cells))

    def anywhere(self, cells: Iterable[Cell]) -> int:
        return reduce(or_, map(self.candidates.__getitem__, cells), 0)

    def has(self, mark: Mark) -> bool:
        return bool(self.candidates[mark[:2]] & self.bit[mark[2]])

    def places(self, digit: int, cells: Iterable[Cell]) -> list[Cell]:
        bit = self.bit[digit]
        return [cell for cell in cells if self.candidates[cell] & bit]

    def reading(self, cage: int) -> Reading:
        if cage not in self._readings:
            self.budget.check()
            self._readings[cage] = self.work_out(cage, self.masks(self.puzzle.cages[cage].cells))
        return self._readings[cage]

    def fillings(self, cage: int) -> Fillings:
        return self.reading(cage).fillings

    def shown_by(self, rule: int) -> list[Deduction]:
        """What one added rule shows."""
        return self._read_rule(rule, self.masks(self.puzzle._added[rule].cells))

    def cage_name(self, number: int) -> Message:
        return cage_name(self.puzzle.cages[number])

    def symbols(self, numbers: Iterable[int]) -> list[str]:
        return [*map(self.puzzle.symbol, numbers)]

    def narrowing(self, basis: Deduction, kept: Mapping[Cell, int]) -> Deduction:
        """The deduction that these cells keep only these digits. It places those that are alone."""
        kept = {cell: mask for cell, mask in kept.items() if mask != self.candidates[cell]}
        place = [(*cell, self.digits(m)[0]) for cell, m in kept.items() if m.bit_count() == 1]
        remove = [
            (*cell, d) for cell, m in kept.items() for d in self.digits(self.candidates[cell] ^ m)
        ]
        return basis._replace(place=place, remove=remove)

    def removal(self, basis: Deduction, gone: Mapping[Cell, int]) -> Deduction:
        """The deduction that these cells lose these digits."""
        lost = ((cell, mask & self.candidates[cell]) for cell, mask in gone.items())
        return basis._replace(remove=[(*cell, d) for cell, mask in lost for d in self.digits(mask)])

    def claim(self, mark: Mark, holds: bool) -> Message:
        return self._claim([mark[:2]], self.bit[mark[2]], holds)

    def _claim(self, cells: list[Cell], mask: int, holds: bool) -> Message:
        code = "calcudoku_hints.is" if holds else "calcudoku_hints.is_not"
        return Message(code, cells=cells, digits=self._one_of(mask))

    def concluded(self, deduction: Deduction) -> Deduction:
        """With what follows in words, and with what its digits rule out in their houses."""
        if deduction.impossible or deduction.conclusion:
            return deduction
        if deduction.reason_for:
            deduction = deduction._replace(reason=deduction.reason_for(deduction.remove))
        placed = {mark[:2] for mark in deduction.place}
        lost = self._by_cell([mark for mark in deduction.remove if mark[:2] not in placed])
        groups: dict[tuple[bool, int], list[Cell]] = {}
        for cell, mask in lost.items():
            kept = self.candidates[cell] & ~mask
            by_kept = 0 < kept.bit_count() < mask.bit_count()  # Whichever are fewer.
            groups.setdefault((by_kept, kept if by_kept else mask), []).append(cell)
        claims = [self.claim(mark, True) for mark in deduction.place]
        claims += (self._claim(cells, mask, holds) for (holds, mask), cells in groups.items())
        return self.with_rivals(deduction)._replace(conclusion=Series(claims, "; "))
