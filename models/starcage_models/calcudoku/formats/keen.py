"""The game IDs of Simon Tatham's Keen: `SIZE:WALLS,CLUES`."""

import re
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase
from urllib.parse import unquote

from starcage_models.calcudoku.formats.cages import cage, read_size, require_classic
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cells_by_label
from starcage_models.core.walls import layout_within, transposed, walls_of
from starcage_models.formats.format import Format, PuzzleText
from starcage_models.formats.lines import Line, quoted

_START = re.compile(r"(\d+)(?:d[a-z])?m?(?:(#)\w|:(?=[_a-z]))")
_LONGEST = 25  # The gaps that `y` stands for. Unlike the other symbols, it brings no wall.
_SYMBOLS = "_" + ascii_lowercase[:_LONGEST]
_SIGNS = {"a": "+", "s": "-", "m": "*", "d": "/"}
_LETTERS = {sign: letter for letter, sign in _SIGNS.items()}


def _game_id(line: Line) -> str:
    """It may come after the address of Keen's web page."""
    _, is_link, id = line.text.partition("keen.html#")
    return unquote(id) if is_link else line.text


def _read_saved(text: PuzzleText) -> Calcudoku:
    """Each line is NAME:LENGTH:VALUE."""
    parts = (line.text.split(":", 2) for line in text.lines)
    saved = {part[0].strip(): part[-1] for part in parts}
    if saved.get("GAME") != "Keen" or not saved.keys() >= {"PARAMS", "DESC"}:
        raise PuzzleError(
            f"this saved game is not one of Keen, but of {quoted(saved.get('GAME', '?'))}."
        )
    if "MOVE" in saved:
        text.notes.append("the player's moves were skipped.")
    text.lines = [replace(text.lines[0], text=f"{saved['PARAMS']}:{saved['DESC']}")]
    return _read(text)


def _read(text: PuzzleText) -> Calcudoku:
    line = replace(text.lines[0], text=_game_id(text.lines[0]))
    start = _START.match(line.text)
    if start and start[2]:
        raise PuzzleError(
            "this is a seed for Keen's own generator, not a game ID: copy the ID from "
            "Game > Specific in Keen."
        )
    body = start and re.fullmatch(r"([_a-y][_a-y\d]*),((?:[asmd]\d+)*+)", line.text[start.end() :])
    if not start or not body:
        raise PuzzleError(
            "a Keen ID is SIZE:WALLS,CLUES, as in 3:_a_3a_aa,a3d3s1m2a3. Copy it again."
        )
    size = read_size(line, start[1])
    half = size * (size - 1)
    walls = _expanded(body[1], 2 * half + 1)
    layout = layout_within(size, walls[:half], transposed(walls[half:-1], size - 1))
    groups, clues = cells_by_label(layout, size).values(), re.findall(r"(.)(\d+)", body[2])
    if len(clues) != len(groups):
        raise PuzzleError(f"the ID has {len(clues)} clues for {len(groups)} cages. Copy it again.")
    pairs = zip(groups, clues, strict=True)
    return Calcudoku(size, (cage(line, cells, _SIGNS[s], target) for cells, (s, target) in pairs))


def _expanded(written: str, length: int) -> str:
    walls = ""
    for symbol, times in re.findall(r"(\D)(\d*)", written):
        gaps = _SYMBOLS.index(symbol)
        if len(times) > 3 or len(walls) > length:
            raise PuzzleError("the ID has too many walls for its size. Copy it again.")
        walls += ("0" * gaps + "1" * (gaps < _LONGEST)) * int(times or 1)
    if len(walls) != length or walls[-1] != "1":
        amount = "few" if len(walls) < length else "many"
        raise PuzzleError(f"the ID has too {amount} walls for its size. Copy it again.")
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
        raise PuzzleError(f"keen can't hide the operator of cage {label}: use text, json or janko.")
    if cage.operator in (Operator.SUBTRACT, Operator.DIVIDE) and len(cage.cells) > 2:
        raise PuzzleError(
            f"keen has {cage.operator} on two cells only, unlike cage {label}: "
            "use text, json or janko."
        )
    return f"{_LETTERS[cage.operator]}{cage.target}"


def _caveat(puzzle: Calcudoku) -> str | None:
    return None if 3 <= puzzle.size <= 9 else "Keen opens only sizes 3 to 9"


def _opens(line: Line) -> bool:
    return line.text.startswith("SAVEFILE:")


FORMAT = Format(
    "keen",
    lambda lines: _START.match(_game_id(lines[0])),
    _read,
    _write,
    one_line=True,
    caveat=_caveat,
)
SAVED = Format("keen", lambda lines: _opens(lines[0]), _read_saved, opens=_opens)
