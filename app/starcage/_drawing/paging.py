"""Filling pages with blocks."""

from collections.abc import Iterable, Iterator, Sequence

from starcage._drawing.shapes import Drawing, shelves, stacked

GAP = 20
NOTHING = Drawing(0, 0)
SHRINK = 0.85
"""A page's blocks may be made this much smaller, if that makes room for one more row."""


def filled(
    blocks: Iterable[list[Drawing]], room: Drawing, top: Drawing = NOTHING
) -> Iterator[Drawing]:
    """Pages with the blocks in reading order, below `top` on the first one."""
    pieces = (piece for strips in blocks for piece in _pieces(strips, room.height))
    rows: list[Drawing] = []
    for row in shelves(pieces, room.width, GAP):
        needed = _height([*rows, row])
        is_left_empty = _height(rows) < SHRINK * (room.height - top.height)
        if needed * (SHRINK if is_left_empty else 1) > room.height - top.height + 0.01:
            yield _page(top, rows, room, is_full=True)
            top, rows = NOTHING, []
        rows.append(row)
    yield _page(top, rows, room, is_full=False)


def _height(rows: Sequence[Drawing]) -> float:
    return sum(row.height + GAP for row in rows) - GAP


def _page(top: Drawing, rows: Sequence[Drawing], room: Drawing, is_full: bool) -> Drawing:
    """What room is left on a full page goes evenly round its rows."""
    free = room.height - top.height
    scale = min(1, free / _height(rows)) if rows else 1
    extra = is_full * (free - scale * _height(rows)) / (len(rows) + 1)
    shapes, y = list(top.shapes), top.height
    for row in rows:
        shapes += row.scaled(scale).at((room.width - scale * row.width) / 2, y + extra)
        y += extra + scale * (row.height + GAP)
    return Drawing(room.width, room.height, shapes)


def _pieces(strips: list[Drawing], height: float) -> Iterator[Drawing]:
    """A block stays in one piece, unless it is taller than a page."""
    piece: list[Drawing] = []
    for strip in strips:
        if piece and sum(other.height for other in piece) + strip.height > height:
            yield stacked(piece)
            piece = []
        piece.append(strip)
    yield stacked(piece)
