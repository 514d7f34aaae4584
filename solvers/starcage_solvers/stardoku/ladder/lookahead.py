"""Rung 5: suppose a star, and look a few rounds ahead.

In a *round*, new stars cross out their neighbours, and then all rules apply at once. A limit on
rounds, unlike one on steps, doesn't depend on the order of the steps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from starcage_solvers.stardoku.ladder.bits import Cells
from starcage_solvers.stardoku.ladder.finding import Finding
from starcage_solvers.stardoku.ladder.rungs import Probe, Technique, band_shares, squeezes
from starcage_solvers.stardoku.ladder.sheet import Sheet


class Depth(NamedTuple):
    rounds: int
    bands: bool
    """Whether squeezes and the shares of bands join the rules of rungs 1 and 2."""
    orders: int = 1
    """In how many orders the probes are asked, to find a shorter proof."""


DEEPEST = Depth(12, True)


class Link(NamedTuple):
    """A probe in a chain, and the marks that are wanted of it."""

    probe: Probe
    place: Cells = -1
    remove: Cells = -1


def fails(sheet: Sheet, star: Cells, depth: Depth) -> bool:
    bands = [*squeezes(sheet), *band_shares(sheet)] if depth.bands else []
    unseen, sheet = sheet.open, sheet.copy()
    sheet.mark(star, 0)
    for _ in range(depth.rounds):
        if unseen == sheet.open:
            break
        sheet.budget.check()
        touched = sheet.grid.around(sheet.stars)
        if touched & sheet.stars:
            return True
        sheet.mark(0, touched)
        changed, unseen = unseen ^ sheet.open, sheet.open
        areas = [Probe(Technique.AREA, n) for n, x in enumerate(sheet.areas) if x.cells & changed]
        added = [Probe(Technique.ADDED, number) for number in sheet.rules.meeting(changed)]
        place = remove = 0
        for probe in areas + added + bands:
            if (news := probe.news(sheet)) is None:
                return True
            place, remove = place | news[0], remove | news[1]
        # Where one rule wants a star and another a cross, the star goes in, and fails next round.
        sheet.mark(place, remove)
    return False


def replayed(sheet: Sheet, links: list[Link]) -> list[tuple[Finding, Cells]]:
    """What the links find, each of the sheet as it is by then, with all the cells that it empties.

    Empty unless they end in a contradiction.
    """
    sheet, found = sheet.copy(), []
    for link in links:
        for finding in _answers(sheet, link):
            found.append((finding, sheet.put(finding.place, finding.remove)))
            if finding.impossible:
                return found
    return []


def _equivalents(probe: Probe, sheet: Sheet) -> Iterator[Probe]:
    """The lines beyond a band say what the band does. If they are fewer, they say it sooner."""
    if probe.technique == Technique.SHARES:
        lines = (sheet.rows, sheet.columns)[probe.place]
        band = range(probe.first, probe.last + 1)
        rest = [n for n, line in enumerate(lines) if line.cells & sheet.open and n not in band]
        if rest and rest[-1] - rest[0] + 1 < len(band):
            yield probe._replace(first=rest[0], last=rest[-1])
    yield probe


def _answers(sheet: Sheet, link: Link) -> Iterator[Finding]:
    """Asks anew after each, as the caller marks the sheet in between."""
    wanted = link.place | link.remove
    while wanted <= 0 or wanted & sheet.open:
        findings = [x for probe in _equivalents(link.probe, sheet) for x in probe.ask(sheet)]
        useful = (x for x in findings if x.place & link.place or x.remove & link.remove)
        finding = next((x for x in findings if x.impossible), None) or next(useful, None)
        if not finding:
            return
        yield finding if finding.summary else finding._replace(remove=finding.remove & link.remove)
