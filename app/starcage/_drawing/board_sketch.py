"""A board drawn with characters."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from starcage_common.text import percent
from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.grid import Cell, beside, is_connected
from starcage_models.core.puzzle import Puzzle, Solution

Entries = Solution | Mapping[Cell, int]
"""A whole solution, or the cells that are filled so far."""

MARK = "<"
"""Stands beside a marked cell, so that colour is never needed."""

# Indexed by the walls that meet: 1 up, 2 right, 4 down, 8 left.
_CORNERS = " │─└││┌├─┘─┴┐┤┬┼"
_IN_ASCII = str.maketrans("│─└┌├┘┴┐┤┬┼★·█", "|-+++++++++*.#")
_TINTS = (224, 194, 189, 230, 195, 225, 223, 152, 253, 187)
_HEAT_TINTS = (230, 229, 228, 227, 221, 220, 214, 208, 202)
_MARKED_TINT = 214
_LONGEST_CLUE = 8


@dataclass(frozen=True)
class Screen:
    colour: bool = False
    unicode: bool = True
    width: int = 80
    is_terminal: bool = False


def filled_cells(puzzle: Puzzle, entries: Entries | None) -> Mapping[Cell, int]:
    if isinstance(entries, Solution):
        return dict(zip(puzzle.cells, entries.values, strict=True))
    return entries or {}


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
    canvas = _Canvas(
        board,
        width,
        screen,
        _tints(board) if screen.colour else {},
        dict.fromkeys(marked, _MARKED_TINT),
    )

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

    return canvas.draw(content, captions, footnotes)


def heat_sketch(
    board: Board, screen: Screen, filled: Mapping[Cell, int], shares: Mapping[Cell, float]
) -> str:
    """The shares as percentages. A fixed digit is in brackets, so that it is not taken for one."""
    width = 4 if board.clues else max(2, min(3, (screen.width - 1) // board.size - 1))
    tints = {cell: _HEAT_TINTS[round(s * (len(_HEAT_TINTS) - 1))] for cell, s in shares.items()}

    def content(cell: Cell) -> str:
        if board.layout[board._index[cell]] == BLOCKED:
            return "█" * width
        if cell in shares:
            return percent(shares[cell]).rjust(2).center(width)
        symbol = board.symbol(filled[cell]) if cell in filled else "·"
        return (f"({symbol})" if symbol.isdigit() else symbol).center(width)

    return _Canvas(board, width, screen, {}, tints).draw(content, {}, [])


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
    screen: Screen
    tints: Mapping[int, int]
    """By region or cage."""
    highlights: Mapping[Cell, int]

    def draw(
        self, content: Callable[[Cell], str], captions: Mapping[Cell, str], footnotes: list[str]
    ) -> str:
        lines = []
        for number, row in enumerate(self.board.rows):
            lines.append(self.walls_above(number))
            if captions:
                lines.append(self.row(number, [captions.get(c, "").ljust(self.width) for c in row]))
            lines.append(self.row(number, [content(cell) for cell in row]))
        text = "\n".join([*lines, self.walls_above(self.board.size), *footnotes])
        return text if self.screen.unicode else text.translate(_IN_ASCII)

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

    def row(self, row: int, texts: Sequence[str]) -> str:
        line = ""
        for column, text in enumerate(texts):
            group = self.group(row, column)
            wall = group != self.group(row, column - 1)
            line += self._paint("│", None) if wall else self._paint(" ", group)
            line += self._paint(text, group, self.highlights.get((row, column)))
        return line + self._paint("│", None) + self._reset

    def _paint(self, text: str, group: int | None, highlight: int | None = None) -> str:
        if not self.screen.colour:
            return text
        tint = highlight or (231 if group is None else self.tints.get(group, 231))
        return f"\x1b[38;5;16;48;5;{tint}m{text}"

    @property
    def _reset(self) -> str:
        return "\x1b[0m" * self.screen.colour
