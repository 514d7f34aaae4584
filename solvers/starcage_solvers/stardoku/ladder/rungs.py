"""Rungs 1 to 4, in the order of asking. A *probe* asks one rule at one place."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from starcage_solvers.stardoku.ladder import bands, confinement, units
from starcage_solvers.stardoku.ladder.bits import Cells, each
from starcage_solvers.stardoku.ladder.sheet import Finding, Sheet


class Technique(IntEnum):
    AREA = 0
    CONFINEMENT = 1
    SQUEEZE = 2
    LAST_STAR = 3
    SHARES = 4


class Probe(NamedTuple):
    """The place is an area's number, a cell's bit, or a band's way with its two end lines."""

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
        rule = bands.squeeze if self.technique == Technique.SQUEEZE else bands.shares
        return rule(sheet.bands[self.place, self.first, self.last], sheet)

    def news(self, sheet: Sheet) -> tuple[Cells, Cells] | None:
        """The stars and the crosses of all its findings together. None on a contradiction."""
        place = remove = 0
        if self.technique == Technique.AREA:  # By far the commonest, so it makes no findings.
            area = sheet.areas[self.place]
            need, cells = sheet.need(area), area.cells & sheet.open
            if need <= 0:
                return None if need else (0, cells)
            shared = sheet.room.shared(cells, need)
            return shared and (shared[0], shared[1] & sheet.open)
        for finding in self.ask(sheet):
            if finding.impossible:
                return None
            place, remove = place | finding.place, remove | finding.remove
        return place, remove & ~place


def squeezes(sheet: Sheet) -> Iterator[Probe]:
    firsts = range(sheet.size - 1)
    return (Probe(Technique.SQUEEZE, way, line, line + 1) for way in (0, 1) for line in firsts)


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


def easiest(sheet: Sheet, asked: Iterable[Probe]) -> Finding | None:
    """Of rung 1, or else the first answer to one of the probes."""
    answers = (finding for probe in asked for finding in probe.ask(sheet))
    return next(chain(units.neighbours(sheet), units.counts(sheet), answers), None)
