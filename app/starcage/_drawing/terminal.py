"""Puzzles drawn with characters."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

from starcage._drawing import variants
from starcage_common.messages import say
from starcage_common.text import percent, printable
from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.grid import Cell, beside, is_connected
from starcage_models.core.puzzle import Puzzle, Solution

if TYPE_CHECKING:
    from starcage_models.words.puzzle import Words

Entries = Solution | Mapping[Cell, int]
"""A whole solution, or the cells that are filled so far."""

MARK = "<"
"""Stands beside a marked cell, so that colour is never needed."""

# Indexed by the walls that meet: 1 up, 2 right, 4 down, 8 left.
_CORNERS = " │─└││┌├─┘─┴┐┤┬┼"
_UPRIGHT, _LEVEL = 1 + 4, 2 + 8
_IN_ASCII = str.maketrans("│─└┌├┘┴┐┤┬┼★·█║═┊┈", "|-+++++++++*.##=:.")
_TINTS = (224, 194, 189, 230, 195, 225, 223, 152, 253, 187)
_HEAT_TINTS = (230, 229, 228, 227, 221, 220, 214, 208, 202)
_BOX_TINTS = (231, 189)
_MARKED_TINT = 214
_WHITE = 231
_LONGEST_CLUE = 8
_RULES_ROOM = 4000
"""Characters: about two screens."""


class Screen(NamedTuple):
    colour: bool = False
    unicode: bool = True
    width: int = 80
    is_terminal: bool = False


def outcome(puzzle: Puzzle, solutions: Sequence[Solution], screen: Screen) -> str:
    """The solution, two with their differences marked, or else the puzzle as it was read."""
    if len(solutions) < 2:
        return draw(puzzle, screen, solutions[0] if solutions else None)
    first, second = solutions[:2]
    differing = {cell for cell in puzzle.cells if first[cell] != second[cell]}
    drawings = figure(puzzle, screen, first, differing), draw(puzzle, screen, second, differing)
    return "\n\n".join(drawings) + "\n" + say("cli.differ", mark=MARK)


def draw(
    puzzle: Puzzle, screen: Screen, entries: Entries | None = None, marked: Collection[Cell] = ()
) -> str:
    """The figure, and its key."""
    return "\n".join([figure(puzzle, screen, entries, marked), *key(puzzle, screen)])


def figure(
    puzzle: Puzzle, screen: Screen, entries: Entries | None = None, marked: Collection[Cell] = ()
) -> str:
    """The puzzle, with what is filled in and with some cells marked."""
    if not isinstance(puzzle, Board):
        return _sentence(cast("Words", puzzle), _filled(puzzle, entries), marked)
    if not (second := variants.second_set(puzzle)):
        return _board(puzzle, screen, entries, marked, is_named=entries is None)
    is_named = not isinstance(entries, Solution)  # A mark alone doesn't tell which set is meant.
    above, below = (_board(board, screen, entries, marked, is_named) for board in (puzzle, second))
    return "\n".join([above, say("book.second_set"), below])


def key(puzzle: Puzzle, screen: Screen) -> list[str]:
    """Lines that tell how boxes are drawn, and list the added rules. One serves many figures."""
    texts = []
    if puzzle._added:
        from starcage._drawing import rule_list

        texts = rule_list.entries(puzzle, _RULES_ROOM)
    if isinstance(puzzle, Board) and variants.chequer(puzzle):
        double, dotted = (_shown(marks, screen) for marks in ("═══", "┈┈┈"))
        texts.insert(0, say("book.lined_boxes", double=double, dotted=dotted))
    if not texts:
        return []
    from textwrap import fill  # Slow to import.

    width = max(40, min(100, screen.width))
    return [fill(printable(text), width, subsequent_indent="  ") for text in texts]


def _shown(text: str, screen: Screen) -> str:
    return text if screen.unicode else text.translate(_IN_ASCII)


def _filled(puzzle: Puzzle, entries: Entries | None) -> Mapping[Cell, int]:
    if isinstance(entries, Solution):
        return dict(zip(puzzle.cells, entries.values, strict=True))
    return entries or {}


def _sentence(puzzle: Words, filled: Mapping[Cell, int], marked: Collection[Cell]) -> str:
    digits = " ".join("".join(str(filled.get(c, ".")) for c in unit.cells) for unit in puzzle.units)
    table = []
    for letter in puzzle.letters:
        cells = puzzle.cells_of(letter)
        mark = MARK if any(cell in marked for cell in cells) else " "
        table.append(f"{filled.get(cells[0], '.')}{mark}")
    sentence = str(puzzle._with_added(()))
    rows = [sentence, digits, "", "  ".join(puzzle.letters), " ".join(table).rstrip()]
    return "\n".join(rows if filled or marked else rows[:1])


def _board(
    board: Board, screen: Screen, entries: Entries | None, marked: Collection[Cell], is_named: bool
) -> str:
    captions, footnotes = _captions(board)
    if captions:
        width = max(3 + (board.size > 9), _symbol_room(board), *map(len, captions.values()))
    else:
        narrowest = 2 if marked or any(len(label) > 1 for label in board.labels) else 1
        narrowest += len(board.labels) > 99
        width = max(narrowest, min(3, (screen.width - 1) // board.width - 1))
    givens, groups = board.givens, _groups(board)
    filled = {**givens, **_filled(board, entries)}
    # Walls alone don't show which pieces of a split region belong together.
    labelled = board.labels and not captions and (is_named or _is_split(board))

    crossed = givens if isinstance(entries, Solution) else filled

    def content(cell: Cell) -> str:
        text = board.symbol(filled[cell]) if cell in filled else ""
        if not text and not captions:
            label = board.labels[groups[cell]][:width] if labelled else "·"
            text = "x" if cell in crossed else label
        if cell in marked:
            text = text or " "
            return (f">{text}{MARK}" if len(text) + 2 <= width else text + MARK).center(width)
        return text.center(width)

    canvas = _Canvas(board, width, screen, dict.fromkeys(marked, _MARKED_TINT), tinted=True)
    return canvas.draw(content, captions, footnotes)


def heat_map(
    board: Board, screen: Screen, filled: Mapping[Cell, int], shares: Mapping[Cell, float]
) -> str:
    """The shares as percentages. A fixed digit is in brackets, so that it is not taken for one."""
    fitting = max(2, min(3, (screen.width - 1) // board.width - 1))
    width = max(4, _symbol_room(board)) if board.clues else fitting
    tints = {cell: _HEAT_TINTS[round(s * (len(_HEAT_TINTS) - 1))] for cell, s in shares.items()}

    def content(cell: Cell) -> str:
        if cell in shares:
            return percent(shares[cell]).rjust(2).center(width)
        symbol = board.symbol(filled[cell]) if cell in filled else "·"
        return (f"({symbol})" if symbol[-1:].isdigit() else symbol).center(width)

    return _Canvas(board, width, screen, tints, tinted=False).draw(content, {}, [])


def _symbol_room(board: Board) -> int:
    """With a mark or a bracket on each side."""
    return len(variants.longest_symbol(board)) + 2


@lru_cache(maxsize=2)
def _groups(board: Board) -> dict[Cell, int]:
    return dict(zip(board.cells, board.layout, strict=True))


@lru_cache(maxsize=2)
def _captions(board: Board) -> tuple[dict[Cell, str], list[str]]:
    """Clues for the corners of cells. Those that are long, or of a split cage, go below."""
    captions: dict[Cell, str] = {}
    footnotes: list[str] = []
    for cell, clue in board.clues.items():
        unit = board._groups[_groups(board)[cell]]
        if len(clue) <= _LONGEST_CLUE and is_connected(unit.cells):
            captions[cell] = clue
        else:
            footnotes.append(f"({len(footnotes) + 1}) {clue}")
            captions |= dict.fromkeys(unit.cells, f"({len(footnotes)})")
    return captions, footnotes


@lru_cache(maxsize=2)
def _is_split(board: Board) -> bool:
    return not all(is_connected(unit.cells) for unit in board._groups)


@lru_cache(maxsize=2)
def _tints(board: Board) -> dict[Cell, int]:
    """The chequer of boxes, or else a colour for each region, if possible unlike its neighbours."""
    if chequer := variants.chequer(board):
        return {cell: _BOX_TINTS[cell in chequer] for cell in board.cells}
    group = _groups(board)
    neighbours: dict[int, set[int]] = {number: set() for number in board.layout}
    for cell, number in group.items():
        neighbours[number].update(group[other] for other in beside(cell, board.height, board.width))
    tints: dict[int, int] = {}
    for number, others in neighbours.items():
        turn = [_TINTS[(number + step) % len(_TINTS)] for step in range(len(_TINTS))]
        taken = {tints.get(other) for other in others}
        tints[number] = min(turn, key=taken.__contains__)
    return {cell: tints[number] for cell, number in group.items()}


class _Canvas:
    """Lays out lines of cells and the walls between them."""

    def __init__(
        self, board: Board, width: int, screen: Screen, highlights: Mapping[Cell, int], tinted: bool
    ) -> None:
        self.board, self.width, self.screen, self.highlights = board, width, screen, highlights
        self.tints = _tints(board) if tinted and screen.colour else {}
        self.group = _groups(board).get
        self.reset = "\x1b[0m" * screen.colour
        rows, columns = variants.box_shape(board)
        self.box_tops = range(rows, board.height, rows)
        self.box_lefts = range(columns, board.width, columns)

    def draw(
        self, content: Callable[[Cell], str], captions: Mapping[Cell, str], footnotes: list[str]
    ) -> str:
        lines, solid = [], "█" * self.width
        for number, row in enumerate(self.board.rows):
            lines.append(self._walls_above(number))
            if captions:
                lines.append(self._row(row, [captions.get(c, "").ljust(self.width) for c in row]))
            lines.append(
                self._row(row, [solid if self.group(c) == BLOCKED else content(c) for c in row])
            )
        text = "\n".join([*lines, self._walls_above(self.board.height), *footnotes])
        return _shown(text, self.screen)

    def _walls_above(self, row: int) -> str:
        line, a, c = "", None, None
        gap, wall = "┈═" if row in self.box_tops else " ─"
        for column in range(self.board.width + 1):
            cell = row, column
            b, d = self.group((row - 1, column)), self.group(cell)
            walls = (a != b) + 2 * (b != d) + 4 * (c != d) + 8 * (a != c)  # a b lie above c d.
            corner = _CORNERS[walls] if walls else "┊" if column in self.box_lefts else gap
            if walls == _UPRIGHT and column in self.box_lefts:
                corner = "║"
            line += self._paint(wall if walls == _LEVEL else corner, None if walls else cell)
            if column < self.board.width:
                line += self._paint(
                    (gap if b == d else wall) * self.width, cell if b == d else None
                )
            a, c = b, d
        return line + self.reset

    def _row(self, cells: Sequence[Cell], texts: Sequence[str]) -> str:
        line, before = "", None
        for cell, text in zip(cells, texts, strict=True):
            group = self.group(cell)
            gap, wall = "┊║" if cell[1] in self.box_lefts else " │"
            line += self._paint(gap, cell) if group == before else self._paint(wall, None)
            line += self._paint(text, cell, self.highlights.get(cell))
            before = group
        return line + self._paint("│", None) + self.reset

    def _paint(self, text: str, cell: Cell | None, highlight: int | None = None) -> str:
        if not self.screen.colour:
            return text
        tint = highlight or (_WHITE if cell is None else self.tints.get(cell, _WHITE))
        return f"\x1b[38;5;16;48;5;{tint}m{text}"
