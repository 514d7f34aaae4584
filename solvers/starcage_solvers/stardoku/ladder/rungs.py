"""Rungs 1 to 4, in the order of asking. A *probe* asks one rule at one place."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from starcage_solvers.stardoku.ladder import bands, confinement, units
from starcage_solvers.stardoku.ladder.bits import each
from starcage_solvers.stardoku.ladder.finding import Finding, News, together
from starcage_solvers.stardoku.ladder.sheet import Sheet


class Technique(IntEnum):
    AREA = 0
    CONFINEMENT = 1
    SQUEEZE = 2
    LAST_STAR = 3
    SHARES = 4
    ADDED = 5


class Probe(NamedTuple):
    """The place is an area's or a rule's number, a cell's bit, or a band's way and end lines."""

    technique: int
    place: int = 0
    first: int = 0
    last: int = 0

    def ask(self, sheet: Sheet) -> Iterator[Finding]:
        match self.technique:
            case Technique.AREA:
                return units.revisit(sheet.areas[self.place], sheet)
            case Technique.CONFINEMENT:
                return confinement.confinements(sheet)
            case Technique.LAST_STAR:
                return bands.last_star(1 << self.place, sheet)
            case Technique.ADDED:
                return sheet.rules.findings(self.place, sheet.open, sheet.stars)
        rule = bands.squeeze if self.technique == Technique.SQUEEZE else bands.shares
        return rule(sheet.bands[self.place, self.first, self.last], sheet)

    def news(self, sheet: Sheet) -> News:
        """Of all its findings together."""
        if self.technique == Technique.AREA:  # By far the commonest, so it makes no findings.
            area = sheet.areas[self.place]
            need, cells = sheet.need(area), area.cells & sheet.open
            if need <= 0:
                return None if need else (0, cells)
            shared = sheet.room.shared(cells, need)
            return shared and (shared[0], shared[1] & sheet.open)
        if self.technique == Technique.ADDED:
            return sheet.rules.news(self.place, sheet.open, sheet.stars)
        return together(self.ask(sheet))


def squeezes(sheet: Sheet) -> Iterator[Probe]:
    for way, lines in enumerate((sheet.rows, sheet.columns)):
        yield from (Probe(Technique.SQUEEZE, way, n, n + 1) for n in range(len(lines) - 1))


def band_shares(sheet: Sheet) -> Iterator[Probe]:
    return (Probe(Technique.SHARES, *key) for key in sheet.bands)


def probes(sheet: Sheet, highest: int) -> Iterator[Probe]:
    """From rung 2 up. The areas with the fewest open cells come first: a player sees those best."""
    if highest >= 2:
        sizes = [(area.cells & sheet.open).bit_count() for area in sheet.areas]
        for number in sorted(range(len(sizes)), key=sizes.__getitem__):
            yield Probe(Technique.AREA, number)
    if highest >= 3:
        yield Probe(Technique.CONFINEMENT)
    if highest >= 4:
        yield from squeezes(sheet)
        yield from (Probe(Technique.LAST_STAR, x.bit_length() - 1) for x in each(sheet.open))
        yield from band_shares(sheet)


def first_rung(sheet: Sheet) -> Iterator[Finding]:
    yield from units.totals(sheet)
    yield from units.neighbours(sheet)
    yield from units.counts(sheet)
    yield from sheet.rules.all_findings(sheet.open, sheet.stars)


def easiest(sheet: Sheet, asked: Iterable[Probe]) -> Finding | None:
    """Of rung 1, or else the first answer to one of the probes."""
    answers = (finding for probe in asked for finding in probe.ask(sheet))
    return next(chain(first_rung(sheet), answers), None)
