"""What a setter fixes of a new board: shapes that are drawn, givens, and a symmetry."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell

Shape = frozenset[Cell]
Size = int | tuple[int, int]
"""Of a rectangle: its rows and columns."""

REFUTING_SECONDS = 1.0
"""To show that a template can't be finished, before the work starts."""


def sides_of(size: Size) -> tuple[int, int]:
    return (size, size) if isinstance(size, int) else size


def size_text(size: Size) -> str:
    """As in an option."""
    return str(size) if isinstance(size, int) else "{}x{}".format(*size)


class Symmetry(StrEnum):
    ROTATE = "rotate"
    MIRROR = "mirror"

    def image(self, cell: Cell, height: int, width: int) -> Cell:
        row, column = cell
        return height - 1 - row if self is Symmetry.ROTATE else row, width - 1 - column


class Template(NamedTuple):
    size: Size
    shapes: Mapping[str, Shape]
    """Whole regions or cages, by their labels."""
    blocked: Shape = frozenset()
    stars: int | None = None
    givens: Mapping[Cell, int] = {}

    @property
    def sides(self) -> tuple[int, int]:
        return sides_of(self.size)

    def with_images(self, symmetry: Symmetry) -> "Template":
        """Each shape gets its image, where that is not drawn already."""

        def image(cells: Iterable[Cell]) -> Shape:
            return frozenset(symmetry.image(cell, *self.sides) for cell in cells)

        shapes, blocked = dict(self.shapes), self.blocked | image(self.blocked)
        for label, cells in self.shapes.items():
            if (twin := image(cells)) not in shapes.values():
                shapes[f"{label}′"] = twin
            if any(twin & other for other in (*shapes.values(), blocked) if other != twin):
                raise PuzzleError(say("generating.overlap", symmetry=symmetry.value, label=label))
        return self._replace(shapes=shapes, blocked=blocked)
