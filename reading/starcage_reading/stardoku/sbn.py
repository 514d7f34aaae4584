"""Star Battle Notation: the size twice, the stars, a flag, and the walls in base 64."""

import re

from starcage_common.messages import say
from starcage_common.text import DIGITS, LOWERCASE, UPPERCASE
from starcage_models.core.errors import PuzzleError
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading.excerpt import Excerpt
from starcage_reading.format import Format
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern
from starcage_reading.stardoku.board import from_walls, require_size
from starcage_reading.walls import transposed, walls_of

_ALPHABET = DIGITS + UPPERCASE + LOWERCASE + "-_"
_BITS = {ord(symbol): f"{value:06b}" for value, symbol in enumerate(_ALPHABET)}
_SBN = pattern(r"([\w-])\1([\w-])([We])([\w-]*)(?:~.*)?", re.ASCII)


def _length(size: int) -> int:
    """The symbols that the walls take."""
    return -(-2 * size * (size - 1) // 6)


def _is_marked(line: Line) -> bool:
    """Letters alone are a word or a row, unless there are just as many as the size asks."""
    match = _SBN.fullmatch(line.text)
    if not match:
        return False
    return not match[0].isalpha() or len(match[4]) == _length(_ALPHABET.index(match[1]))


def _read(excerpt: Excerpt) -> Stardoku:
    match = _SBN.fullmatch(excerpt.line.text)
    if not match:
        raise PuzzleError(say("reading.not_sbn"))
    size, stars = _ALPHABET.index(match[1]), _ALPHABET.index(match[2])
    require_size(size, size)
    body, needed, half = match[4], _length(size), size * (size - 1)
    has_marks = match[3] == "e"
    if len(body) < needed or (len(body) > needed and not has_marks):
        code = "reading.sbn_too_short" if len(body) < needed else "reading.sbn_too_long"
        raise PuzzleError(say(code, size=size, needed=needed + 4, length=len(body) + 4))
    if len(body) > needed:
        excerpt.notes.append(say("reading.skipped_marks"))
    excerpt.has_more |= len(match[0]) > needed + 4
    walls = body[:needed].translate(_BITS)[6 * needed - 2 * half :]
    return from_walls(excerpt, stars, size, walls[:half], transposed(walls[half:], size - 1))


def _write(puzzle: Stardoku) -> str:
    size = puzzle.size
    if max(size, puzzle.stars) >= len(_ALPHABET):
        raise PuzzleError(say("reading.sbn_too_large"))
    upright, flat = walls_of(puzzle, "sbn")
    bits = (upright + transposed(flat, size)).zfill(6 * _length(size))
    body = "".join(_ALPHABET[int(bits[i : i + 6], 2)] for i in range(0, len(bits), 6))
    return f"{_ALPHABET[size] * 2}{_ALPHABET[puzzle.stars]}W{body}"


def _caveat(puzzle: Stardoku) -> str | None:
    opens = 5 <= puzzle.size <= 25 and puzzle.stars < 10
    return None if opens else say("reading.sbn_sizes")


FORMAT = Format("sbn", _read, _write, one_line=True, is_marked=_is_marked, caveat=_caveat)
