"""Links to puzz.link and pzv.jp. The board is in the link itself: nothing is fetched."""

import re

from starcage_common.messages import say
from starcage_common.text import DIGITS, LOWERCASE
from starcage_models.core.errors import PuzzleError
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading.excerpt import Excerpt
from starcage_reading.format import Format
from starcage_reading.keys import Setting
from starcage_reading.lines import Line, quoted, unescaped
from starcage_reading.patterns import pattern
from starcage_reading.stardoku.board import from_walls, require_size
from starcage_reading.stardoku.saved import read_pzprv3
from starcage_reading.walls import walls_of

_ALPHABET = (DIGITS + LOWERCASE)[:32]
_BITS = {ord(symbol): f"{value:05b}" for value, symbol in enumerate(_ALPHABET)}
_LINK = pattern(r"/p(?:\.html)?\?(\w+?)(?:_edit|_play)?/([\w/%-]*)")
_BOARD = pattern(r"(\d+)/(\d+)/(\d+)(?:/(\w*))?/*")


def _is_marked(line: Line) -> bool:
    return "/p?" in line.text or "/p.html?" in line.text or "pzprv3/" in line.text


def _read(excerpt: Excerpt) -> Stardoku:
    line = excerpt.line
    address = unescaped(line.text)
    if " " in line.text:  # The words round a link are its title.
        excerpt.settings.append(Setting("", re.sub(r"\S*/\S*", "", line.text), number=line.number))
        excerpt.has_more = True
    if (start := address.find("pzprv3")) >= 0:  # A whole file, with slashes for its line ends.
        parts = map(str.strip, re.split(r"[/\n]", address[start:].replace("_", " ")))
        return read_pzprv3(excerpt, [Line(line.number, part) for part in parts if part])
    if "/v:" in address:
        raise PuzzleError(say("reading.link_with_variant"))
    links = set(_LINK.findall(address))
    if len(links) != 1:
        raise PuzzleError(say("reading.address_without_board"))
    genre, board = links.pop()
    if genre != "starbattle":
        raise PuzzleError(say("reading.link_genre", genre=quoted(genre)[1:-1]))
    match = _BOARD.fullmatch(board)
    if not match:
        raise PuzzleError(say("reading.link_form"))
    columns, size, stars = map(line.integer, match.group(1, 2, 3))
    require_size(size, columns)
    body, half = match[4] or "", size * (size - 1)
    needed = 2 * -(-half // 5)
    if len(body) != needed:
        code = "reading.link_too_short" if len(body) < needed else "reading.link_too_long"
        raise PuzzleError(say(code, size=size, needed=needed, length=len(body)))
    if wrong := body.strip(_ALPHABET):
        raise PuzzleError(say("reading.link_symbol", symbol=wrong[0]))
    bits = body.translate(_BITS)
    return from_walls(excerpt, stars, size, bits[:half], bits[len(bits) // 2 :][:half])


def _write(puzzle: Stardoku) -> str:
    body = "".join(
        _ALPHABET[int(walls[i : i + 5].ljust(5, "0"), 2)]
        for walls in walls_of(puzzle, "puzzlink")
        for i in range(0, len(walls), 5)
    )
    return f"https://puzz.link/p?starbattle/{puzzle.size}/{puzzle.size}/{puzzle.stars}/{body}"


FORMAT = Format("puzzlink", _read, _write, one_line=True, is_marked=_is_marked)
