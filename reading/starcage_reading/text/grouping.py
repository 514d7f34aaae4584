"""Giving each block to one puzzle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from starcage_models.core.errors import PuzzleError
from starcage_reading import values
from starcage_reading.excerpt import BOARD, Block, Document, Shape, has_shape
from starcage_reading.keys import Meaning, meaning_of
from starcage_reading.lines import header_numbers, labels_of
from starcage_reading.text import pairing
from starcage_reading.text.blocks import is_marks
from starcage_reading.text.shapes import setting_of

BODY = *BOARD, Shape.WHOLE
_PAIR = {Shape.GRID, Shape.CLUES}
_CAPTIONS = Meaning.ANSWER, Meaning.GIVENS, Meaning.BLOCKED


class Group:
    """The blocks of one puzzle, in order."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.shared: list[Block] = []
        """Star counts between this board and another, which may be meant for either."""
        self.fault: PuzzleError | None = None

    @property
    def first_number(self) -> int:
        return min(block.lines[0].number for block in self.blocks + self.shared)


def groups_of(blocks: list[Block], usual: Shape | None, is_cut_off: bool) -> list[Group]:
    """`usual` is what came first in the earlier Calcudokus: the grid or the clues."""
    if sum(block.shape in BODY for block in blocks) > 1:
        _find_marks(blocks)
    places = [at for at, block in enumerate(blocks) if block.shape in BODY]
    if len(places) < 2:
        return [*_with_lost_boards(Group(blocks))]
    pairs = _pairs(blocks, places, usual, is_cut_off)
    groups = [Group(blocks[: places[0] + 1])]
    for above, at in pairwise(places):
        between = blocks[above + 1 : at]
        is_rest = at not in pairs.firsts and _is_rest(blocks[above], between, blocks[at])
        if at in pairs.seconds or is_rest:
            groups[-1].blocks += [*between, blocks[at]]
        else:
            groups.append(_divide(groups[-1], between, blocks[at]))
        if at in pairs.unclear:
            groups[-1].fault = groups[-1].blocks[0].lines[0].error("reading.clues_between_grids")
    groups[-1].blocks += blocks[places[-1] + 1 :]
    return [part for group in groups for part in _with_lost_boards(group)]


def caption_of(block: Block) -> str:
    """The first word of a line such as `Solution:`, that says what the block below it is."""
    line = block.lines[0]
    if block.shape not in (Shape.PROSE, Shape.RULE, Shape.COMMENT) or isinstance(line, Document):
        return ""
    words = [word.strip("#*:[]") for word in line.words if word.lower() not in ("the", "#", "##")]
    is_short = len(words) < 4 and not values.CELL_NAME.search(line.text)
    return words[0] if words and is_short and meaning_of(words[0]) in _CAPTIONS else ""


def _find_marks(blocks: list[Block]) -> None:
    """A solution, or a grid of marks, is no board but speaks of the one above it."""
    above: Block | None = None
    for at, block in enumerate(blocks):
        if block.shape in (Shape.ID, Shape.HEADER):
            above = None
        elif above and block.shape in BOARD and _is_filled_in(blocks, at, above):
            block.shape = Shape.MARKS
        elif block.shape in BODY:
            if above and _are_odd_clues(block, above):
                block.shape = Shape.CLUES
            above = block


def _are_odd_clues(block: Block, above: Block) -> bool:
    """Below a grid of cages, lines with numbers and signs are its clues, however odd."""
    if block.shape is not Shape.GRID or not above.is_full or not block.lines[1:]:
        return False
    texts = ["".join(line.words) for line in block.lines]
    signed = sum(not text.isalnum() and any(map(str.isdecimal, text)) for text in texts)
    return 2 * signed > len(block.lines) and len(labels_of(above.lines)) > above.width


def _is_filled_in(blocks: list[Block], at: int, above: Block) -> bool:
    block, rows = blocks[at], blocks[at].rows
    if caption_of(blocks[at - 1]):
        return block.shape is not Shape.GRID or not values.is_like_regions(rows)
    if above.shape is Shape.CLUES and _fills_grid_above(blocks, at):
        return True
    if block.shape is Shape.CAGES or block.is_rectangle or not is_marks(block):
        return False
    if values.has_no_regions(labels_of(block.lines)):  # A board, or else `#` is a star.
        has_count = any(map(_is_star_count, blocks[at - 1 : at + 2]))
        is_alike = above.shape is not Shape.GRID or len(above.lines) == len(rows)
        return is_alike and not has_count and not values.has_no_regions(labels_of(above.lines))
    if block.shape is Shape.GRID:  # A Latin square of labels may be regions, among other regions.
        is_regions = above.shape is Shape.GRID and len(labels_of(above.lines)) <= above.width
        return not is_regions or len(labels_of(block.lines)) < len(rows)
    clues = [mark for mark in values.flat(rows) if mark not in values.BLANKS]
    grids = (x for x in blocks[max(at - 1, 0) : at + 2] if x.shape is Shape.GRID)
    fits = any(len(rows) < len(labels_of(x.lines)) == len(clues) for x in grids)
    return not fits and all(map(str.isdecimal, clues))


