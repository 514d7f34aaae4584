"""Filling pages with blocks, which grow or shrink to fit.

As TeX does with the lines of a paragraph, all page breaks are chosen together. So seven puzzles
become pages of four and three, and not of six and one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, floor, inf, log

from starcage._drawing.shapes import Drawing, stacked

GAP = 20
STEP = 1.06
"""From one width of a block to the next. Few widths keep the search quick."""
PAGE_COST = 0.3
"""Beside the square of the share of a page that stays empty."""


class Block:
    """Strips that can be drawn at any width from `least` to `most`."""

    def __init__(
        self,
        strips: Callable[[float], list[Drawing]],
        least: float,
        most: float,
        is_counted: bool = True,
    ) -> None:
        self.strips, self.least, self.most = strips, min(least, most), most
        self.is_counted = is_counted
        self.size = cache(self._size)

    @classmethod
    def fixed(cls, strips: list[Drawing], room: Drawing, is_counted: bool = False) -> "Block":
        """It has a row to itself."""
        return cls(lambda _: strips, room.width, room.width, is_counted)

    def _size(self, width: float) -> tuple[float, float]:
        strips = self.strips(width)
        return max(strip.width for strip in strips), sum(strip.height for strip in strips)


Row = list[tuple[Block, float]]
"""Each block with its width."""


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    room: Drawing

    @property
    def count(self) -> int:
        return sum(block.is_counted for row in self.rows for block, _ in row)

    @property
    def spare_height(self) -> float:
        heights = (max(block.size(width)[1] for block, width in row) for row in self.rows)
        return self.room.height + GAP - sum(height + GAP for height in heights)

    @property
    def empty_share(self) -> float:
        sizes = (block.size(width) for row in self.rows for block, width in row)
        return 1 - sum(x * y for x, y in sizes) / (self.room.width * self.room.height)

    def drawn(self) -> Drawing:
        """What room is left goes evenly round the rows, but text starts at the top."""
        extra = max(0, min(self.spare_height / (len(self.rows) + 1), 3 * GAP))
        shapes, y = [], extra * self.rows[0][0][0].is_counted
        for row in self.rows:
            drawings = [stacked(block.strips(width)) for block, width in row]
            spare = self.room.width - sum(one.width + GAP for one in drawings) + GAP
            between = min(spare / (len(row) + 1), GAP)
            x = (spare - between * (len(row) - 1)) / 2
            for one in drawings:
                shapes += one.at(x, y)
                x += one.width + GAP + between
            y += max(one.height for one in drawings) + GAP + extra
        return Drawing(self.room.width, self.room.height, shapes)


def filled(blocks: Iterable[Block], room: Drawing, per_page: int | None = None) -> list[Page]:
    """The blocks in reading order. A page has `per_page` of them, unless they don't fit."""
    parts = [part for block in blocks for part in _parts(block, room)]
    best: dict[int, tuple[float, int, Page]] = {}
    """From each block on: the least cost, and the end of its first page, and that page."""
    for start in reversed(range(len(parts))):
        best[start] = inf, start, Page([], room)
        for end, page in _pages_from(start, parts, room, per_page or inf):
            cost = page.empty_share**2 + PAGE_COST
            if end < len(parts):
                # Among equals, fuller pages come first, and more columns win.
                cost += 0.9999 * best[end][0] + 10 * ((per_page or page.count) - page.count)
            if cost <= best[start][0]:
                best[start] = cost, end, page
    pages, start = [], 0
    while start < len(parts):
        _, start, page = best[start]
        pages.append(page)
    return pages


def capacity(blocks: Sequence[Block], room: Drawing, most: int) -> int:
    """The most of these blocks, taken in order, that one page can hold, up to `most`."""
    pages = (x for start in range(len(blocks)) for _, x in _pages_from(start, blocks, room, most))
    return max((page.count for page in pages), default=1)


def column_width(room: Drawing, columns: int) -> float:
    return (room.width + GAP) / columns - GAP


def _parts(block: Block, room: Drawing) -> list[Block]:
    """A block stays in one piece, unless it is taller than a page at every width."""
    # A board saves no more height than it loses in width, so a long text need not be tried.
    is_hopeless = block.size(block.most)[1] - (block.most - block.least) > room.height + 0.01
    if not is_hopeless and _fitted([[block]], room):
        return [block]
    first, *rest = _pieces(block.strips(block.most), room.height)
    return [Block.fixed(first, room, block.is_counted), *(Block.fixed(x, room) for x in rest)]


def _pieces(strips: Iterable[Drawing], height: float) -> list[list[Drawing]]:
    """The strips, cut where a page ends."""
    found: list[list[Drawing]] = []
    left = -inf
    for strip in strips:
        if strip.height > left:
            found.append([])
            left = height
        found[-1].append(strip)
        left -= strip.height
    return found


def _pages_from(
    start: int, blocks: Sequence[Block], room: Drawing, most: float
) -> Iterator[tuple[int, Page]]:
    """Each way to fill a page from this block on, and where it ends."""
    narrowest = min(block.least for block in blocks[start:])
    for columns in range(1, max(1, int((room.width + GAP) / (narrowest + GAP))) + 1):
        rows: list[list[Block]] = [[]]
        for end in range(start + 1, len(blocks) + 1):
            block, row = blocks[end - 1], rows[-1]
            is_tight = column_width(room, len(row) + 1) < max(x.least for x in (*row, block))
            if row and (len(row) == columns or is_tight):
                rows.append([])
            rows[-1].append(block)
            if not (page := _fitted(rows, room)) or page.count > most:
                break
            yield end, page


def _fitted(rows: Sequence[Sequence[Block]], room: Drawing) -> Page | None:
    """The largest that fits. All rows grow together, each until it is as wide as the page."""
    choices = [_widths(row, room) for row in rows]
    # Narrower is not always shorter, as text takes more lines.
    for step in reversed(range(max(map(len, choices)))):
        sized = zip(rows, (widths[min(step, len(widths) - 1)] for widths in choices), strict=True)
        page = Page([[(x, min(width, x.most)) for x in row] for row, width in sized], room)
        if page.spare_height > -0.01:
            return page
    return None


def _widths(row: Sequence[Block], room: Drawing) -> list[float]:
    """Of a row's columns, from the narrowest up."""
    most = min(column_width(room, len(row)), max(block.most for block in row))
    least = min(most, max(block.least for block in row))
    powers = range(floor(log(least, STEP)) + 1, ceil(log(most, STEP)))
    return [least, *(STEP**power for power in powers), most]
