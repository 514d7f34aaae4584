"""A board as a figure, with walls round its regions or cages."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from starcage._drawing import variants
from starcage._drawing.figure import NOTE_SIZE, Overlay
from starcage._drawing.shapes import (
    DASHES,
    DEEP_SHADES,
    FAINT,
    INK,
    MUTED,
    PAPER,
    SHADE,
    TINT,
    Drawing,
    Path,
    Point,
    Shape,
    Text,
    box,
    centred,
    paragraph,
    star,
    text_width,
)
from starcage_common.messages import say
from starcage_common.text import percent, printable
from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.grid import Cell, is_connected
from starcage_models.core.puzzle import Unit

NARROWEST = 180
MARGIN = 16
"""For the numbers of the lines."""
SMALLEST_CLUE = 5
HAIRLINE = 0.25
"""A press may lose a thinner line."""
INSET = 0.11
"""Of the second set's outlines, in cells."""
DASH_SPANS = (0, 0.08), (0.26, 0.41), (0.59, 0.74), (0.92, 1)
"""Along the side of a cell. Those at the ends join up round a corner."""


def natural_width(board: Board) -> float:
    """Of the square that it fits in."""
    return max(NARROWEST, board.size * natural_cell(board))


def natural_cell(board: Board) -> float:
    return 12 + 11 * max(2, len(variants.longest_symbol(board))) if board.clues else 22


def breadth(board: Board, width: float) -> float:
    """A tall board needs only a part of its square, but keeps room for words."""
    spare = (board.size - board.width) * (width - MARGIN) / board.size
    return max(width - spare, min(width, 1.25 * NARROWEST))


def figure(board: Board, width: float, overlay: Overlay) -> list[Drawing]:
    """In a square of this width."""
    is_numbered = overlay.named or (bool(board._added) and not overlay.brief)
    margin = min(MARGIN, width / board.size) if is_numbered else 0
    side = (width - margin) / board.size
    second, tinted = variants.second_set(board), variants.chequer(board)
    blocked = [cell for cell in board.cells if _group(board, *cell) == BLOCKED]
    grounds = dict.fromkeys(tinted, TINT)
    grounds |= {cell: DEEP_SHADES[cell in tinted] if tinted else SHADE for cell in overlay.shaded}
    clues, notes = ([], []) if overlay.brief else _clues(board, side, grounds)
    groups = *board._groups, *(second._groups if second else ())
    split = [unit for unit in groups if not is_connected(unit.cells)]
    if split and not overlay.brief:
        notes.append(say(f"book.split_{split[0].rule}"))
    shapes = [
        *(
            Path([_square(cell, side) for cell in sorted(grounds) if grounds[cell] == tint], tint)
            for tint in (TINT, SHADE, *DEEP_SHADES)
        ),
        *_heat(board, side, overlay.heat),
        Path([_square(cell, side) for cell in blocked], MUTED),
        *_grid(board, side),
        *([_outlines(second, side)] if second else ()),
        *clues,
        *_entries(board, side, overlay),
        *(() if overlay.brief else _labels(board, second, side, split, overlay)),
        *(_line_numbers(board, side, margin, overlay.flagged) if is_numbered else ()),
    ]
    height = width - (board.size - board.height) * side + 4 * bool(notes)
    width = breadth(board, width)
    drawing = Drawing(width, height, [shape.moved(margin, margin) for shape in shapes])
    return [drawing, *(line for n in notes for line in paragraph(n, width, NOTE_SIZE, MUTED))]


def _group(board: Board, row: int, column: int) -> int | None:
    return board.layout[row * board.width + column] if (row, column) in board._index else None


def _square(cell: Cell, side: float) -> list[Point]:
    return box(cell[1] * side, cell[0] * side, side, side)


def _heat(board: Board, side: float, shares: Mapping[Cell, float]) -> Iterator[Shape]:
    for (row, column), share in shares.items():
        tint = f"#ff{round(240 - 110 * share):02x}{round(190 - 150 * share):02x}"
        yield Path([_square((row, column), side)], tint)
        x, y = (column + 0.5) * side, (row + (0.5 if board.clues else 0.35)) * side
        yield centred(x, y, f"{percent(share)}%", 0.27 * side)


def _grid(board: Board, side: float) -> list[Path]:
    """Thin lines between all cells, and walls between the groups."""
    width, height, walls = board.width * side, board.height * side, []
    lines = [
        *([(0, row * side), (width, row * side)] for row in range(1, board.height)),
        *([(column * side, 0), (column * side, height)] for column in range(1, board.width)),
    ]
    for row, column in board.cells:
        x, y, group = column * side, row * side, _group(board, row, column)
        if column and group != _group(board, row, column - 1):
            walls.append([(x, y), (x, y + side)])
        if row and group != _group(board, row - 1, column):
            walls.append([(x, y), (x + side, y)])
    wall = min(2.2, 0.5 + side / 16)
    thin = max(wall / 5, HAIRLINE)
    return [Path(lines, FAINT, thin), Path([*walls, box(0, 0, width, height)], INK, wall)]


