"""Rung 1: what each of a user's own rules says. There may be thousands, so answers are kept."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from starcage_common.messages import Message
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import added
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, union
from starcage_solvers.stardoku.ladder.finding import Finding, News, together

REMEMBERED = 50_000


class AddedRules:
    """A rule goes by its number."""

    def __init__(self, puzzle: Stardoku, grid: Grid, budget: Budget) -> None:
        self.puzzle, self.grid, self.budget = puzzle, grid, budget
        self.cells = [grid.pack(rule.cells) for rule in puzzle._added]
        self._covered = union(self.cells)
        self._numbers = defaultdict(list)
        for number, rule in enumerate(puzzle._added):
            for cell in rule.cells:
                self._numbers[cell].append(number)
        self._remembered = lru_cache(REMEMBERED)(self._news)
        self._last = grid.all, grid.all  # No position has this for any cell.
        self._pending: set[int] = set()

    def meeting(self, cells: Cells) -> list[int]:
        """The rules that have one of these cells."""
        met = (self._numbers[cell] for cell in self.grid.unpack(cells & self._covered))
        return sorted(set[int]().union(*met))

    def all_findings(self, open_cells: Cells, stars: Cells) -> Iterator[Finding]:
        """The first of each rule. One that had nothing to say waits until its cells change."""
        self._pending.update(self.meeting(open_cells ^ self._last[0] | stars ^ self._last[1]))
        self._last = open_cells, stars
        for number in sorted(self._pending):
            if finding := next(self.findings(number, open_cells, stars), None):
                yield finding
            else:
                self._pending.discard(number)

    def findings(self, number: int, open_cells: Cells, stars: Cells) -> Iterator[Finding]:
        grid, unit = self.grid, self.puzzle._added_units[number]
        bits = (row * grid.stride + column for row, column in unit.cells)
        candidates = [(0, 1) if open_cells >> bit & 1 else (stars >> bit & 1,) for bit in bits]
        self.budget.check()
        for found in added.deductions(self.puzzle, number, candidates):
            reason = Message("stardoku_hints.by_rule", unit=unit, reason=found.reason)
            basis = Finding("contradiction", 1, reason, self.cells[number], nudge=found.nudge)
            place, remove = (
                grid.pack(x[:2] for x in marks) for marks in (found.place, found.remove)
            )
            if found.impossible:
                yield basis
            elif touching := place & grid.around(place):
                pair = grid.unpack(grid.pair(touching))
                yield basis._replace(sequel=Message("stardoku_hints.would_touch", cells=pair))
            else:
                basis = basis._replace(technique=found.technique, is_explicit=False)
                both = basis._replace(place=place), basis._replace(remove=remove)
                yield from (finding for finding in both if not finding.impossible)

    def news(self, number: int, open_cells: Cells, stars: Cells) -> News:
        cells = self.cells[number]
        return self._remembered(number, open_cells & cells, stars & cells)

    def _news(self, number: int, open_cells: Cells, stars: Cells) -> News:
        return together(self.findings(number, open_cells, stars))
