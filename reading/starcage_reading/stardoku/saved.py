"""What other sites and programs save: janko.at's blocks and pzprv3 files."""

from functools import partial

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading import janko_site
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.format import Format
from starcage_reading.lines import Line, grid, paragraph_length, quoted
from starcage_reading.stardoku.board import from_labels, require_size

_pzprv3_length = partial(paragraph_length, "pzprv3")


def _read_janko(excerpt: Excerpt) -> Stardoku | None:
    if not (block := janko_site.read_block(excerpt, "star|stern")):
        return None
    for line in block.sections.get("problem", ()):
        if set(line.cells) - set("-."):
            raise line.error("reading.unreadable_givens")
    depth = block.depth
    if depth and not depth.words[-1].isdecimal():
        raise depth.error("reading.stars_not_whole", text=quoted(depth.words[-1]))
    stars = depth.integer(depth.words[-1]) if depth else None
    return from_labels(excerpt, grid(block.section("areas"), STARDOKU_SIZE), stars)


def _read_pzprv3_file(excerpt: Excerpt) -> Stardoku | None:
    lines = excerpt.lines(Shape.WHOLE)
    return read_pzprv3(excerpt, lines) if lines and _pzprv3_length(lines, 0) else None


def read_pzprv3(excerpt: Excerpt, lines: list[Line]) -> Stardoku:
    """The genre, rows, columns, stars and regions, a line each; the grid; and a player's marks."""
    genre, rest = lines[:2][-1], lines[2:]
    if genre.text != "starbattle":
        raise genre.error("reading.pzprv3_genre", genre=quoted(genre.text)[1:-1])
    if len(rest) < 5 or not all(line.text.isdecimal() for line in rest[:4]):
        raise PuzzleError(say("reading.pzprv3_form"))
    size, columns, stars, _ = (line.integer(line.text) for line in rest[:4])
    require_size(size, columns)
    marks = {mark for line in rest[4 + size :][:size] for mark in line.cells}
    if unknown := marks - set(".#+"):
        raise PuzzleError(say("reading.unreadable_mark", mark=quoted(min(unknown))))
    if marks - {"."}:
        excerpt.notes.append(say("reading.skipped_marks"))
    excerpt.has_more |= bool(marks - {"."} or rest[4 + 2 * size :])
    return from_labels(excerpt, grid(rest[4:][:size], STARDOKU_SIZE, size), stars)


JANKO = Format("janko", _read_janko, length=janko_site.length)
PZPRV3 = Format("pzprv3", _read_pzprv3_file, length=_pzprv3_length)