def _outlines(board: Board, side: float) -> Path:
    """Dashes just inside each region, where no wall can hide them."""
    dashes = []
    for (row, column), (down, right) in product(board.cells, ((0, 1), (1, 0), (0, -1), (-1, 0))):
        group = _group(board, row, column)
        if group in (BLOCKED, _group(board, row + down, column + right)):
            continue
        ends = []
        for dy, dx in (right, down), (-right, -down):
            # The outline turns in before the next cell, runs on in it, or turns out.
            if _group(board, row + dy, column + dx) != group:
                reach = 0.5 - INSET
            else:
                reach = 0.5 + INSET * (_group(board, row + dy + down, column + dx + right) == group)
            x, y = (0.5 - INSET) * right + reach * dx, (0.5 - INSET) * down + reach * dy
            ends.append(((column + 0.5 + x) * side, (row + 0.5 + y) * side))
        (x, y), (far_x, far_y) = ends
        dashes += [[(x + t * (far_x - x), y + t * (far_y - y)) for t in s] for s in DASH_SPANS]
    return Path(dashes, DASHES, min(1, side / 28))


def _clues(board: Board, side: float, grounds: Mapping[Cell, str]) -> tuple[list[Shape], list[str]]:
    """A long clue runs on along its cage, and then shrinks. If that won't do it is a footnote."""
    shapes: list[Shape] = []
    notes: list[str] = []
    usual = min(0.28 * side, 11)
    for (row, column), clue in board.clues.items():
        group = _group(board, row, column)
        run = next(n for n in count(1) if _group(board, row, column + n) != group)
        size = min(usual, (run - 0.18) * side / text_width(clue))
        if size < min(usual, max(0.65 * usual, SMALLEST_CLUE)):
            notes.append(f"({len(notes) + 1})={clue}")
            clue, size = f"({len(notes)})", usual
        x, y = (column + 0.09) * side, (row + 0.07) * side
        if text_width(clue, size) > 0.9 * side:  # Keep the thin lines out of the digits.
            ground = grounds.get((row, column), PAPER)
            shapes.append(Path([box(x, y, text_width(clue, size), 1.05 * size)], ground))
        shapes.append(Text(x, y + 0.85 * size, clue, size))
    return shapes, notes


def _entries(board: Board, side: float, overlay: Overlay) -> Iterator[Shape]:
    below_clues = bool(board.clues) and not overlay.brief
    givens = board.givens
    widest = max(text_width(board.symbol(value)) for value in board.domain)
    room = 0.6 if overlay.named else 0.76  # A label may stand beside it.
    size = side * min(0.46 if below_clues else 0.58, room / max(widest, 1))
    for (row, column), value in sorted({**givens, **overlay.filled}.items()):
        x, y, symbol = (column + 0.5) * side, (row + 0.5) * side, board.symbol(value)
        is_given = (row, column) in givens
        if symbol == "★":  # Not every font has one.
            yield Path([star(x, y + 0.03 * side, 0.37 * side)])
        elif symbol:
            yield centred(x, y + 0.1 * side * below_clues, symbol, size)._replace(bold=is_given)
        elif is_given:
            arms = [
                [(x - d, y - 0.18 * side), (x + d, y + 0.18 * side)]
                for d in (-0.18 * side, 0.18 * side)
            ]
            yield Path(arms, MUTED, side / 22)


def _labels(
    board: Board, second: Board | None, side: float, split: list[Unit], overlay: Overlay
) -> Iterator[Text]:
    """Walls can't show which pieces belong together, so each cell of those gets a label.

    The second set's are on the left, and all stay inside its outlines.
    """
    # A number would be taken for a clue.
    letters = ("".join(p) for length in count(1) for p in product(ascii_lowercase, repeat=length))
    dashed = second._groups if second else ()
    edge, base, room = (0.82, 0.81, 0.31) if second else (0.9, 0.84, 0.8)
    for unit in (*board._groups, *dashed) if overlay.named else split:
        label = printable(unit.label) if overlay.named else next(letters) + "'" * (unit in dashed)
        size = min(0.26 * side if board.clues else 0.36 * side, 9, room * side / text_width(label))
        roomiest = max(unit.cells, key=lambda cell: (not overlay.filled.get(cell), cell))
        for row, column in unit.cells if unit in split else [roomiest]:
            y = (row + base) * side
            if unit in dashed:
                yield Text((column + 1 - edge) * side, y, label, size, "start", DASHES)
            else:
                yield Text((column + edge) * side, y, label, size, "end", MUTED)


def _line_numbers(
    board: Board, side: float, margin: float, flagged: Collection[Unit]
) -> Iterator[Shape]:
    badge = 0.72 * min(margin, side)
    for unit in board._lines:
        along, out = (int(unit.label) - 0.5) * side, -0.6 * margin
        x, y = (out, along) if unit.rule == "row" else (along, out)
        if unit in flagged:
            yield Path([box(x - badge / 2, y - badge / 2, badge, badge)])
        yield centred(x, y, unit.label, 0.66 * badge, PAPER if unit in flagged else MUTED)
