"""From a grid and a star count, however they were written, to a Stardoku."""

import re
from collections.abc import Sequence

from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import group_labels
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.core.walls import layout_within
from starcage_models.formats.format import PuzzleText
from starcage_models.formats.lines import counted
from starcage_models.stardoku.puzzle import Stardoku

_USUAL_STARS = dict.fromkeys(range(1, 10), 1) | {10: 2, 14: 3, 17: 4, 21: 5, 25: 6}
_NAMED_STARS = (
    r"(?i)\b(?:stars|sterren) ?[:=]? ?(\d\d?)\b(?! ?[x×])"
    r"|\b(\d\d?)[ -]?(?:(?:stars?|ster|sterren)\b(?! ?battle| ?[:=])|[★⭐*])"
)


def from_labels(text: PuzzleText, stars: int | None, rows: Sequence[Sequence[str]]) -> Stardoku:
    """`@` and `#` are blocked cells."""
    grid = [[None if label in ("@", "#") else label for label in row] for row in rows]
    labels = {label for row in grid for label in row if label is not None}
    if len(labels) != len(grid):
        size, regions = len(grid), counted(len(labels), "region")
        cause = f"this has {regions} on a {size}×{size} board, which needs {size}"
        if len({label.upper() for label in labels}) == size:
            cause += ": upper and lower case are different labels"
        elif stars is None and len(labels) > size:
            cause += "; as a Calcudoku, it lacks its clues"
        raise PuzzleError(cause + ".")
    return Stardoku(_stars(text, stars, len(grid)), grid)


def from_walls(text: PuzzleText, stars: int, size: int, upright: str, flat: str) -> Stardoku:
    layout = layout_within(size, upright, flat)
    labels = group_labels(max(layout) + 1)
    cells = [labels[region] for region in layout]
    rows = [cells[start : start + size] for start in range(0, len(cells), size)]
    return Stardoku(_stars(text, stars, size), rows)


def require_size(rows: int, columns: int) -> None:
    if max(rows, columns) > STARDOKU_SIZE:
        limit = f"{STARDOKU_SIZE}×{STARDOKU_SIZE}"
        raise PuzzleError(f"the board is {rows}×{columns}; the limit is {limit}.")
    if rows != columns or not rows:
        raise PuzzleError(
            f"the board is {rows}×{columns}, but must be square, with a cell or more."
        )


def _stars(text: PuzzleText, written: int | None, size: int) -> int:
    stars = text.options.stars or written
    return _assumed_stars(text, size) if stars is None else stars


def _assumed_stars(text: PuzzleText, size: int) -> int:
    """A line such as `2 stars` is a star count. Amid other words, that may be a rating."""
    for line in text.title:
        if count := re.fullmatch(_NAMED_STARS, " ".join(line.words).lstrip("# ")):
            return int(count[1] or count[2])
    named = {int(a or b) for line in text.title for a, b in re.findall(_NAMED_STARS, line.text)}
    usual = _USUAL_STARS.get(size)
    if usual is None or named - {usual}:
        doubt = f"its title speaks of {counted(max(named), 'star')}, but " if named else ""
        raise PuzzleError(
            f"{doubt}this {size}×{size} board has no star count: give it with --stars, or on a "
            "line above the grid."
        )
    text.notes.append(
        f"no star count, so assuming {counted(usual, 'star')}, as is usual at {size}×{size}; "
        "--stars gives another."
    )
    return usual