def _fills_grid_above(blocks: list[Block], at: int) -> bool:
    """With digits of any kind, of which none repeats in a line."""
    rows = [line.words for line in blocks[at].lines]
    grid = next((blocks[n] for n in range(at - 1, -1, -1) if blocks[n].shape is Shape.GRID), None)
    if not grid or max(grid.width, len(rows)) < 3 or [*map(len, rows)] != [*map(len, grid.rows)]:
        return False
    are_digits = all(mark.removeprefix("-").isdecimal() for mark in values.flat(rows))
    return are_digits and all(len({*x}) == len(x) for x in (*rows, *zip(*rows, strict=False)))


class _Pairs(NamedTuple):
    """The places of the grids and clues that go together."""

    firsts: set[int]
    seconds: set[int]
    unclear: set[int]


def _pairs(blocks: list[Block], places: list[int], usual: Shape | None, is_cut_off: bool) -> _Pairs:
    pairs = _Pairs(set(), set(), set())
    for chain in _chains(blocks, places):
        if is_cut_off and chain[-1] == places[-1] and len(chain) % 2 == 0:
            chain.pop()  # That the count is even says nothing, as more may follow.
        turns = [
            pairing.Turn(blocks[at], _distance(blocks[above + 1 : at + 1]))
            for above, at in pairwise([chain[0], *chain])
        ]
        start = pairing.first_paired(turns, usual)
        if start is None and not (is_cut_off and chain[-1] >= places[-2]):
            pairs.unclear.update(chain)
        paired = chain[start or 0 :]
        pairs.firsts.update(paired[:-1:2])
        pairs.seconds.update(paired[1::2])
        if len(paired) > 1:
            usual = blocks[paired[0]].shape
    return pairs


def _is_rest(upper: Block, between: list[Block], lower: Block) -> bool:
    """Whether the lower block is no board of its own, so that the upper one gets its error."""
    if lower.shape is Shape.WHOLE:
        return False
    if upper.shape is not Shape.WHOLE and lower.is_glued and not between:
        return True
    if upper.shape is Shape.WHOLE and lower.shape is not Shape.CAGES:
        return False
    names_cells = all(values.CELL_NAME.search(line.text) for line in lower.lines[:3])
    is_headed = has_shape(between, Shape.ID, Shape.HEADER)
    return len(lower.lines) < 3 and names_cells and not is_headed


def _chains(blocks: list[Block], places: list[int]) -> Iterator[list[int]]:
    """Grids and clues that take turns."""
    chain = places[:1]
    for above, at in pairwise(places):
        shapes = {blocks[above].shape, blocks[at].shape}
        if shapes != _PAIR or has_shape(blocks[above:at], Shape.ID):
            yield from [chain] if chain[1:] else ()
            chain = []
        chain.append(at)
    yield from [chain] if chain[1:] else ()


def _distance(blocks: Sequence[Block]) -> int:
    """Of the last of these blocks from the one above them."""
    has_title = has_shape(blocks, Shape.PROSE, Shape.HEADER)
    return 2 if has_title else int(not all(block.is_glued for block in blocks))


def _divide(above: Group, between: list[Block], body: Block) -> Group:
    """Rules stand below their board, and titles above it, unless blank lines say otherwise."""
    if not between:
        return Group([body])
    blocks = [*between, body]
    # From here on, the blocks are in one paragraph with the board below.
    leading = max((at for at, block in enumerate(blocks) if not block.is_glued), default=0)
    cut = 0
    for at, block in enumerate(between):
        if block.shape in (Shape.ID, Shape.HEADER):
            break
        is_attached = block.is_glued and at == cut
        is_rule = block.shape is Shape.RULE and not _is_star_count(block)
        is_free = at < leading or has_shape(between[at:], Shape.ID)
        is_below_title = has_shape(between[cut:at], Shape.PROSE)
        stays = (is_free or is_rule) if is_attached else is_rule and is_free and not is_below_title
        if stays or block.shape is Shape.MARKS:
            cut = at + 1
    above.blocks += between[:cut]
    below, first = Group(blocks[cut:]), blocks[cut]
    if _is_star_count(first) and first.is_glued == (cut >= leading) and _lacks_star_count(above):
        above.shared.append(first)
        below.shared.append(below.blocks.pop(0))
    return below


def _is_star_count(block: Block) -> bool:
    return block.shape is Shape.RULE and setting_of(block.lines[0]).meaning is Meaning.STARS


def _lacks_star_count(group: Group) -> bool:
    is_stated = any(x.shape is Shape.HEADER or _is_star_count(x) for x in group.blocks)
    return not is_stated and [x.shape for x in group.blocks if x.shape in BODY] == [Shape.GRID]


def _with_lost_boards(group: Group) -> Iterator[Group]:
    """An id or a count with no board below it is a puzzle too, and gets its error."""
    blocks, start = group.blocks, 0
    for at in range(1, len(blocks)):
        if _starts_anew(blocks, start, at):
            yield Group(blocks[start:at])
            start = at
    group.blocks = blocks[start:]
    yield group


def _starts_anew(blocks: list[Block], start: int, at: int) -> bool:
    block, last = blocks[at], blocks[at - 1]
    line, above = block.lines[0], last.lines[0]
    if block.shape is Shape.ID:
        has_begun = has_shape(blocks[start:at], *BODY, Shape.ID)
        return has_begun and line.text != above.text
    are_headers = block.shape is last.shape is Shape.HEADER and not block.is_glued
    return are_headers and header_numbers(line) == header_numbers(above)
