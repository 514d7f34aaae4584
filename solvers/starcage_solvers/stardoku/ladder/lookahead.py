"""Rung 5: suppose a star, and look a few rounds ahead.

In a *round*, new stars cross out their neighbours, and then all rules speak at once. A limit on
rounds, unlike one on steps, doesn't depend on the order of the steps.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from starcage_solvers.stardoku.ladder import bands, units
from starcage_solvers.stardoku.ladder.bits import Cells, union
from starcage_solvers.stardoku.ladder.sheet import Finding, Rule, Sheet


class Depth(NamedTuple):
    rounds: int
    bands: bool
    """Whether squeezes and debts join the rules of rungs 1 and 2."""


DEEPEST = Depth(12, True)
DEPTHS = (Depth(2, False), *(Depth(rounds, True) for rounds in (1, 2, 3, 4, 6)), DEEPEST)
"""From the easiest up."""


class Link(NamedTuple):
    rule: Rule
    finding: Finding


def failure(sheet: Sheet, star: Cells, depth: Depth) -> list[Link] | None:
    """All that follows from the star, if that ends in a contradiction."""
    links: list[Link] = []
    unseen, sheet = sheet.open, _with_star(sheet, star)
    for _ in range(depth.rounds):
        if unseen == sheet.open:
            break
        sheet.budget.check()
        if not _speak(sheet, iter([units.neighbours]), links):
            return links
        changed, unseen = unseen ^ sheet.open, sheet.open
        if not _speak(sheet, _rules(sheet, changed, depth), links):
            return links
    return None


def shortened(sheet: Sheet, star: Cells, links: list[Link]) -> list[Finding]:
    """A chain to a contradiction that can't do without any of its links."""
    start = _with_star(sheet, star)
    links = _traced(links)
    for index in reversed(range(len(links) - 1)):
        if index < len(links) - 1:
            links = _replayed(start, links[:index] + links[index + 1 :]) or links
    return [link.finding for link in _traced(_replayed(start, links) or links)]


def _with_star(sheet: Sheet, star: Cells) -> Sheet:
    sheet = sheet.copy()
    sheet.mark(star, 0)
    return sheet


def _rules(sheet: Sheet, changed: Cells, depth: Depth) -> Iterator[Rule]:
    yield from (partial(units.revisit, area) for area in sheet.areas if area.cells & changed)
    if depth.bands:
        yield from (partial(bands.squeeze, band) for band in sheet.bands if len(band.lines) == 2)
        yield from (partial(bands.debt, band) for band in sheet.bands)


def _speak(sheet: Sheet, rules: Iterator[Rule], links: list[Link]) -> bool:
    """Add what the rules find to the sheet and to `links`. False on a contradiction."""
    found = []
    for rule in rules:
        for finding in rule(sheet):
            if finding.impossible:
                links.append(Link(rule, finding))
                return False
            found.append(Link(rule, finding))
    # Where one rule wants a star and another a cross, the star goes in, and fails next round.
    placed = union(link.finding.place for link in found)
    for rule, finding in found:
        finding = _cut(finding, finding.place & sheet.open | finding.remove & sheet.open & ~placed)
        if not finding.impossible:
            links.append(Link(rule, finding))
            sheet.mark(finding.place, finding.remove)
    return True


def _cut(finding: Finding, cells: Cells) -> Finding:
    return finding._replace(place=finding.place & cells, remove=finding.remove & cells)


def _traced(links: list[Link]) -> list[Link]:
    """The links, cut down to the cells that later ones read."""
    kept = [links[-1]]
    read = links[-1].finding.about | links[-1].finding.background
    for rule, finding in reversed(links[:-1]):
        if (finding.place | finding.remove) & read:
            kept.append(Link(rule, _cut(finding, read)))
            read |= finding.about | finding.background
    return kept[::-1]


def _replayed(sheet: Sheet, links: list[Link]) -> list[Link] | None:
    """Ask each link's rule again, one after another. None unless a contradiction still follows."""
    sheet = sheet.copy()
    replayed: list[Link] = []
    for rule, old in links:
        for new in list(rule(sheet)):
            if new.impossible:
                return [*replayed, Link(rule, new)]
            if wanted := (new.place & old.place | new.remove & old.remove) & sheet.open:
                replayed.append(Link(rule, _cut(new, wanted)))
                sheet.mark(new.place & wanted, new.remove & wanted)
    return None
