"""Rung 4: bands of adjacent lines, and what lines and regions owe each other."""

from collections.abc import Iterator

from starcage_solvers.hints.wording import Phrase, Wording, either
from starcage_solvers.stardoku.ladder import phrases
from starcage_solvers.stardoku.ladder.bits import Cells, each, union
from starcage_solvers.stardoku.ladder.sheet import Area, Band, Finding, Sheet

SLACK = 1
"""A band is looked into only if its regions' bounds add up to within this of what it needs."""


def squeeze(band: Band, sheet: Sheet) -> Iterator[Finding]:
    """Two adjacent lines hold at most one star in each 2×2 block."""
    cells, need = band.cells & sheet.open, _need(band, sheet)
    blocks = _blocks(cells, band.across)
    if len(blocks) < need:
        yield Finding("contradiction", 4, phrases.SQUEEZED_OUT(**_about(band, need)), band.cells)
    elif len(blocks) == need:
        # The blocks can be laid from either end, and each star lies in both of its blocks.
        backwards = reversed(_blocks(cells, band.across[::-1]))
        blocks = [block & other for block, other in zip(blocks, backwards, strict=True)]
        yield from _one_in_each(sheet, blocks, phrases.SQUEEZE(**_about(band, need)), band.cells)


def _blocks(cells: Cells, across: list[Area]) -> list[Cells]:
    blocks = []
    for line, following in zip(across, [*across[1:], across[-1]], strict=True):
        if cells & line.cells:
            blocks.append(cells & (line.cells | following.cells))
            cells ^= blocks[-1]
    return blocks


def _one_in_each(sheet: Sheet, blocks: list[Cells], why: Phrase, pair: Cells) -> Iterator[Finding]:
    for block in blocks:
        touched = sheet.open
        for cell in each(block):
            touched &= sheet.grid.around(cell)
        if block.bit_count() == 1:
            yield Finding("squeeze", 4, why, pair, place=block, sequel=phrases.BLOCK())
        elif touched:
            where = phrases.BLOCK_TOUCHED(cells=either(sheet.grid.unpack(block)))
            yield Finding("squeeze", 4, why, pair, remove=touched, sequel=where)
    for region in sheet.regions:
        inside = [block for block in blocks if not block & ~region.cells]
        rest = region.cells & sheet.open & ~union(inside)
        if inside and rest and len(inside) >= sheet.need(region):
            fill = phrases.BLOCKS_FILL(unit=region.unit, count=len(inside))
            yield Finding("squeeze", 4, why, pair | region.cells, remove=rest, sequel=fill)


def debt(band: Band, sheet: Sheet) -> Iterator[Finding]:
    """What the other regions can't, or must, put in a band decides a region's share of it."""
    if not (band.lines[0].cells & sheet.open and band.lines[-1].cells & sheet.open):
        return  # A narrower band says the same.
    if (need := _need(band, sheet)) <= 0:
        return  # So do its lines.
    sheet.budget.check()
    inside, outside = sheet.open & band.cells, sheet.open & ~band.cells
    capacity = sheet.room.capacity
    regions = [(area, max(sheet.need(area), 0)) for area in sheet.regions if area.cells & inside]
    most = [capacity(area.cells & inside, lacks) for area, lacks in regions]
    least = [lacks - capacity(area.cells & outside, lacks) for area, lacks in regions]
    surplus, shortfall = sum(most) - need, need - sum(least)
    if min(surplus, shortfall) > SLACK:
        return
    about = _about(band, need)

    met = [area for area, _ in regions]
    bound = [area for area, share in zip(met, least, strict=True) if share]

    def finding(
        wording: Wording, others: list[Area], cells: Cells = 0, **blanks: object
    ) -> Finding:
        named = phrases.several([area.unit for area in others]) if others else None
        reason = wording(others=named, **about, **blanks)
        return Finding("band" if cells else "contradiction", 4, reason, band.cells | cells)

    if surplus < 0:
        yield finding(phrases.UNDERSUPPLIED, met, most=phrases.at_most(sum(most)))
    elif shortfall < 0:
        yield finding(phrases.OVERSUPPLIED, bound, total=sum(least))
    for (area, lacks), high, low in zip(regions, most, least, strict=True):
        if not area.cells & outside or min(surplus, shortfall) < 0:
            continue
        if surplus <= SLACK and (owed := high - surplus) > 0:
            others, theirs = [x for x in met if x is not area], phrases.at_most(need - owed)
            wording = phrases.OWED_INSIDE if others else phrases.OWED_ALONE
            basis = finding(wording, others, area.cells, unit=area.unit, most=theirs, owed=owed)
            yield from _pay(sheet, area, area.cells & inside, owed, basis, phrases.NONE_OUTSIDE)
        if shortfall <= SLACK and (owed := lacks - low - shortfall) > 0:
            others, total = [x for x in bound if x is not area], sum(least) - low
            wording = phrases.OWED_OUTSIDE if others else phrases.OWED_SURPLUS
            basis = finding(wording, others, area.cells, unit=area.unit, total=total, owed=owed)
            yield from _pay(sheet, area, area.cells & outside, owed, basis, phrases.NONE_INSIDE)


def _pay(
    sheet: Sheet, region: Area, part: Cells, owed: int, basis: Finding, no_more: Wording
) -> Iterator[Finding]:
    """What follows from at least `owed` stars in this part of the region."""
    if owed == sheet.need(region):
        rest, summary = region.cells & sheet.open & ~part, no_more(**basis.reason.blanks)
        yield basis._replace(sequel=phrases.OWES_ALL(rest=summary), remove=rest, summary=summary)
    used, empty = sheet.room.shared(part, owed) or (0, 0)
    if used:
        yield basis._replace(sequel=phrases.OWED_USES(), place=used)
    if empty & sheet.open:
        yield basis._replace(sequel=phrases.OWED_CROWDING(), remove=empty & sheet.open)


def last_star(cell: Cells, sheet: Sheet) -> Iterator[Finding]:
    """The last star of a line or region empties the rest of it, which others may need."""
    areas = [(area, need) for area in sheet.areas if (need := sheet.need(area))]
    filled = [area for area, need in areas if need == 1 and area.cells & cell]
    lost = sheet.open & (sheet.grid.around(cell) | union(area.cells for area in filled))
    for area, need in areas if filled else ():
        left, lacks = area.cells & sheet.open & ~lost, need - bool(area.cells & cell)
        if area.cells & lost and sheet.room.placement(left, lacks) is None:
            crossing = [other.unit for other in filled if other.cells & area.cells & lost]
            reason = phrases.LAST_STAR(filled=crossing, unit=area.unit, stars=phrases.stars(need))
            yield Finding("last star", 4, reason, area.cells | cell, remove=cell)


def _need(band: Band, sheet: Sheet) -> int:
    return sheet.quota * len(band.lines) - (band.cells & sheet.stars).bit_count()


def _about(band: Band, need: int) -> dict[str, object]:
    return {
        "lines": phrases.band(band.lines[0].unit, band.lines[-1].unit),
        "stars": phrases.stars(need),
    }
