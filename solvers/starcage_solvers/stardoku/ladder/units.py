"""Rungs 1 and 2: what one star, or one row, column or region, says by itself."""

from collections.abc import Iterator

from starcage_common.messages import Message
from starcage_solvers.stardoku.ladder import phrases
from starcage_solvers.stardoku.ladder.bits import each, union
from starcage_solvers.stardoku.ladder.finding import Finding
from starcage_solvers.stardoku.ladder.sheet import Area, Sheet


def neighbours(sheet: Sheet) -> Iterator[Finding]:
    grid = sheet.grid
    if touching := sheet.stars & grid.around(sheet.stars):
        pair = grid.pair(touching)
        reason = Message("stardoku_hints.touching", cells=grid.unpack(pair))
        yield Finding("contradiction", 1, reason, pair)
    for star in each(sheet.stars & grid.around(sheet.open)):
        reason = Message("stardoku_hints.neighbours", star=grid.unpack(star))
        summary = Message("stardoku_hints.around_is_empty", **reason.values)
        around = sheet.open & grid.around(star)
        yield Finding("neighbours", 1, reason, star, remove=around, summary=summary)


def totals(sheet: Sheet) -> Iterator[Finding]:
    """The rows, the columns and each set of regions all hold the same stars."""
    in_rows = len(sheet.rows) * sheet.rows[0].quota
    for areas in sheet.columns, *sheet.region_sets:
        if (total := len(areas) * areas[0].quota) != in_rows:
            reason = Message(
                "stardoku_hints.totals_differ",
                lines=phrases.several([row.unit for row in sheet.rows]),
                stars=in_rows,
                others=phrases.several([area.unit for area in areas]),
                total=total,
            )
            yield Finding("contradiction", 1, reason, sheet.grid.all)


def counts(sheet: Sheet) -> Iterator[Finding]:
    for area in sheet.areas:
        if finding := _count(sheet, area):
            yield finding


def revisit(area: Area, sheet: Sheet) -> Iterator[Finding]:
    """Both rungs, for one area."""
    if finding := _count(sheet, area):
        yield finding
    yield from _placements(sheet, area)


def _about(sheet: Sheet, area: Area) -> dict[str, object]:
    return {"unit": area.unit, "stars": sheet.to_come(sheet.need(area), area.cells)}


def _count(sheet: Sheet, area: Area) -> Finding | None:
    need, cells = sheet.need(area), area.cells & sheet.open
    if need < 0:
        reason = Message("stardoku_hints.overfull", unit=area.unit, stars=area.quota - need)
        return Finding("contradiction", 1, reason, area.cells & sheet.stars)
    if need == 0 and cells:
        reason = Message("stardoku_hints.full", unit=area.unit, stars=area.quota)
        summary = Message("stardoku_hints.rest_is_empty", unit=area.unit)
        stars = area.cells & sheet.stars
        return Finding("full unit", 1, reason, stars, remove=cells, summary=summary)
    if need > cells.bit_count():
        code = "stardoku_hints.too_few_cells" if cells else "stardoku_hints.no_cell"
        reason = Message(code, cells=sheet.grid.unpack(cells), **_about(sheet, area))
        return Finding("contradiction", 1, reason, area.cells)
    if cells and need == cells.bit_count():
        reason = Message("stardoku_hints.last_cells", **_about(sheet, area))
        return Finding("last cells", 1, reason, area.cells, place=cells)
    return None


def _placements(sheet: Sheet, area: Area) -> Iterator[Finding]:
    need, cells = sheet.need(area), area.cells & sheet.open
    if need <= 0:
        return
    shared = sheet.room.shared(cells, need)
    if shared is not None and not (shared[0] or shared[1] & sheet.open):
        return
    about = _about(sheet, area)
    if shared is None:
        yield Finding("contradiction", 2, Message("stardoku_hints.no_room", **about), area.cells)
        return
    used, empty = shared[0], shared[1] & sheet.open
    if used:
        blocks = sheet.grid.blocks(cells)
        if len(blocks) == need and used == union(x for x in blocks if x.bit_count() == 1):
            reason = Message("stardoku_hints.packing", count=about["stars"], **about)
            yield Finding("packing", 2, reason, area.cells, used)
        else:
            reason = Message("stardoku_hints.placements", **about)
            yield Finding("placements", 2, reason, area.cells, used)
    if empty:
        reason = Message("stardoku_hints.crowding", **about)
        yield Finding("crowding", 2, reason, area.cells, remove=empty)
