"""A board drawn with characters."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.grid import Cell, beside, is_connected
from starcage_models.core.puzzle import Solution
from starcage_models.drawing.terminal import MARK, Entries, Screen, filled_cells

# Indexed by the walls that meet: 1 up, 2 right, 4 down, 8 left.
_CORNERS = " │─└││┌├─┘─┴┐┤┬┼"
_IN_ASCII = str.maketrans("│─└┌├┘┴┐┤┬┼★·█", "|-+++++++++*.#")
_TINTS = (224, 194, 189, 230, 195, 225, 223, 152, 253, 187)
_LONGEST_CLUE = 8


def sketch(board: Board, screen: Screen, entries: Entries | None, marked: Collection[Cell]) -> str:
    captions, footnotes = _captions(board)
    if captions:
        width = max(3 + (board.size > 9), *map(len, captions.values()))
    else:
        narrowest = 2 if marked or max(map(len, board.labels)) > 1 else 1
        width = max(narrowest, min(3, (screen.width - 1) // board.size - 1))
    givens = board.givens
    filled = {**givens, **filled_cells(board, entries)}
    # Walls alone don't show which pieces of a split region belong together.
    labelled = not captions and (entries is None or _is_split(board))
    canvas = _Canvas(board, width, _tints(board) if screen.colour else {})

    def content(cell: Cell) -> str:
        group = board.layout[board._index[cell]]
        if group == BLOCKED:
            return "█" * width
        text = board.symbol(filled[cell]) if cell in filled else ""
        if not text and not captions:
            crossed = cell in givens or (cell in filled and not isinstance(entries, Solution))
            text = "x" if crossed else board.labels[group][:width] if labelled else "·"
        if cell in marked:
            text = text or " "
            return (f">{text}{MARK}" if len(text) + 2 <= width else text + MARK).center(width)
        return text.center(width)

    lines = []
    for number, row in enumerate(board.rows):
        lines.append(canvas.walls_above(number))
        if captions:
            lines.append(
                canvas.row(number, [captions.get(c, "").ljust(width) for c in row], marked)
            )
        lines.append(canvas.row(number, [content(cell) for cell in row], marked))
    text = "\n".join([*lines, canvas.walls_above(board.size), *footnotes])
    return text if screen.unicode else text.translate(_IN_ASCII)


@lru_cache(maxsize=1)
def _captions(board: Board) -> tuple[dict[Cell, str], list[str]]:
    """Clues for the corners of cells. Those that are long, or of a split cage, go below."""
    captions: dict[Cell, str] = {}
    footnotes: list[str] = []
    for cell, clue in board.clues.items():
        unit = board._groups[board.layout[board._index[cell]]]
        if len(clue) <= _LONGEST_CLUE and is_connected(unit.cells):
            captions[cell] = clue
        else:
            footnotes.append(f"({len(footnotes) + 1}) {clue}")
            captions |= dict.fromkeys(unit.cells, f"({len(footnotes)})")
    return captions, footnotes


@lru_cache(maxsize=1)
def _is_split(board: Board) -> bool:
    return not all(is_connected(unit.cells) for unit in board.units)


@lru_cache(maxsize=1)
def _tints(board: Board) -> dict[int, int]:
    """A colour for each region, where possible unlike those beside it."""
    group = dict(zip(board.cells, board.layout, strict=True))
    neighbours: dict[int, set[int]] = {number: set() for number in board.layout}
    for cell, number in group.items():
        neighbours[number].update(group[other] for other in beside(cell, board.size))
    tints: dict[int, int] = {}
    for number, others in neighbours.items():
        turn = [_TINTS[(number + step) % len(_TINTS)] for step in range(len(_TINTS))]
        taken = {tints.get(other) for other in others}
        tints[number] = min(turn, key=taken.__contains__)
    return tints


@dataclass(frozen=True)
class _Canvas:
    """Lays out lines of cells and the walls between them."""

    board: Board
    width: int
    tints: Mapping[int, int]
    """Empty for no colour."""

    def group(self, row: int, column: int) -> int | None:
        size = self.board.size
        return self.board.layout[row * size + column] if 0 <= row < size > column >= 0 else None

    def walls_above(self, row: int) -> str:
        line = ""
        for column in range(self.board.size + 1):
            a, b = self.group(row - 1, column - 1), self.group(row - 1, column)
            c, d = self.group(row, column - 1), self.group(row, column)
            walls = (a != b) + 2 * (b != d) + 4 * (c != d) + 8 * (a != c)
            line += self._paint(_CORNERS[walls], None if walls else d)
            if column < self.board.size:
                line += self._paint((" " if b == d else "─") * self.width, d if b == d else None)
        return line + self._reset

    def row(self, row: int, texts: Sequence[str], marked: Collection[Cell]) -> str:
        line = ""
        for column, text in enumerate(texts):
            group = self.group(row, column)
            wall = group != self.group(row, column - 1)
            line += self._paint("│", None) if wall else self._paint(" ", group)
            line += self._paint(text, group, (row, column) in marked)
        return line + self._paint("│", None) + self._reset

    def _paint(self, text: str, group: int | None, marked: bool = False) -> str:
        if not self.tints:
            return text
        tint = 214 if marked else 231 if group is None else self.tints[group]
        return f"\x1b[38;5;16;48;5;{tint}m{text}"

    @property
    def _reset(self) -> str:
        return "\x1b[0m" * bool(self.tints)
