"""Rungs 1 to 4, in the order of asking. A *probe* asks one rule at one place."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from starcage_solvers.stardoku.ladder import bands, confinement, units
from starcage_solvers.stardoku.ladder.bits import each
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


def band_probes(sheet: Sheet, technique: Technique) -> Iterator[Probe]:
    is_pair = technique is Technique.SQUEEZE
    return (Probe(technique, *x) for x in sheet.bands if not is_pair or x[2] - x[1] == 1)


def probes(sheet: Sheet, highest: int) -> Iterator[Probe]:
    """From rung 2 up. The areas with the fewest open cells come first: a player sees those best."""
    if highest >= 2:
        sizes = [(area.cells & sheet.open).bit_count() for area in sheet.areas]
        for number in sorted(range(len(sizes)), key=sizes.__getitem__):
            yield Probe(Technique.AREA, number)
    if highest >= 3:
        yield Probe(Technique.CONFINEMENT)
    if highest >= 4:
        yield from band_probes(sheet, Technique.SQUEEZE)
        yield from (Probe(Technique.LAST_STAR, x.bit_length() - 1) for x in each(sheet.open))
        yield from band_probes(sheet, Technique.SHARES)


def easiest(sheet: Sheet, asked: Iterable[Probe]) -> Finding | None:
    """Of rung 1, or else the first answer to one of the probes."""
    answers = (finding for probe in asked for finding in probe.ask(sheet))
    return next(chain(units.neighbours(sheet), units.counts(sheet), answers), None)
