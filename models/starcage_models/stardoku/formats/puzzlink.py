"""Links to puzz.link and pzv.jp. The board is in the link itself: nothing is fetched."""

import re
from collections.abc import Sequence
from string import ascii_lowercase, digits
from urllib.parse import unquote

from starcage_models.core.errors import PuzzleError
from starcage_models.core.walls import walls_of
from starcage_models.formats.format import Format, PuzzleText
from starcage_models.formats.lines import Line, clean, quoted
from starcage_models.stardoku.formats.board import from_walls, require_size
from starcage_models.stardoku.formats.saved import read_pzprv3
from starcage_models.stardoku.puzzle import Stardoku

_ALPHABET = (digits + ascii_lowercase)[:32]
_BITS = {ord(symbol): f"{value:05b}" for value, symbol in enumerate(_ALPHABET)}
_LINK = r"/p(?:\.html)?\?(\w+?)(?:_edit|_play)?/([\w/%-]*)"
_ADDRESS = re.compile(r"https?://|www\.|(\w+\.)*(puzzle-star-battle|linkedin)\.com/|swaroopg92\.")
_BOARD = r"(\d+)/(\d+)/(\d+)(?:/(\w*))?/*"


def _recognises(lines: Sequence[Line]) -> bool:
    text = lines[0].text
    if "keen.html#" in text:
        return False
    return "/p?" in text or "/p.html?" in text or "pzprv3/" in text or bool(_ADDRESS.match(text))


def _read(text: PuzzleText) -> Stardoku:
    line = text.lines[0]
    address = unquote(line.text)
    if (start := address.find("pzprv3")) >= 0:  # A whole file, with slashes for its line ends.
        text.lines = list(clean(re.split(r"[/\n]", address[start:].replace("_", " "))))
        for part in text.lines:
            part.number = line.number
        return read_pzprv3(text)
    if re.search(r"\?\w+/v:", address):
        raise PuzzleError("this link has variant rules (v:), which starcage does not know.")
    links = set(re.findall(_LINK, address))
    if len(links) != 1:
        raise PuzzleError(
            "this address holds no board that starcage can read, and no page is ever fetched: take "
            "a screenshot and copy the board from that, or use a puzz.link address."
        )
    genre, board = links.pop()
    if genre != "starbattle":
        raise PuzzleError(f"{quoted(genre)[1:-1]} is not supported: only starbattle links are.")
    match = re.fullmatch(_BOARD, board)
    if not match:
        raise PuzzleError("the link must end in COLUMNS/ROWS/STARS/WALLS. Copy it again.")
    columns, size, stars = map(line.integer, match.group(1, 2, 3))
    require_size(size, columns)
    body, half = match[4] or "", size * (size - 1)
    needed = 2 * -(-half // 5)
    if len(body) != needed:
        raise PuzzleError(
            f"the link is too {'short' if len(body) < needed else 'long'}: the walls of a "
            f"{size}×{size} board take {needed} characters, not {len(body):,}. Copy it again."
        )
    if wrong := body.strip(_ALPHABET):
        raise PuzzleError(f"the link's walls hold {wrong[0]!r}, but take only 0-9 and a-v.")
    bits = body.translate(_BITS)
    return from_walls(text, stars, size, bits[:half], bits[len(bits) // 2 :][:half])


def _write(puzzle: Stardoku) -> str:
    body = "".join(
        _ALPHABET[int(walls[i : i + 5].ljust(5, "0"), 2)]
        for walls in walls_of(puzzle, "puzzlink")
        for i in range(0, len(walls), 5)
    )
    return f"https://puzz.link/p?starbattle/{puzzle.size}/{puzzle.size}/{puzzle.stars}/{body}"


FORMAT = Format("puzzlink", _recognises, _read, _write, one_line=True)
