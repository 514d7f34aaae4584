"""From a grid and a star count, however they were written, to a Stardoku."""

from collections.abc import Mapping, Sequence
from functools import partial

from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, cells_by_label, is_connected
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.core.walls import layout_within
from starcage_models.formats.format import PuzzleText
from starcage_models.formats.lines import counted
from starcage_models.stardoku.formats.star_count import with_unstated_stars
from starcage_models.stardoku.puzzle import Stardoku


def from_labels(
    text: PuzzleText,
    stars: int | None,
    rows: Sequence[Sequence[str]],
    givens: Mapping[Cell, int] | None = None,
    *,
    like_queens: bool = False,
) -> Stardoku:
    """`@` and `#` are blocked cells. In a form that is `like_queens`, one star is usual."""
    grid = [[None if label in ("@", "#") else label for label in row] for row in rows]
    labels = {label for row in grid for label in row if label is not None}
    if len(labels) != len(grid):
        size, regions = len(grid), counted(len(labels), "region")
        cause = f"this has {regions} on a {size}×{size} board, which needs {size}"
        if len(labels) == 1 < size and any(None in row for row in grid):
            cause = "the board has no regions, only blocked cells: that variant is not supported"
        elif len({label.upper() for label in labels}) == size:
            cause += ": upper and lower case are different labels"
        elif stars is None and len(labels) > size:
            cause += "; as a Calcudoku, it lacks its clues"
        raise PuzzleError(cause + ".")
    with_stars = partial(Stardoku, grid=grid, givens=givens)
    stars = text.options.stars or stars
    return (
        with_unstated_stars(text, with_stars, like_queens) if stars is None else with_stars(stars)
    )


def from_walls(text: PuzzleText, stars: int, size: int, upright: str, flat: str) -> Stardoku:
    layout = layout_within(size, upright, flat)
    return Stardoku._of_layout(text.options.stars or stars, size, layout)


def require_size(rows: int, columns: int) -> None:
    if max(rows, columns) > STARDOKU_SIZE:
        limit = f"{STARDOKU_SIZE}×{STARDOKU_SIZE}"
        raise PuzzleError(f"the board is {rows}×{columns}; the limit is {limit}.")
    if rows != columns or not rows:
        raise PuzzleError(
            f"the board is {rows}×{columns}, but must be square, with a cell or more."
        )


def is_like_regions(rows: Sequence[Sequence[str]]) -> bool:
    """For labels that came with nothing to say that they are a board: n regions, mostly whole."""
    cells = cells_by_label((label for row in rows for label in row), len(rows))
    regions = [cells[label] for label in cells if label not in ("@", "#")]
    return len(regions) == len(rows) and 2 * sum(map(is_connected, regions)) > len(rows)
