"""The Stardoku ladder: the rules that a player uses, from the easiest up.

More stars and crosses never take a deduction away. So where the rungs up to any one get stuck
doesn't depend on the order of the steps, and the generator's kernel can find it in its own order.
"""

from collections.abc import Callable, Iterable, Iterator

from starcage.models.stardoku.puzzle import Stardoku
from starcage.solvers import supposing
from starcage.solvers.budget import Budget
from starcage.solvers.stardoku.ladder import bands, confinement, lookahead, phrases, units
from starcage.solvers.stardoku.ladder.bits import Cells
from starcage.solvers.stardoku.ladder.sheet import Finding, Sheet
from starcage.solvers.steps import SUPPOSITION, Deduction, Mark
from starcage.solvers.wording import Phrase

RULES: tuple[tuple[int, Callable[[Sheet], Iterator[Finding]]], ...] = (
    (1, units.neighbours),
    (1, units.counts),
    (2, units.placements),
    (3, confinement.confinements),
    (4, bands.squeezes),
    (4, bands.debts),
)


class StarNotes(Sheet):
    @property
    def solved(self) -> bool:
        return (
            self.stars.bit_count() == self.size * self.quota
            and not self.stars & self.grid.around(self.stars)
            and not any(map(self.need, self.areas))
        )

    def deduce(self, highest: int) -> Deduction | None:
        for rung, rule in RULES:
            if rung <= highest and (finding := next(rule(self), None)):
                return self._deduction(finding)
        if highest >= SUPPOSITION and (failure := lookahead.briefest_failure(self)):
            star, chain = failure
            return supposing.refutation(self, *self._marks(star), map(self._deduction, chain))
        return None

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

    def _marks(self, cells: Cells) -> list[Mark]:
        return [(row, column, 1) for row, column in self.grid.unpack(cells)]

    def _deduction(self, finding: Finding) -> Deduction:
        unpack = self.grid.unpack
        return Deduction(
            finding.technique,
            finding.rung,
            phrases.concluded(finding.reason, unpack(finding.place), unpack(finding.remove)),
            self._marks(finding.place),
            self._marks(finding.remove),
            unpack(finding.read),
            finding.impossible,
        )


def start(puzzle: Stardoku, budget: Budget) -> StarNotes:
    return StarNotes(puzzle, budget)
