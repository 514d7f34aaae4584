"""What a setter fixes of a new board: shapes that are drawn, and a symmetry."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, cells_by_label
from starcage_models.formats import lines
from starcage_models.formats.lines import LineError

FREE = ".·_"
BLOCKED = "@"

Shape = frozenset[Cell]


class Symmetry(StrEnum):
    ROTATE = "rotate"
    MIRROR = "mirror"

    def image(self, cell: Cell, size: int) -> Cell:
        row, column = cell
        return size - 1 - row if self is Symmetry.ROTATE else row, size - 1 - column


class Template(NamedTuple):
    size: int
    shapes: Mapping[str, Shape]
    """Whole regions or cages, by their labels."""
    blocked: Shape = frozenset()
    stars: int | None = None

    def with_images(self, symmetry: Symmetry) -> "Template":
        """Each shape gets its image, where that is not drawn already."""

        def image(cells: Iterable[Cell]) -> Shape:
            return frozenset(symmetry.image(cell, self.size) for cell in cells)

        shapes, blocked = dict(self.shapes), self.blocked | image(self.blocked)
        for label, cells in self.shapes.items():
            if (twin := image(cells)) not in shapes.values():
                shapes[f"{label}′"] = twin
            if any(twin & other for other in (*shapes.values(), blocked) if other != twin):
                raise PuzzleError(
                    f"the template can't have the symmetry {symmetry.value!r}: "
                    f"the image of {label} would overlap what is drawn."
                )
        return self._replace(shapes=shapes, blocked=blocked)


def read_template(text: str) -> Template:
    """A grid with a dot in each cell that is left to the generator, maybe below a star count."""
    rows = [line for line in lines.clean(lines.split_lines(text)) if not lines.is_aside(line)]
    has_count = len(rows) > 1 and rows[0].text.isdecimal() and len(rows[0].text) < 3
    stars = int(rows.pop(0).text) if has_count else None
    if not rows:
        raise PuzzleError("the template is empty: draw a grid, with a dot in each free cell.")
    try:
        grid = lines.grid(rows, limits.STARDOKU_SIZE)
    except LineError as error:
        raise PuzzleError(f"the template, line {error.number}: {error}") from None
    labelled = cells_by_label((label for row in grid for label in row), len(grid))
    shapes = {label: frozenset(cells) for label, cells in labelled.items() if label not in {*FREE}}
    blocked = shapes.pop(BLOCKED, frozenset())
    return Template(len(grid), shapes, blocked, stars)
