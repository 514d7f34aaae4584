"""The Stardoku ladder: the rules that a player uses, from the easiest up.

More stars and crosses never take a deduction away. So where the rungs up to any one get stuck
doesn't depend on the order of the steps, and the kernel can find it in its own order.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import supposing
from starcage_solvers.hints.steps import SUPPOSITION, Deduction, Mark, entries
from starcage_solvers.hints.wording import Phrase
from starcage_solvers.stardoku.ladder import lookahead, phrases
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each
from starcage_solvers.stardoku.ladder.propagators import new_propagator, suppose
from starcage_solvers.stardoku.ladder.rungs import easiest
from starcage_solvers.stardoku.ladder.sheet import Area, Finding, Sheet


class StarNotes(Sheet):
    def __init__(self, puzzle: Stardoku, budget: Budget) -> None:
        pack = Grid(puzzle.size).pack
        regions = [Area(pack(unit.cells), unit) for unit in puzzle.units if unit.rule == "region"]
        super().__init__(regions, puzzle.stars, budget)
        self.propagator = new_propagator(puzzle.size, puzzle.stars, budget)
        self.propagator.divide([region.cells for region in regions])
        self.apply(entries(puzzle.givens))

    @property
    def solved(self) -> bool:
        return (
            self.stars.bit_count() == self.size * self.quota
            and not self.stars & self.grid.around(self.stars)
            and not any(map(self.need, self.areas))
        )

    def deduce(self, highest: int) -> Deduction | None:
        if finding := easiest(self, highest):
            return self._deduction(finding)
        return self._supposition() if highest >= SUPPOSITION else None

    def apply(self, deduction: Deduction) -> None:
        stars = (mark[:2] for mark in deduction.place if mark[2])
        crosses = [mark[:2] for mark in deduction.place if not mark[2]]
        crosses += (mark[:2] for mark in deduction.remove)
        self.mark(self.grid.pack(stars), self.grid.pack(crosses))

    def suspects(self) -> Iterable[Mark]:
        return ()  # `deduce` has its own rung 5.

    def choices(self) -> Iterator[Mark]:
        left = self.open
        tightest = sorted(
            (area for area in self.areas if area.cells & left),
            key=lambda area: (area.cells & left).bit_count() / (self.need(area) + 0.5),
        )
        for area in tightest:
            yield from self._marks(area.cells & left)
            left &= ~area.cells

    def claim(self, mark: Mark, holds: bool) -> Phrase:
        return (phrases.IS_STAR if holds else phrases.IS_EMPTY)(cells=mark[:2])

    def _supposition(self) -> Deduction | None:
        """The shortest of a few chains, from the easiest depth that has any."""
        for depth in lookahead.DEPTHS:
            chains = {
                star: lookahead.shortened(self, star, links)
                for star in islice(self._failing(depth), supposing.COMPARED)
                if (links := lookahead.failure(self, star, depth))
            }
            if chains:
                star, chain = min(chains.items(), key=lambda item: len(item[1]))
                step = supposing.refutation(self, self._marks(star)[0], map(self._deduction, chain))
                return step._replace(cells=self.grid.unpack(star | chain[-1].about))
        return None

    def _failing(self, depth: lookahead.Depth) -> Iterator[Cells]:
        for row in self.grid.rows:
            self.budget.check()
            yield from each(self.propagator.failing((self.open, self.stars), row, depth))

    def _marks(self, cells: Cells) -> list[Mark]:
        return [(row, column, 1) for row, column in self.grid.unpack(cells)]

    def _deduction(self, finding: Finding) -> Deduction:
        unpack = self.grid.unpack
        why = [finding.reason, finding.sequel] if finding.sequel else [finding.reason]
        return Deduction(
            finding.technique,
            finding.rung,
            phrases.concluded(why, unpack(finding.place), unpack(finding.remove)),
            self._marks(finding.place),
            self._marks(finding.remove),
            unpack(finding.about),
            finding.impossible,
        )


def grade(puzzle: Stardoku, budget: Budget, highest: int) -> int:
    """A shortcut for `explaining.grade`, which takes a rung at a time, not a step."""
    notes = StarNotes(puzzle, budget)
    while (finding := easiest(notes, 1)) and not finding.impossible:
        notes.mark(finding.place, finding.remove)
    if notes.solved:
        return 1
    for rung in range(2, highest + 1):
        marks = notes.open, notes.stars
        if rung < SUPPOSITION:
            settled = notes.propagator.settle(marks, rung)
        else:
            settled = suppose(notes.propagator, marks, notes.grid, lookahead.DEEPEST, budget)
        if settled is None:
            break
        notes.open, notes.stars = settled
        if notes.solved:
            return rung
    return highest + 1
