"""Rung 4: bands of adjacent lines, and the share of their stars that each region has."""

from collections.abc import Iterator
from typing import NamedTuple

from starcage_common.messages import Message, either
from starcage_solvers.stardoku.ladder import phrases
from starcage_solvers.stardoku.ladder.bits import Cells, each, union
from starcage_solvers.stardoku.ladder.finding import Finding, NewStars
from starcage_solvers.stardoku.ladder.sheet import Area, Band, Sheet

SLACK = 1
"""A band is looked into only if its regions' bounds add up to within this of what it needs."""


def squeeze(band: Band, sheet: Sheet) -> Iterator[Finding]:
    """Two adjacent lines hold at most one star in each 2×2 block."""
    cells, need = band.cells & sheet.open, _need(band, sheet)
    blocks = _blocks(cells, band.across)
    if len(blocks) < need:
        reason = Message("stardoku_hints.too_few_blocks", **_about(band, sheet))
        yield Finding("contradiction", 4, reason, band.cells)
    elif len(blocks) == need:
        # The blocks can be laid from either end, and each star lies in both of its blocks.
        backwards = reversed(_blocks(cells, band.across[::-1]))
        blocks = [block & other for block, other in zip(blocks, backwards, strict=True)]
        reason = Message("stardoku_hints.squeeze", **_about(band, sheet))
        yield from _one_in_each(sheet, blocks, reason, band.cells)


def _blocks(cells: Cells, across: list[Area]) -> list[Cells]:
    blocks = []
    for line, following in zip(across, [*across[1:], across[-1]], strict=True):
        if cells & line.cells:
            blocks.append(cells & (line.cells | following.cells))
            cells ^= blocks[-1]
    return blocks


def _one_in_each(sheet: Sheet, blocks: list[Cells], why: Message, pair: Cells) -> Iterator[Finding]:
    for block in blocks:
        touched = sheet.open
        for cell in each(block):
            touched &= sheet.grid.around(cell)
        if block.bit_count() == 1:
            alone = Message("stardoku_hints.one_cell_block")
            yield Finding("squeeze", 4, why, pair, place=block, sequel=alone)
        elif touched:
            where = Message("stardoku_hints.block_touched", cells=either(sheet.grid.unpack(block)))
            yield Finding("squeeze", 4, why, pair, remove=touched, sequel=where)
    for region in sheet.regions:
        inside = [block for block in blocks if not block & ~region.cells]
        rest = region.cells & sheet.open & ~union(inside)
        if inside and rest and len(inside) >= sheet.need(region):
            count = sheet.to_come(len(inside), union(inside))
            fill = Message("stardoku_hints.blocks_fill", unit=region.unit, count=count)
            yield Finding("squeeze", 4, why, pair | region.cells, remove=rest, sequel=fill)


class Bounds(NamedTuple):
    """On the stars that a region can still put in a band."""

    region: Area
    least: int
    most: int


def tight_bounds(band: Band, sheet: Sheet) -> Iterator[list[Bounds]]:
    """For each set whose regions in the band come close enough to decide anything."""
    if not (band.lines[0].cells & sheet.open and band.lines[-1].cells & sheet.open):
        return  # A narrower band says the same.
    if (need := _need(band, sheet)) <= 0:
        return  # So do its lines.
    sheet.budget.check()
    inside, outside = sheet.open & band.cells, sheet.open & ~band.cells
    capacity = sheet.room.capacity
    for regions in sheet.region_sets:
        met = [(area, max(sheet.need(area), 0)) for area in regions if area.cells & inside]
        most = [capacity(area.cells & inside, lacks) for area, lacks in met]
        least = [lacks - capacity(area.cells & outside, lacks) for area, lacks in met]
        if min(sum(most) - need, need - sum(least)) <= SLACK:
            yield [*map(Bounds, (area for area, _ in met), least, most)]


def shares(band: Band, sheet: Sheet) -> Iterator[Finding]:
    """What the other regions can't, or must, put in a band decides a region's share of it."""
    for bounds in tight_bounds(band, sheet):
        yield from _shares(band, sheet, bounds)


