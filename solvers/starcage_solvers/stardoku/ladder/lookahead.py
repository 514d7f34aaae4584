"""Rung 5: suppose a star, and look a few rounds ahead.

In a *round*, new stars cross out their neighbours, and then all rules speak at once. A limit on
rounds, unlike one on steps, doesn't depend on the order of the steps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from starcage_solvers.stardoku.ladder import units
from starcage_solvers.stardoku.ladder.bits import Cells, union
from starcage_solvers.stardoku.ladder.rungs import Probe, Technique, band_probes
from starcage_solvers.stardoku.ladder.sheet import Finding, Sheet


class Depth(NamedTuple):
    rounds: int
    bands: bool
    """Whether squeezes and the shares of bands join the rules of rungs 1 and 2."""
    orders: int = 1
    """In how many orders the kernel asks its probes, to find a shorter proof."""


DEEPEST = Depth(12, True)


class Link(NamedTuple):
    """A probe in a chain, and the marks that are wanted of it."""

    probe: Probe
    place: Cells = -1
    remove: Cells = -1


def fails(sheet: Sheet, star: Cells, depth: Depth) -> bool:
    unseen, sheet = sheet.open, sheet.copy()
    sheet.mark(star, 0)
    for _ in range(depth.rounds):
        if unseen == sheet.open:
            break
        sheet.budget.check()
        if not _speak(sheet, units.neighbours(sheet)):
            return True
        changed, unseen = unseen ^ sheet.open, sheet.open
        if not _speak(sheet, (x for ask in _probes(sheet, changed, depth) for x in ask.ask(sheet))):
            return True
    return False


def proof(sheet: Sheet, star: Cells, depth: Depth) -> list[Link]:
    """Links from a star, if there is one, to a contradiction that needs each. Empty if none."""
    start = sheet.copy()
    changed = start.put(star) | star if star else sheet.grid.all
    sheet, links = start.copy(), list[Link]()
    for _ in range(depth.rounds):
        before = sheet.open
        for probe in _probes(sheet, changed, depth):
            for finding in _answers(sheet, Link(probe)):
                links += [Link(probe)] * (links[-1:] != [Link(probe)])
                if finding.impossible:
                    return _needed(start, links)
                sheet.put(finding.place, finding.remove)
        changed = before ^ sheet.open
        if not changed:
            break
    return []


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


def _needed(sheet: Sheet, links: list[Link]) -> list[Link]:
    for at in reversed(range(len(links) - 1)):
        if replayed(sheet, fewer := links[:at] + links[at + 1 :]):
            links = fewer
    return links


def _answers(sheet: Sheet, link: Link) -> Iterator[Finding]:
    """Asks anew after each, as the caller marks the sheet in between."""
    wanted = link.place | link.remove
    while wanted <= 0 or wanted & sheet.open:
        findings = list(link.probe.ask(sheet))
        useful = (x for x in findings if x.place & link.place or x.remove & link.remove)
        finding = next((x for x in findings if x.impossible), None) or next(useful, None)
        if not finding:
            return
        yield finding if finding.summary else finding._replace(remove=finding.remove & link.remove)


def _probes(sheet: Sheet, changed: Cells, depth: Depth) -> Iterator[Probe]:
    for number, area in enumerate(sheet.areas):
        if area.cells & changed:
            yield Probe(Technique.AREA, number)
    if depth.bands:
        yield from band_probes(sheet, Technique.SQUEEZE)
        yield from band_probes(sheet, Technique.SHARES)


def _speak(sheet: Sheet, findings: Iterator[Finding]) -> bool:
    """Mark all that was found, at once. False on a contradiction."""
    found = []
    for finding in findings:
        if finding.impossible:
            return False
        found.append(finding)
    # Where one rule wants a star and another a cross, the star goes in, and fails next round.
    sheet.mark(union(x.place for x in found) & sheet.open, union(x.remove for x in found))
    return True
