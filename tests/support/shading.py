"""A toy fourth kind, with only the parts that are required. Importing this registers it.

Shade cells so that each region has an odd number of them. As in a Stardoku the values are 0 and 1,
but one solution may hold all the shaded cells of another.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from types import SimpleNamespace

from ortools.sat.python.cp_model import CpModel

from starcage import Model, Unit, Violation
from starcage_models.core.board import Board
from starcage_reading.filled_grid import board_marks
from starcage_reading.format import Format, Notation
from starcage_reading.notations import NOTATIONS
from starcage_solvers.contract import Kind
from starcage_solvers.kinds import KINDS


@dataclass(frozen=True, init=False)
class Shading(Board):
    kind = "shading"
    title = "Shading"
    domain = range(2)
    _empty = 0
    _instructions = ("Shade an odd number of cells in each region.",)
    labels: tuple[str, ...]

    def __init__(self, text):
        rows = text.removeprefix("shading=").split("/")
        labels = tuple(dict.fromkeys("".join(rows)))
        layout = tuple(map(labels.index, "".join(rows)))
        vars(self).update(size=len(rows), layout=layout, labels=labels)

    @cached_property
    def units(self):
        groups = list(zip(self.cells, self.layout, strict=True))
        return tuple(
            Unit("region", label, tuple(cell for cell, group in groups if group == number))
            for number, label in enumerate(self.labels)
        )

    def symbol(self, value):
        return "#" * value

    def __str__(self):
        return "shading=" + "/".join(map("".join, self._grid))

    def _violations(self, values):
        even = (u for u in self.units if not sum(values[self._index[c]] for c in u.cells) % 2)
        return [Violation("region", unit.cells, f"{unit} is even") for unit in even]

    def _solution_json(self, values):
        return ["".join(map(str, row)) for row in self._split_rows(values)]

    def _solution_text(self, values):
        return "\n".join(self._solution_json(values))


FORMAT = Format(
    "text",
    lambda excerpt: Shading(excerpt.line.text),
    str,
    one_line=True,
    is_marked=lambda line: line.text.startswith("shading="),
)


def read(puzzle, lines):
    return list(map(int, board_marks(lines, puzzle.size, "01".__contains__, "0 and 1")))


def model(puzzle):
    cp = CpModel()
    shaded = {cell: cp.new_bool_var("") for cell in puzzle.cells}
    for unit in puzzle.units:
        cp.add_bool_xor([shaded[cell] for cell in unit.cells])
    return Model(puzzle, cp, shaded)


class ShadingKind(Kind):
    puzzle_type = Shading
    example = Shading("A")
    models = SimpleNamespace(textbook_model=model, tuned_model=model)

    def backtrack(self, puzzle, budget, strategy):
        fillings = map(bytes, product(puzzle.domain, repeat=len(puzzle.cells)))
        return (values for values in fillings if not puzzle._violations(values))


KINDS["shading"] = ShadingKind()
NOTATIONS["shading"] = Notation([FORMAT], read, read)