def _shares(band: Band, sheet: Sheet, bounds: list[Bounds]) -> Iterator[Finding]:
    need, about = _need(band, sheet), _about(band, sheet)
    least, most = sum(x.least for x in bounds), sum(x.most for x in bounds)
    surplus, shortfall = most - need, need - least
    able, forced = [x.region for x in bounds], [x.region for x in bounds if x.least]

    def finding(code: str, others: list[Area], cells: Cells = 0, **values: object) -> Finding:
        named = phrases.several([area.unit for area in others]) if others else None
        reason = Message(code, others=named, **about, **values)
        return Finding("band" if cells else "contradiction", 4, reason, band.cells | cells)

    def put_by(regions: list[Area], count: int) -> NewStars:
        return sheet.to_come(count, band.cells & union(area.cells for area in regions))

    if surplus < 0:
        yield finding("stardoku_hints.band_too_few", able, most=phrases.at_most(put_by(able, most)))
    elif shortfall < 0:
        yield finding("stardoku_hints.band_too_many", forced, total=put_by(forced, least))
    for area, low, high in bounds:
        inside = area.cells & sheet.open & band.cells
        outside = area.cells & sheet.open & ~band.cells
        if not outside or min(surplus, shortfall) < 0:
            continue
        if surplus <= SLACK and (share := high - surplus) > 0:
            others, share = [x for x in able if x is not area], sheet.to_come(share, inside)
            theirs = phrases.at_most(put_by(others, need - share))
            code = "stardoku_hints.least_inside" if others else "stardoku_hints.only_region"
            if not others and sheet.region_sets[1:]:
                code = "stardoku_hints.only_of_its_set"
            basis = finding(code, others, area.cells, unit=area.unit, most=theirs, share=share)
            if share == sheet.need(area):
                summary = Message("stardoku_hints.none_outside", **basis.reason.values)
                sequel = Message("stardoku_hints.all_it_needs")
                yield basis._replace(sequel=sequel, remove=outside, summary=summary)
            yield from _at_least(share, inside, sheet, basis)
        if shortfall <= SLACK and (share := sheet.need(area) - low - shortfall) > 0:
            others, share = [x for x in forced if x is not area], sheet.to_come(share, outside)
            values = {"unit": area.unit, "total": put_by(others, least - low), "share": share}
            if share == sheet.need(area):
                basis = finding("stardoku_hints.leaves_none", others, area.cells, **values)
                summary = Message("stardoku_hints.none_inside", **basis.reason.values)
                yield basis._replace(remove=inside, summary=summary)
            code = "stardoku_hints.least_outside" if others else "stardoku_hints.surplus_outside"
            basis = finding(code, others, area.cells, **values)
            yield from _at_least(share, outside, sheet, basis)


def _at_least(stars: int, part: Cells, sheet: Sheet, basis: Finding) -> Iterator[Finding]:
    """What follows from at least so many stars in this part of a region."""
    used, empty = sheet.room.shared(part, stars) or (0, 0)
    if used:
        yield basis._replace(sequel=Message("stardoku_hints.share_uses"), place=used)
    if empty := empty & sheet.open:
        yield basis._replace(sequel=Message("stardoku_hints.share_crowding"), remove=empty)


def last_star(cell: Cells, sheet: Sheet) -> Iterator[Finding]:
    """The last star of a line or region empties the rest of it, which others may need."""
    areas = [(area, need) for area in sheet.areas if (need := sheet.need(area))]
    filled = [area for area, need in areas if need == 1 and area.cells & cell]
    lost = sheet.open & (sheet.grid.around(cell) | union(area.cells for area in filled))
    for area, need in areas if filled else ():
        left, lacks = area.cells & sheet.open & ~lost, need - bool(area.cells & cell)
        if area.cells & lost and sheet.room.placement(left, lacks) is None:
            crossing = [other for other in filled if other.cells & area.cells & lost]
            numbers = [*map(sheet.areas.index, [*crossing, area])]
            reason = Message("stardoku_hints.suppose", star=sheet.grid.unpack(cell))
            yield Finding("last star", 4, reason, area.cells | cell, remove=cell, areas=numbers)


def _need(band: Band, sheet: Sheet) -> int:
    return band.lines[0].quota * len(band.lines) - (band.cells & sheet.stars).bit_count()


def _about(band: Band, sheet: Sheet) -> dict[str, object]:
    lines = phrases.several([line.unit for line in band.lines])
    stars = sheet.to_come(_need(band, sheet), band.cells)
    return {"lines": lines, "stars": stars, "band": band.cells}
