"""A puzzle's cells as the variables of a formula, to which its rules add themselves."""

from collections.abc import Collection, Container, Hashable, Iterable
from itertools import chain

from starcage_models.core.formula import Choice, Formula
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Values
from starcage_models.core.rules import Rule


class Encoding:
    def __init__(
        self, puzzle: Puzzle, formula: Formula, tuned: bool, off: Container[str] = ()
    ) -> None:
        self.puzzle, self.formula, self._off = puzzle, formula, off
        self.tuned = tuned
        """Whether a rule may state what it implies, rather than just what it says."""
        self.helpers: dict[Hashable, int] = {}
        """Variables that several rules share."""
        self.choices: dict[Cell, Choice] = {}
        if puzzle._is_binary:
            self._marks = dict(zip(puzzle.cells, formula.variables(len(puzzle.cells)), strict=True))
            self.choices = {cell: {1: mark, 0: -mark} for cell, mark in self._marks.items()}

    def rules(self) -> Iterable[Rule]:
        implied = self.puzzle._implied_rules(self._off) if self.tuned else ()
        return chain(self.puzzle._all_rules(), implied)

    def uses(self, technique: str) -> bool:
        """Each part of the tuning has a name, by which it can be switched off."""
        return self.tuned and technique not in self._off

    def choice(self, cell: Cell) -> Choice:
        if cell not in self.choices:
            self.choices[cell] = self._new_choice(cell, self.puzzle.domain)
        return self.choices[cell]

    def choice_among(self, cell: Cell, values: Collection[int]) -> Choice:
        """Rules out the other values. A cell that is new gets no variables for those."""
        if cell not in self.choices:
            self.choices[cell] = self._new_choice(cell, values)
            return self.choices[cell]
        choice = self.choices[cell]
        for value in choice.keys() - values:
            self.formula.add([-choice[value]])
        return {value: choice[value] for value in values}

    def marks(self, cells: Iterable[Cell]) -> list[int]:
        """In a binary puzzle: the variables that are true where these cells are 1."""
        return [*map(self._marks.__getitem__, cells)]

    def _new_choice(self, cell: Cell, values: Collection[int]) -> Choice:
        return self.formula.choice(values)


class Statement:
    """A whole puzzle as a formula, whose first variables are those of the cells, in order."""

    def __init__(self, puzzle: Puzzle, formula: Formula, tuned: bool) -> None:
        self.puzzle = puzzle
        encoding = Encoding(puzzle, formula, tuned)
        self.choices = [*map(encoding.choice, puzzle._unknowns)]
        self.last = formula.variable_count
        """The variables after it are helpers."""
        for rule in encoding.rules():
            rule._encode(encoding)

    def decode(self, true: Container[int]) -> Values:
        """From the variables that are true. Raises `ValueError` unless each cell has a value."""
        literals = (pair for choice in self.choices for pair in choice.items())
        values = [value for value, x in literals if (x in true if x > 0 else -x not in true)]
        if len(values) != len(self.choices):
            raise ValueError("these variables don't give each cell one value")
        return self.puzzle._packed(values)

    def forbidding(self, values: Values) -> list[int]:
        """A clause that every other solution meets."""
        places = self.puzzle._places(self.puzzle._deciding_cells(values))
        return [*dict.fromkeys(-self.choices[place][values[place]] for place in places)]
