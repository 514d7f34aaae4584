"""From runs to blocks. A faulty line joins the block that it stands in, and so stays with it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from operator import add, attrgetter

from starcage_reading import cell_lists, notations, values
from starcage_reading.calcudoku.clues import clues_in
from starcage_reading.calcudoku.lists import covers_a_board
from starcage_reading.excerpt import BOARD, Block, Shape, has_shape
from starcage_reading.lines import Line, is_regions_line, labels_of
from starcage_reading.stardoku.grids import region_cells
from starcage_reading.stardoku.task import is_task
from starcage_reading.text.runs import runs_of
from starcage_reading.text.shapes import has_word, says_no_repeats

_GRID, _CLUES, _CAGES = Shape.GRID, Shape.CLUES, Shape.CAGES
_REMARKS = Shape.PROSE, Shape.COMMENT
_REACH = 12
"""The most blocks that one is looked for in."""


def blocks_of(lines: Sequence[Line]) -> list[Block]:
    blocks = _rejoined(_without_strays(_with_named_rules(list(runs_of(lines)))))
    found: list[Block] = []
    for at, block in enumerate(blocks):
        found += _grid_and_prose(blocks, at) if block.shape is _GRID else [block]
    return _with_second_grids(found)


def _with_named_rules(runs: list[Block]) -> list[Block]:
    """Below a board, `NO REPEATS` is no sentence."""
    has_cages = False
    for run in runs:
        if run.shape is Shape.PROSE and has_cages and says_no_repeats(run.lines[0]):
            run.shape = Shape.RULE
        elif run.shape in (_CLUES, _CAGES, Shape.WHOLE, Shape.ID):
            has_cages = run.shape is not Shape.ID
    return runs


def _with_second_grids(blocks: list[Block]) -> list[Block]:
    """`regions` and its grid are a rule, unless the board above has that word as a caption too."""
    kept: list[Block] = []
    has_board = False
    for block in blocks:
        has_caption = bool(kept) and not kept[-1].lines[1:] and is_regions_line(kept[-1].lines[0])
        if has_caption and has_board and block.shape is _GRID:
            kept[-1].lines += block.lines
            continue
        if has_board and is_regions_line(block.lines[0]):
            block.shape = Shape.RULE
        elif block.shape in (*BOARD, Shape.WHOLE, Shape.HEADER, Shape.ID):
            has_board = block.shape not in (Shape.HEADER, Shape.ID) and not has_caption
        kept.append(block)
    return kept


def is_marks(block: Block) -> bool:
    return len(block.lines) > 2 and values.is_filled_in(block.rows)


def _without_strays(runs: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for at, block in enumerate(runs):
        above = kept[-1] if kept and block.is_glued and kept[-1].shape in BOARD else None
        glued = takewhile(attrgetter("is_glued"), runs[at + 1 : at + 4])
        below = next((run for run in glued if run.shape is not Shape.HEADER), None)
        if block.shape in BOARD and _is_stray_title(block, above, below):
            block.shape = Shape.PROSE
        elif block.shape is Shape.HEADER and above and not _heads(above, below):
            block.shape = above.shape
        kept.append(block)
        if len(kept) > 2 and _is_one_list(*kept[-3:]):
            kept[-3].lines += kept.pop(-2).lines
        while len(kept) > 1 and kept[-1].is_glued and (shape := _shared_shape(*kept[-2:])):
            lower = kept.pop()
            kept[-1].shape = shape
            kept[-1].lines += lower.lines
    return kept


def _is_one_list(upper: Block, middle: Block, lower: Block) -> bool:
    """Whether a few odd lines stand in a list, and not a grid between two lists."""
    if not upper.shape is lower.shape is _CLUES:
        return False
    is_odd = middle.shape is _GRID and (middle.width < 3 or len(middle.lines) < middle.width - 1)
    return is_odd and not middle.is_rectangle and middle.is_glued and lower.is_glued


def _is_stray_title(block: Block, above: Block | None, below: Block | None) -> bool:
    """Such as `Level 3*` with no clue beside it, or `START` above or below a list."""
    line = block.lines[0]
    if block.lines[1:] or block.is_rectangle or not has_word(line):
        return False
    near = {other.shape for other in (above, below) if other}
    if block.shape is _GRID:
        return _is_word(line) and bool(near & {_CLUES, _CAGES})
    is_item = clues_in(line)[1:] or cell_lists.SURE_CELL.search(line.text)
    return block.shape not in near and not is_item


def _is_word(line: Line) -> bool:
    letters = line.text.rstrip("0123456789")
    return len(letters) > 2 and letters.isalpha() and not values.has_runs(letters)


def _heads(above: Block, below: Block | None) -> bool:
    """Whether a number between these two starts a puzzle, and is not what is left of a line."""
    if not below or above.shape is below.shape is _CLUES:
        return False
    if below.is_rectangle:
        return True
    if below.shape in BOARD and not below.lines[1:]:
        return False
    return above.shape is not _GRID or len(above.lines) >= above.width or below.is_square


def _shared_shape(upper: Block, lower: Block) -> Shape | None:
    """Of two blocks with nothing between them, if they are one in truth."""
    if upper.shape not in BOARD or lower.shape not in BOARD:
        return None
    if upper.shape is not lower.shape and (upper.is_rectangle or lower.is_rectangle):
        return None
    if upper.shape is lower.shape:
        upper.is_rectangle = False
        return None if upper.is_square and upper.lines[1:] and is_marks(lower) else upper.shape
    grid, other = (upper, lower) if upper.shape is _GRID else (lower, upper)
    if grid.is_square and (grid.lines[1:] or not other.lines[1:]):
        return None
    is_list = other.lines[1:] or len(clues_in(other.lines[0])) > grid.width
    if grid.shape is _GRID and grid.lines[1:] and other.shape is _CLUES and is_list:
        return None
    longer = max(upper, lower, key=lambda x: (len(x.lines), x.shape is _CLUES, x.shape is _GRID))
    return longer.shape


def _rejoined(blocks: list[Block]) -> list[Block]:
    """A blank line or a remark in the middle of a grid or a list does not end it."""
    kept: list[Block] = []
    at = 0
    while at < len(blocks):
        first = blocks[at]
        kept.append(first)
        at += 1
        if first.shape not in BOARD or first.is_rectangle or (first.is_square and first.lines[1:]):
            continue
        places = _alike_below(blocks, at, first.shape)
        if not places:
            continue
        parts = [blocks[place] for place in places]
        if first.shape is _CAGES:
            count = _rest_of_cages(first, parts)
        elif first.shape is _CLUES and _labels(first):
            count = _rest_of_clues(first, parts)
        else:
            has_remark = has_shape(blocks[at : places[0]], Shape.PROSE)
            count = _rest_of_square(first, parts, has_remark, is_first=at == 1)
        if count:
            end = places[count - 1] + 1
            first.lines += [line for part in parts[:count] for line in part.lines]
            kept += [block for block in blocks[at:end] if block.shape in _REMARKS]
            at = end
    return kept


def _alike_below(blocks: list[Block], at: int, shape: Shape) -> list[int]:
    """The places of the blocks of this shape from here on, with only remarks between them."""
    near = takewhile(lambda block: block.shape in (shape, *_REMARKS), blocks[at : at + _REACH])
    return [place for place, block in enumerate(near, at) if block.shape is shape]


def _rest_of_cages(first: Block, parts: list[Block]) -> int:
    """How many of the parts belong to the first block. Cages cover their board exactly once."""
    lists = accumulate((part.lines for part in parts[:5]), add, initial=first.lines)
    return next((n for n, lines in enumerate(lists) if lines[1:] and _is_whole(lines)), 0)


def _rest_of_clues(first: Block, parts: list[Block]) -> int:
    """A list of clues has each label only once."""
    seen = _labels(first)
    for count, labels in enumerate(map(_labels, parts)):
        if not labels or labels & seen:
            return count
        seen |= labels
    return len(parts)


def _labels(clues: Block) -> set[str]:
    return {clue.label for line in clues.lines for clue in clues_in(line)} - {""}


def _rest_of_square(first: Block, parts: list[Block], has_remark: bool, is_first: bool) -> int:
    """A square has as many rows as columns. The first line of a file may be a title instead."""
    missing = first.width - len(first.lines)
    spare = int(is_first and len(first.lines) == 1)
    for count, part in enumerate(parts):
        missing -= len(part.lines)
        # A remark may be a faulty row, but as well the title of another board.
        fits = 0 <= missing <= 1 if has_remark else missing >= -spare
        is_solution = first.shape is _GRID and len(first.lines) > 2 and is_marks(part)
        if not fits or part.is_rectangle or part.width != first.width or is_solution:
            return count
    return len(parts)


def _is_whole(lines: list[Line]) -> bool:
    regions = region_cells(lines)
    return covers_a_board(lines) or (regions is not None and not regions.faults)


def _grid_and_prose(blocks: list[Block], at: int) -> Iterator[Block]:
    """A run of plain lines may have a title or a greeting, be a list of boards, or be words."""
    block = blocks[at]
    lines, width = block.lines, block.width
    if block.is_rectangle or (block.is_square and 1 < width < 14):
        yield block
        return
    if _is_list(lines):
        for line in lines:
            is_title = _is_word(line) and not notations.is_marked(line)
            yield Block(Shape.PROSE if is_title else Shape.WHOLE, [line])
        return
    start, end = 0, len(lines)
    while end - start > 2 and _is_foreign(lines[start], lines[start + 1 : end], width):
        start += 1
    while end - start > 2 and _is_foreign(lines[end - 1], lines[start : end - 1], width):
        end -= 1
    grid = Block(_GRID, lines[start:end])
    above, below = (blocks[n] if 0 <= n < len(blocks) else None for n in (at - 1, at + 1))
    if not _is_grid(grid, above, below):
        start = end
    yield from (Block(Shape.PROSE, [line]) for line in lines[:start])
    yield from [grid] if start < end else ()
    yield from (Block(Shape.PROSE, [line]) for line in lines[end:])


def _is_list(lines: list[Line]) -> bool:
    """Whether each is a board of its own. The rows of one would have more labels between them."""
    marked = sum(map(notations.is_marked, lines))
    tasks = [line for line in lines if is_task(line)]
    if 2 * len(tasks) < len(lines):
        return 2 * (marked + len(tasks)) >= len(lines)
    widest = max(len(line.cells) for line in tasks)
    return len(lines) < 8 or 2 * len(labels_of(tasks)) < widest or 2 * widest < len(lines)


def _is_foreign(line: Line, rows: list[Line], width: int) -> bool:
    """Whether a line at the edge of these rows is rather a word than a row, even a faulty one."""
    is_as_wide = len(line.cells) == width and bool(line.words[1:]) == bool(rows[0].words[1:])
    is_spare = len(rows) >= width
    if len(line.text) < 3 or (is_as_wide and not is_spare):
        return False
    own = {*line.cells}
    foreign = own - labels_of(rows)
    if is_spare and not is_as_wide:
        return bool(foreign)
    return len(own) > 2 and 2 * len(foreign) > len(own)


def _is_grid(block: Block, above: Block | None, below: Block | None) -> bool:
    """Whether the lines are meant as one, however faulty."""
    lines, width = block.lines, block.width
    if len(lines) == 1:
        return _is_lone_row(block, above, below)
    nearest = above or below
    is_announced = nearest and nearest.shape in (Shape.HEADER, _CLUES)
    if block.is_square or is_announced or (below and below.shape is _CLUES):
        return True
    if values.has_patches(block.rows):
        return True
    are_words = all(line.is_letters for line in lines)
    alike = sum(len(line.cells) == width for line in lines)
    return 2 * alike > len(lines) and (len(lines) <= 2 * width + 1 or not are_words)


def _is_lone_row(block: Block, above: Block | None, below: Block | None) -> bool:
    """A board of one cell, one that was cut off, or a row too many."""
    line = block.lines[0]
    if above and above.shape in (Shape.HEADER, _CLUES) and block.is_glued:
        return not _is_word(line) or len(line.text) < 4
    if above and is_regions_line(above.lines[0]) and block.is_glued:
        return True
    for other in filter(None, (above, below)):
        is_one_clue = other.shape is _CLUES and len(other.lines) == 1
        if is_one_clue and other.lines[0].words[0] == line.text:
            return True
        is_as_wide = other.shape is _GRID and other.width == block.width > 3
        if is_as_wide and {*line.cells} <= labels_of(other.lines):
            return True
    return False
