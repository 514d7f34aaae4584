"""The game IDs of Simon Tatham's Keen: `SIZE:WALLS,CLUES`."""

from __future__ import annotations

import re
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_common.text import LOWERCASE
from starcage_models.calcudoku.operators import Operator
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cells_by_label
from starcage_reading.calcudoku.cage_lines import SIGN_OF_LETTER
from starcage_reading.calcudoku.cages import cage, from_cages, read_size, require_classic
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.format import Format
from starcage_reading.lines import Line, paragraph_length, quoted, unescaped
from starcage_reading.patterns import pattern
from starcage_reading.walls import layout_within, transposed, walls_of

if TYPE_CHECKING:
    from starcage_models.calcudoku.cage import Cage
    from starcage_models.calcudoku.puzzle import Calcudoku

_START = pattern(r"(\d+)(?:d[a-z])?m?(?:(#)\w|:(?=[_a-z]))")
_LONGEST = 25  # The gaps that `y` stands for. Unlike the other symbols, it brings no wall.
_SYMBOLS = "_" + LOWERCASE[:_LONGEST]
_LETTERS = {sign: letter for letter, sign in SIGN_OF_LETTER.items()}
_saved_length = partial(paragraph_length, "SAVEFILE:")


def _game_id(line: Line) -> str:
    """It may come after the address of Keen's web page."""
    _, is_link, id = line.text.partition("keen.html#")
    return unescaped(id) if is_link else line.text


def _read_saved(excerpt: Excerpt) -> Calcudoku | None:
    """Each line is NAME:LENGTH:VALUE."""
    lines = excerpt.lines(Shape.WHOLE)
    if not lines or not _saved_length(lines, 0):
        return None
    parts = (line.text.split(":", 2) for line in lines)
    saved = {part[0].strip(): part[-1] for part in parts}
    if saved.get("GAME") != "Keen" or not saved.keys() >= {"PARAMS", "DESC"}:
        raise PuzzleError(say("reading.not_keen", game=quoted(saved.get("GAME", "?"))))
    if "MOVE" in saved:
        excerpt.notes.append(say("reading.skipped_moves"))
    excerpt.has_more = True
    return _from_id(excerpt, Line(lines[0].number, f"{saved['PARAMS']}:{saved['DESC']}"))


def _read(excerpt: Excerpt) -> Calcudoku:
    return _from_id(excerpt, Line(excerpt.line.number, _game_id(excerpt.line)))


def _from_id(excerpt: Excerpt, line: Line) -> Calcudoku:
    start = _START.match(line.text)
    if start and start[2]:
        raise PuzzleError(say("reading.keen_seed"))
    body = start and re.fullmatch(r"([_a-y][_a-y\d]*),((?:[asmd]\d+)*+)", line.text[start.end() :])
    if not start or not body:
        raise PuzzleError(say("reading.keen_form"))
    size = read_size(line, start[1])
    half = size * (size - 1)
    walls = _expanded(body[1], 2 * half + 1)
    layout = layout_within(size, walls[:half], transposed(walls[half:-1], size - 1))
    groups, clues = cells_by_label(layout, size).values(), re.findall(r"(.)(\d+)", body[2])
    if len(clues) != len(groups):
        raise PuzzleError(say("reading.keen_clue_count", clues=len(clues), cages=len(groups)))
    pairs = zip(groups, clues, strict=True)
    cages = (cage(line, cells, SIGN_OF_LETTER[sign], target) for cells, (sign, target) in pairs)
    return from_cages(excerpt, cages)


def _expanded(written: str, length: int) -> str:
    walls = ""
    for symbol, times in re.findall(r"(\D)(\d*)", written):
        gaps = _SYMBOLS.index(symbol)
        if len(times) > 3 or len(walls) > length:
            raise PuzzleError(say("reading.keen_many_walls"))
        walls += ("0" * gaps + "1" * (gaps < _LONGEST)) * int(times or 1)
    if len(walls) != length or walls[-1] != "1":
        code = "reading.keen_few_walls" if len(walls) < length else "reading.keen_many_walls"
        raise PuzzleError(say(code))
    return walls


def _write(puzzle: Calcudoku) -> str:
    require_classic(puzzle, "keen")
    upright, flat = walls_of(puzzle, "keen")
    runs = map(len, (upright + transposed(flat, puzzle.size)).split("1"))
    symbols = "".join("y" * (gaps // _LONGEST) + _SYMBOLS[gaps % _LONGEST] for gaps in runs)
    repeats = ((symbol, len(list(same))) for symbol, same in groupby(symbols))
    walls = "".join(symbol * n if n < 3 else f"{symbol}{n}" for symbol, n in repeats)
    clues = "".join(map(_clue, puzzle.cages, puzzle.labels))
    return f"{puzzle.size}:{walls},{clues}"


def _clue(cage: Cage, label: str) -> str:
    if len(cage.cells) == 1:
        return f"a{cage.target}"
    if cage.operator is Operator.HIDDEN:
        raise PuzzleError(say("reading.keen_cannot_hide", label=label))
    if cage.operator in (Operator.SUBTRACT, Operator.DIVIDE) and len(cage.cells) > 2:
        raise PuzzleError(say("reading.keen_two_cells", operator=cage.operator, label=label))
    return f"{_LETTERS[cage.operator]}{cage.target}"


def _caveat(puzzle: Calcudoku) -> str | None:
    return None if 3 <= puzzle.size <= 9 else say("reading.keen_sizes")


def _is_marked(line: Line) -> bool:
    """A cage or a clue may start alike, but has a space or a sign."""
    id = _game_id(line)
    return bool(_START.match(id)) and bool(re.fullmatch(r"\w+#\w+|\w+:\w*_\S*|\w+:[\w,]+", id))


FORMAT = Format("keen", _read, _write, one_line=True, is_marked=_is_marked, caveat=_caveat)
SAVED = Format("keen", _read_saved, length=_saved_length)
