"""Which probes lead from a supposed star to a contradiction, in few words.

The twin of ladder_proofs.hpp. The proof that is found decides the steps and the score, so both
must make every choice alike.
"""

from collections.abc import Iterator
from typing import NamedTuple

from starcage_solvers.stardoku.ladder.bands import tight_bounds
from starcage_solvers.stardoku.ladder.bits import Cells, each
from starcage_solvers.stardoku.ladder.lookahead import Depth, Link
from starcage_solvers.stardoku.ladder.rungs import Probe, Technique, squeezes
from starcage_solvers.stardoku.ladder.sheet import Sheet

WORDS: dict[int, int] = {
    Technique.AREA: 11,
    Technique.SQUEEZE: 22,
    Technique.SHARES: 34,
    Technique.ADDED: 20,
}
"""About the length of a link's reason, without its cells."""
WORDS_IF_FULL = 4


class Proof(NamedTuple):
    words: int
    links: list[Link]


def refute(sheet: Sheet, star: Cells, depth: Depth) -> Proof | None:
    """From this star, or without one from the sheet as it is."""
    sheet = sheet.copy()
    changed = sheet.put(star) | star if star else sheet.grid.all
    proofs = []
    for order in range(depth.orders):
        if not (asked := _follow(sheet.copy(), changed, depth, order)):
            break
        proofs.append(_trimmed(sheet, _needed(asked)))
    return min(proofs, key=lambda proof: proof.words, default=None)


def _follow(sheet: Sheet, changed: Cells, depth: Depth, order: int) -> list[tuple[Probe, Sheet]]:
    """The probes that had news, each with the sheet before it. Empty unless the last one fails."""
    asked = []
    for probe in _in_turn(sheet, changed, depth, order):
        if (news := probe.news(sheet)) != (0, 0):
            asked.append((probe, sheet.copy()))
            if news is None:
                return asked
            _take(sheet, *news)
    return []


def _in_turn(sheet: Sheet, changed: Cells, depth: Depth, order: int) -> Iterator[Probe]:
    """Round after round, the easy probes first. The caller marks the sheet in between."""
    areas = [*enumerate(sheet.areas)]
    start = order // 2 * (sheet.grid.size + 3) % len(areas)
    areas = (areas[start:] + areas[:start])[:: -1 if order % 2 else 1]
    for rounds_left in reversed(range(depth.rounds)):
        if not changed:
            return
        sheet.budget.check()
        before = sheet.open
        for only_full in True, False:
            for number, area in areas:
                is_changed = area.cells & (changed | before ^ sheet.open)
                if is_changed and not (only_full and sheet.need(area) > 0):
                    yield Probe(Technique.AREA, number)
        for number in sheet.rules.meeting(changed | before ^ sheet.open):
            yield Probe(Technique.ADDED, number)
        if order % 4 > 1 and rounds_left and before != sheet.open:  # Bands only if need be.
            changed |= before ^ sheet.open
            continue
        if depth.bands:
            yield from squeezes(sheet)
            tight = [x for x, band in sheet.bands.items() if any(tight_bounds(band, sheet))]
            yield from (Probe(Technique.SHARES, *key) for key in sorted(tight))
        changed = before ^ sheet.open


def _needed(asked: list[tuple[Probe, Sheet]]) -> list[Link]:
    """Works back from the contradiction. Bisection finds the shortest start of the probes after
    which the needed ones still fail; the last probe of that start is then needed too."""
    probes, sheets = zip(*asked, strict=True)
    end = len(probes) - 1
    links = [Link(probes[end])]
    while end and not _fails(sheets[0], links):
        low = 0
        while low + 1 < end:
            middle = (low + end) // 2
            low, end = (low, middle) if _fails(sheets[middle], links) else (middle, end)
        end -= 1
        links.insert(0, Link(probes[end]))
    sheet, marked = sheets[0].copy(), []
    for probe, _, _ in links:
        news = probe.news(sheet)
        marked.append(Link(probe, *news or (0, 0)))
        if news is None:
            break
        _take(sheet, *news)
    return marked


def _trimmed(sheet: Sheet, links: list[Link]) -> Proof:
    """Each link keeps only the crosses that the rest needs. A full area needs no list of them."""
    words, stars = 0, sheet.stars
    for at, (probe, place, remove) in enumerate(links):
        area = sheet.areas[probe.place] if probe.technique == Technique.AREA else None
        if area and (area.cells & stars).bit_count() >= area.quota:
            words += WORDS_IF_FULL
            continue
        for cell in each(remove):
            fewer = Link(probe, place, links[at].remove ^ cell)
            if _fails(sheet, [*links[:at], fewer, *links[at + 1 :]]):
                links[at] = fewer
        width = probe.last - probe.first if probe.technique == Technique.SHARES else 0
        words += WORDS[probe.technique] + width + (place | links[at].remove).bit_count()
        stars |= place
    return Proof(words, links)


def _fails(sheet: Sheet, links: list[Link]) -> bool:
    sheet = sheet.copy()
    for probe, place, remove in links:
        if (news := probe.news(sheet)) is None:
            return True
        _take(sheet, news[0] & place, news[1] & remove)
    return False


def _take(sheet: Sheet, place: Cells, remove: Cells) -> None:
    """Of two stars that touch, only the first goes in."""
    sheet.mark(0, remove)
    for star in each(place):
        sheet.put(star & sheet.open)
