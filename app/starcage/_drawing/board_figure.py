"""A board as a figure, with walls round its regions or cages."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from starcage._drawing.figure import NOTE_SIZE, Overlay
from starcage._drawing.shapes import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    SHADE,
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


def natural_width(board: Board) -> float:
    return max(180, board.size * (34 if board.clues else 22))


def figure(board: Board, width: float, overlay: Overlay) -> list[Drawing]:
    margin = min(16, width / board.size) if overlay.named else 0
    side = (width - margin) / board.size
    blocked = [cell for cell in board.cells if _group(board, *cell) == BLOCKED]
    clues, notes = ([], []) if overlay.brief else _clues(board, side, overlay.shaded)
    split = [unit for unit in board._groups if not is_connected(unit.cells)]
    if split and not overlay.brief:
        notes.append(say(f"book.split_{split[0].rule}"))
    shapes = [
        Path([_square(cell, side) for cell in sorted(overlay.shaded)], SHADE),
        *_heat(board, side, overlay.heat),
        Path([_square(cell, side) for cell in blocked], MUTED),
        *_grid(board, side),
        *clues,
        *_entries(board, side, overlay),
        *(() if overlay.brief else _labels(board, side, split, overlay)),
        *(_line_numbers(board, side, margin, overlay.flagged) if overlay.named else ()),
    ]
    drawing = Drawing(width, width + 4 * bool(notes), [s.moved(margin, margin) for s in shapes])
    return [drawing, *(line for n in notes for line in paragraph(n, width, NOTE_SIZE, MUTED))]


def _group(board: Board, row: int, column: int) -> int | None:
    return board.layout[row * board.size + column] if (row, column) in board._index else None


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
    full, walls = board.size * side, []
    steps = [number * side for number in range(1, board.size)]
    lines = [*([(0, y), (full, y)] for y in steps), *([(x, 0), (x, full)] for x in steps)]
    for row, column in board.cells:
        x, y, group = column * side, row * side, _group(board, row, column)
        if column and group != _group(board, row, column - 1):
            walls.append([(x, y), (x, y + side)])
        if row and group != _group(board, row - 1, column):
            walls.append([(x, y), (x + side, y)])
    wall = min(2.2, 0.5 + side / 16)
    return [Path(lines, FAINT, wall / 5), Path([*walls, box(0, 0, full, full)], INK, wall)]


def _clues(board: Board, side: float, shaded: Collection[Cell]) -> tuple[list[Shape], list[str]]:
    """A long clue runs on along its cage, and then shrinks. If that won't do it is a footnote."""
    shapes: list[Shape] = []
    notes: list[str] = []
    usual = min(0.28 * side, 11)
    for (row, column), clue in board.clues.items():
        group = _group(board, row, column)
        run = next(n for n in count(1) if _group(board, row, column + n) != group)
        size = min(usual, (run - 0.18) * side / text_width(clue))
        if size < 0.65 * usual:
            notes.append(f"({len(notes) + 1})={clue}")
            clue, size = f"({len(notes)})", usual
        x, y = (column + 0.09) * side, (row + 0.07) * side
        if text_width(clue, size) > 0.9 * side:  # Keep the thin lines out of the digits.
            ground = SHADE if (row, column) in shaded else PAPER
            shapes.append(Path([box(x, y, text_width(clue, size), 1.05 * size)], ground))
        shapes.append(Text(x, y + 0.85 * size, clue, size))
    return shapes, notes


def _entries(board: Board, side: float, overlay: Overlay) -> Iterator[Shape]:
    below_clues = bool(board.clues) and not overlay.brief
    givens = board.givens
    for (row, column), value in sorted({**givens, **overlay.filled}.items()):
        x, y, symbol = (column + 0.5) * side, (row + 0.5) * side, board.symbol(value)
        is_given = (row, column) in givens
        if symbol == "★":  # Not every font has one.
            yield Path([star(x, y + 0.03 * side, 0.37 * side)])
        elif symbol and below_clues:
            yield centred(x, y + 0.1 * side, symbol, 0.46 * side)._replace(bold=is_given)
        elif symbol:
            yield centred(x, y, symbol, 0.58 * side)._replace(bold=is_given)
        elif is_given:
            arms = [
                [(x - d, y - 0.18 * side), (x + d, y + 0.18 * side)]
                for d in (-0.18 * side, 0.18 * side)
            ]
            yield Path(arms, MUTED, side / 22)


def _labels(board: Board, side: float, split: list[Unit], overlay: Overlay) -> Iterator[Text]:
    """Walls can't show which pieces belong together, so each cell of those gets a label."""
    # A number would be taken for a clue.
    letters = ("".join(p) for length in count(1) for p in product(ascii_lowercase, repeat=length))
    for unit in board._groups if overlay.named else split:
        label = printable(unit.label) if overlay.named else next(letters)
        size = min(0.26 * side if board.clues else 0.36 * side, 9, 0.8 * side / text_width(label))
        roomiest = max(unit.cells, key=lambda cell: (not overlay.filled.get(cell), cell))
        for row, column in unit.cells if unit in split else [roomiest]:
            yield Text((column + 0.9) * side, (row + 0.84) * side, label, size, "end", MUTED)


def _line_numbers(
    board: Board, side: float, margin: float, flagged: Collection[Unit]
) -> Iterator[Shape]:
    badge = 0.72 * min(margin, side)
    for index, unit in enumerate(board._lines):
        along, out = (index % board.size + 0.5) * side, -0.6 * margin
        x, y = (out, along) if unit.rule == "row" else (along, out)
        if unit in flagged:
            yield Path([box(x - badge / 2, y - badge / 2, badge, badge)])
        yield centred(x, y, unit.label, 0.66 * badge, PAPER if unit in flagged else MUTED)
