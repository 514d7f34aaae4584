"""A Stardoku's next step, by the rules that a player uses, from the easiest up.

More stars and crosses never take a deduction away. So where the rungs up to any one get stuck
doesn't depend on the order of the steps, and the kernel can find it in its own order.
"""

from collections.abc import Iterator
from itertools import groupby

from starcage_common.messages import Message
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.notes import Notes
from starcage_solvers.hints.steps import (
    SUPPOSITION,
    Deduction,
    Mark,
    entries,
    joined,
    look_at,
    refutation,
)
from starcage_solvers.stardoku.ladder import lookahead, phrases
from starcage_solvers.stardoku.ladder.bits import Cells, union
from starcage_solvers.stardoku.ladder.finding import Finding
from starcage_solvers.stardoku.ladder.lookahead import Depth, Link
from starcage_solvers.stardoku.ladder.propagators import propagator_for, suppose
from starcage_solvers.stardoku.ladder.rungs import Probe, Technique, easiest, first_rung
from starcage_solvers.stardoku.ladder.sheet import Sheet
from starcage_solvers.stardoku.ladder.suspects import Suspects

SHORT = 80
"""A supposition of so few words ends the hunt for a shorter one."""


class StarNotes(Sheet, Notes):
    def __init__(self, puzzle: Stardoku, budget: Budget) -> None:
        super().__init__(puzzle, budget)
        self.propagator = propagator_for(self)
        self.suspects = Suspects(self.propagator, self.grid.size, budget)
        self.apply(entries(puzzle.givens))

    @property
    def solved(self) -> bool:
        """Cells that are still open count as empty."""
        return (
            not any(map(self.need, self.areas))
            and not self.stars & (self.blocked | self.grid.around(self.stars))
            and all(self.rules.news(n, 0, self.stars) for n in range(len(self.rules.cells)))
        )

    def deduce(self, highest: int) -> Deduction | None:
        finding = easiest(self, self.propagator.leads((self.open, self.stars), highest))
        if finding and finding.areas:
            links = [Link(Probe(Technique.AREA, number)) for number in finding.areas]
            step = self._refutation(finding.remove, links)
            return step and step._replace(technique=finding.technique, rung=finding.rung)
        return finding and self._deduction(finding)

    def suppose(self, words: int) -> Deduction | None:
        told = []
        for star, depth in self.suspects.likeliest((self.open, self.stars)):
            links = self.propagator.proof((self.open, self.stars), star, depth)
            if step := self._refutation(star, links):
                told.append(step)
                if len(step.links) <= 3 or step.words() <= SHORT:
                    break
        best = min(told, key=Deduction.words, default=None)
        return best if best and best.fits(words) else None

    def _refutation(self, star: Cells, links: list[Link]) -> Deduction | None:
        supposed = self.copy()
        (mark,), emptied = self._marks(star), supposed.put(star)
        if not (found := lookahead.replayed(supposed, links)):
            return None
        said = Message("stardoku_hints.suppose", star=mark[:2])
        line, where = self.rows[mark[0]].unit, phrases.subject(found[-1][0].reason)
        code = "stardoku_hints.try_star_in_line" if where is line else "stardoku_hints.try_star"
        return refutation(said, mark, self._marks(emptied), self._links(found))._replace(
            cells=self.grid.unpack(star | found[-1][0].about),
            nudge=Message(code, line=line, where=where),
            conclusion=self.claim(mark, False),
        )

    def rung_of_search(self) -> int:
        return max(StarNotes(self.puzzle, self.budget).grade(SUPPOSITION), SUPPOSITION)

    def contradiction(self, words: int) -> Deduction | None:
        if blocked := self.grid.unpack(self.stars & self.blocked):
            reason = Message("stardoku_hints.blocked", cells=blocked[0])
            return Deduction("contradiction", 1, reason, cells=blocked[:1], impossible=True)
        for finding in first_rung(self):
            if finding.impossible:
                return self._deduction(finding)
        sheet = self.copy()
        assumed = self._marks(sheet.put(self.stars))
        depths = Depth(1, False), Depth(4, False), Depth(2, True)
        proofs = (self.propagator.proof((sheet.open, sheet.stars), 0, depth) for depth in depths)
        chains = (lookahead.replayed(sheet, links) for links in proofs)
        told = (joined([*self._links(found)]) for found in chains if found)
        return next((why._replace(assumed=assumed) for why in told if why.fits(words)), None)

    def take_for_granted(self) -> list[Mark]:
        full = union(area.cells for area in self.areas if not self.need(area))
        return self._marks(self.put(self.stars, full))

    def apply(self, deduction: Deduction) -> None:
        stars = (mark[:2] for mark in deduction.place if mark[2])
        crosses = [mark[:2] for mark in deduction.place if not mark[2]]
        crosses += (mark[:2] for mark in deduction.remove)
        self.mark(self.grid.pack(stars), self.grid.pack(crosses))

    def choices(self) -> Iterator[Mark]:
        left = self.open
        tightest = sorted(
            (area for area in self.areas if area.cells & left),
            key=lambda area: (area.cells & left).bit_count() / (self.need(area) + 0.5),
        )
        for area in tightest:
            yield from self._marks(area.cells & left)
            left &= ~area.cells

    def claim(self, mark: Mark, holds: bool) -> Message:
        return phrases.claim([mark[:2]], holds)

    def grade(self, highest: int) -> int:
        """Uses these notes up, a rung at a time, which is quicker than a step at a time."""
        while (finding := easiest(self, ())) and not finding.impossible:
            self.mark(finding.place, finding.remove)
        if self.solved:
            return 1
        for rung in range(2, highest + 1):
            marks = self.open, self.stars
            if rung < SUPPOSITION:
                settled = self.propagator.settle(marks, rung)
            else:
                settled = suppose(self.propagator, marks, self.grid, lookahead.DEEPEST, self.budget)
            if settled is None:
                break
            self.open, self.stars = settled
            if self.solved:
                return rung
        return highest + 1

    def _marks(self, cells: Cells) -> list[Mark]:
        return [(row, column, 1) for row, column in self.grid.unpack(cells)]

    def _links(self, found: list[tuple[Finding, Cells]]) -> Iterator[Deduction]:
        """In fewer words than on their own. Areas that fill up in a row are told as one."""
        before = None
        for is_full, run in groupby(found, lambda link: link[0].technique == "full unit"):
            findings, emptied = zip(*run, strict=True)
            if is_full and findings[1:]:
                reason = phrases.now_full([finding.reason for finding in findings])
                merged = findings[0]._replace(reason=reason, about=union(x.about for x in findings))
                findings, emptied = (merged,), (union(emptied),)
            for finding, cells in zip(findings, emptied, strict=True):
                briefer = phrases.briefer(finding.reason, before)
                before = finding.reason
                yield self._deduction(finding._replace(reason=briefer), cells)

    def _deduction(self, finding: Finding, emptied: Cells = 0) -> Deduction:
        placed, removed = self.grid.unpack(finding.place), self.grid.unpack(finding.remove)
        why = [finding.reason, finding.sequel] if finding.sequel else [finding.reason]
        return Deduction(
            finding.technique,
            finding.rung,
            phrases.told(why, placed, removed),
            self._marks(finding.place),
            self._marks(finding.remove | emptied),
            self.grid.unpack(finding.about),
            finding.impossible,
            finding.nudge or look_at(phrases.subject(finding.reason)),
            phrases.conclusion(placed, removed, finding.summary),
            finding.is_explicit,
        )
