"""What other sites and programs save: janko.at's blocks and pzprv3 files."""

from collections.abc import Sequence

from starcage_models.core.errors import PuzzleError
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.formats import janko_site
from starcage_models.formats.format import Format, PuzzleText
from starcage_models.formats.lines import Line, grid, quoted
from starcage_models.stardoku.formats.board import from_labels, require_size
from starcage_models.stardoku.puzzle import Stardoku


def _read_janko(text: PuzzleText) -> Stardoku:
    block = janko_site.read_block(text.lines)
    for line in block.sections.get("problem", ()):
        if set(line.cells) - set("-."):
            raise line.error(
                "this board has cells filled in advance, in a way that starcage can't read."
            )
    depth = block.settings.get("depth", "")
    stars = text.lines[0].integer(depth) if depth.isdecimal() else None
    return from_labels(text, stars, grid(block.section("areas"), STARDOKU_SIZE))


def _is_pzprv3(lines: Sequence[Line]) -> bool:
    return lines[0].text.startswith("pzprv3")


def read_pzprv3(text: PuzzleText) -> Stardoku:
    """The genre, rows, columns, stars and regions, a line each; the grid; and a player's marks."""
    _, genre, *rest = [*text.lines, text.lines[-1]]
    if genre.text != "starbattle":
        raise genre.error(
            f"{quoted(genre.text)[1:-1]} is not supported: only starbattle files are."
        )
    if len(rest) < 5 or not all(line.text.isdecimal() for line in rest[:4]):
        raise PuzzleError(
            "a pzprv3 file goes on with the rows, columns, stars and regions, a line each."
        )
    size, columns, stars, _ = (line.integer(line.text) for line in rest[:4])
    require_size(size, columns)
    marks = {mark for line in rest[4 + size : -1][:size] for mark in line.cells}
    if unknown := marks - set(".#+"):
        raise PuzzleError(f"the cells hold {quoted(min(unknown))}, which starcage can't read.")
    if marks - {"."}:
        text.notes.append("the player's marks were skipped.")
    return from_labels(text, stars, grid(rest[4:-1][:size] or rest[-1:], STARDOKU_SIZE, size))


JANKO = Format(
    "janko",
    lambda lines: janko_site.is_of(lines, "star|stern"),
    _read_janko,
    opens=janko_site.opens,
)
PZPRV3 = Format("pzprv3", _is_pzprv3, read_pzprv3, opens=lambda line: _is_pzprv3([line]))
