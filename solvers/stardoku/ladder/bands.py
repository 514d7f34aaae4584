"""Rung 4: bands of adjacent lines."""

from collections.abc import Iterator

from starcage.solvers.stardoku.ladder import phrases
from starcage.solvers.stardoku.ladder.bits import Cells, each, union
from starcage.solvers.stardoku.ladder.sheet import Area, Finding, Sheet
from starcage.solvers.wording import Phrase, either, sentences

SLACK = 1
"""A band is looked into only if its regions' bounds add up to within this of what it needs."""


def squeezes(sheet: Sheet) -> Iterator[Finding]:
    """Two adjacent lines hold at most one star in each 2×2 block."""
    for lines, across in (sheet.rows, sheet.columns), (sheet.columns, sheet.rows):
        for first, second in zip(lines, lines[1:], strict=False):
            pair, need = first.cells | second.cells, sheet.need(first) + sheet.need(second)
            blocks = _blocks(pair & sheet.open, across)
            if len(blocks) <= need:
                about = {"lines": phrases.band(first.unit, second.unit), "stars": phrases.stars(need)}
                if len(blocks) < need:
                    yield Finding("contradiction", 4, phrases.SQUEEZED_OUT(**about), pair)
                else:
                    yield from _one_in_each(sheet, blocks, phrases.SQUEEZE(**about), pair)


def _blocks(cells: Cells, across: list[Area]) -> list[Cells]:
    blocks = []
    for line, following in zip(across, [*across[1:], across[-1]], strict=True):
        if cells & line.cells:
            blocks.append(cells & (line.cells | following.cells))
            cells ^= blocks[-1]
    return blocks


def _one_in_each(sheet: Sheet, blocks: list[Cells], why: Phrase, pair: Cells) -> Iterator[Finding]:
    for block in blocks:
        if block.bit_count() == 1:
            reason = sentences([why, phrases.BLOCK(cells=sheet.grid.unpack(block))])
            yield Finding("squeeze", 4, reason, pair, place=block)
            continue
        touched = sheet.open
        for cell in each(block):
            touched &= sheet.grid.around(cell)
        if touched:
            where = phrases.BLOCK_TOUCHED(cells=either(sheet.grid.unpack(block)))
            yield Finding("squeeze", 4, sentences([why, where]), pair, remove=touched)
    for region in sheet.regions:
        inside = [block for block in blocks if not block & ~region.cells]
        rest = region.cells & sheet.open & ~union(inside)
        if inside and rest and len(inside) >= sheet.need(region):
            fill = phrases.BLOCKS_FILL(unit=region.unit)
            yield Finding("squeeze", 4, sentences([why, fill]), pair | region.cells, remove=rest)


def debts(sheet: Sheet) -> Iterator[Finding]:
    """What the other regions can't, or must, put in a band decides a region's share of it."""
    parts = [(area, area.cells & sheet.open, sheet.need(area)) for area in sheet.regions]
    for width in range(1, sheet.size):
        sheet.budget.check()
        for lines in sheet.rows, sheet.columns:
            for start in range(sheet.size - width + 1):
                band = lines[start : start + width]
                if band[0].cells & sheet.open and band[-1].cells & sheet.open:
                    yield from _debts(sheet, band, parts)


def _debts(
    sheet: Sheet, band: list[Area], parts: list[tuple[Area, Cells, int]]
) -> Iterator[Finding]:
    cells, capacity = union(line.cells for line in band), sheet.room.capacity
    need = sheet.quota * len(band) - (cells & sheet.stars).bit_count()
    parts = [part for part in parts if part[1] & cells]
    most = [capacity(part & cells, lacks) for _, part, lacks in parts]
    least = [lacks - capacity(part & ~cells, lacks) for _, part, lacks in parts]
    surplus, shortfall = sum(most) - need, need - sum(least)
    if min(surplus, shortfall) > SLACK:
        return
    about = {"lines": phrases.band(band[0].unit, band[-1].unit), "stars": phrases.stars(need)}
    if surplus < 0:
        yield Finding("contradiction", 4, phrases.UNDERSUPPLIED(total=sum(most), **about), cells)
    elif shortfall < 0:
        yield Finding("contradiction", 4, phrases.OVERSUPPLIED(total=sum(least), **about), cells)
    else:
        for (region, part, lacks), high, low in zip(parts, most, least, strict=True):
            if surplus <= SLACK and (owed := high - surplus) > 0:
                why = phrases.OWED_INSIDE(unit=region.unit, others=need - owed, owed=owed, **about)
                yield from _pay(sheet, region, part & cells, owed, why, cells)
            if shortfall <= SLACK and (owed := lacks - low - shortfall) > 0:
                others = sum(least) - low
                why = phrases.OWED_OUTSIDE(unit=region.unit, others=others, owed=owed, **about)
                yield from _pay(sheet, region, part & ~cells, owed, why, cells)


def _pay(
    sheet: Sheet, region: Area, part: Cells, owed: int, why: Phrase, band: Cells
) -> Iterator[Finding]:
    """What follows from at least `owed` stars in this part of the region."""

    def finding(follows: Phrase, place: Cells = 0, remove: Cells = 0) -> Finding:
        return Finding("band", 4, sentences([why, follows]), band | region.cells, place, remove)

    if owed == sheet.need(region) and (rest := region.cells & sheet.open & ~part):
        yield finding(phrases.OWES_ALL(), remove=rest)
    used, empty = sheet.room.shared(part, owed) or (0, 0)
    if used:
        yield finding(phrases.OWED_USES(cells=sheet.grid.unpack(used)), place=used)
    if empty := empty & sheet.open:
        yield finding(phrases.OWED_CROWDING(cells=either(sheet.grid.unpack(empty))), remove=empty)
