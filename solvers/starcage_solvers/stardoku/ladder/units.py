"""Rungs 1 and 2: what one star, or one row, column or region, says by itself."""

from collections.abc import Iterator

from starcage_solvers.stardoku.ladder import phrases
from starcage_solvers.stardoku.ladder.bits import each, union
from starcage_solvers.stardoku.ladder.sheet import Area, Finding, Sheet


def neighbours(sheet: Sheet) -> Iterator[Finding]:
    grid = sheet.grid
    touching = sheet.stars & grid.around(sheet.stars)
    for star in each(touching):
        pair = star | next(each(touching & grid.around(star)))
        yield Finding("contradiction", 1, phrases.TOUCHING(cells=grid.unpack(pair)), pair)
    for star in each(sheet.stars & grid.around(sheet.open)):
        reason = phrases.NEIGHBOURS(star=grid.unpack(star))
        around, summary = sheet.open & grid.around(star), phrases.AROUND(**reason.blanks)
        yield Finding("neighbours", 1, reason, star, remove=around, summary=summary)


def counts(sheet: Sheet) -> Iterator[Finding]:
    for area in sheet.areas:
        if finding := _count(sheet, area):
            yield finding


def revisit(area: Area, sheet: Sheet) -> Iterator[Finding]:
    """Both rungs, for one area."""
    if finding := _count(sheet, area):
        yield finding
    yield from _placements(sheet, area)


def _count(sheet: Sheet, area: Area) -> Finding | None:
    need, cells = sheet.need(area), area.cells & sheet.open
    if need < 0:
        reason = phrases.OVERFULL(unit=area.unit, stars=phrases.stars(sheet.quota - need))
        return Finding("contradiction", 1, reason, area.cells & sheet.stars)
    if need == 0 and cells:
        reason = phrases.FULL(unit=area.unit, stars=phrases.stars(sheet.quota))
        return Finding(
            "full unit",
            1,
            reason,
            area.cells & sheet.stars,
            remove=cells,
            summary=phrases.REST_OF(unit=area.unit),
        )
    if need > cells.bit_count():
        wording = phrases.TOO_FEW if cells else phrases.NO_CELL
        reason = wording(unit=area.unit, stars=phrases.stars(need), cells=sheet.grid.unpack(cells))
        return Finding("contradiction", 1, reason, area.cells)
    if cells and need == cells.bit_count():
        reason = phrases.LAST_CELLS(unit=area.unit, stars=phrases.stars(need))
        return Finding("last cells", 1, reason, area.cells, place=cells)
    return None


def _placements(sheet: Sheet, area: Area) -> Iterator[Finding]:
    need, cells = sheet.need(area), area.cells & sheet.open
    if need <= 0:
        return
    shared = sheet.room.shared(cells, need)
    if shared is not None and not (shared[0] or shared[1] & sheet.open):
        return
    about = {"unit": area.unit, "stars": phrases.stars(need)}
    if shared is None:
        yield Finding("contradiction", 2, phrases.NO_ROOM(**about), area.cells)
        return
    used, empty = shared[0], shared[1] & sheet.open
    if used:
        blocks = sheet.grid.blocks(cells)
        if len(blocks) == need and used == union(x for x in blocks if x.bit_count() == 1):
            yield Finding("packing", 2, phrases.PACKING(count=need, **about), area.cells, used)
        else:
            reason = phrases.PLACEMENTS(**about)
            yield Finding("placements", 2, reason, area.cells, used)
    if empty:
        yield Finding("crowding", 2, phrases.CROWDING(**about), area.cells, remove=empty)
