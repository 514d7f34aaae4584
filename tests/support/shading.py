"""A toy fourth kind, with nothing but its rules.

Shade cells so that each region has an odd number of them, and row k has at most k. As in a
Stardoku the values are 0 and 1, but one solution may hold all the shaded cells of another.
"""

from functools import cached_property
from typing import NamedTuple

from starcage import Unit, Violation
from starcage_models.core.automata import Constraint
from starcage_models.core.board import Board
from starcage_models.core.grid import cells_by_label
from starcage_models.core.rules import Rule, Sum
from starcage_reading.filled_grid import board_marks
from starcage_reading.format import Format, Notation
from starcage_reading.notations import NOTATIONS
from starcage_solvers import kinds
from starcage_solvers.contract import Kind


class Parity(NamedTuple):
    start: int = 0

    def after(self, parity, value, role):
        return parity ^ value

    def accepts(self, parity):
        return parity == 1


class Odd(Rule):
    """A new type of rule."""

    def _constraints(self, puzzle):
        yield Constraint(puzzle._places(self.cells), Parity())


class Shading(Board):
    kind = "shading"
    domain = range(2)
    _empty = 0
    _instructions = ("Shade an odd number of cells in each region, at most k in row k.",)
    labels: tuple[str, ...]

    def __init__(self, text):
        rows = text.removeprefix("shading=").split("/")
        labels = tuple(dict.fromkeys("".join(rows)))
        layout = tuple(map(labels.index, "".join(rows)))
        vars(self).update(size=len(rows), layout=layout, labels=labels)

    @cached_property
    def units(self):
        regions = zip(self.labels, cells_by_label(self.layout, self.size).values(), strict=True)
        rows = self._lines[: self.size]
        return (*rows, *(Unit("region", label, tuple(cells)) for label, cells in regions))

    def _title_parts(self):
        return ["Shading"]

    def _own_rules(self):
        for most, row in enumerate(self.units[: self.size], 1):
            yield Sum._between(0, most, row.cells, row)
        for region in self._groups:
            yield Odd._own(region.cells, region)

    def _own_violations(self, values):
        shaded = {unit: sum(values[at] for at in self._places(unit.cells)) for unit in self.units}
        full = [x for x in shaded if x.rule == "row" and shaded[x] > int(x.label)]
        even = [x for x in self._groups if shaded[x] % 2 == 0]
        return [Violation(x.rule, x.cells, f"{x} has {shaded[x]} shaded") for x in full + even]

    def symbol(self, value):
        return "#" * value

    def __str__(self):
        return "shading=" + "/".join(map("".join, self._grid))

    def _solution_json(self, values):
        return ["".join(map(str, row)) for row in self._split_rows(values)]

    def _solution_text(self, values):
        return "\n".join(self._solution_json(values))


def read(puzzle, lines):
    return list(map(int, board_marks(lines, puzzle, "01".__contains__, "0 and 1")))


FORMAT = Format(
    "text",
    lambda excerpt: Shading(excerpt.line.text),
    str,
    one_line=True,
    is_marked=lambda line: line.text.startswith("shading="),
)


def register():
    kinds.register(Kind("shading", lambda: Shading("AA/AB")))
    NOTATIONS["shading"] = Notation([FORMAT], read, read)
