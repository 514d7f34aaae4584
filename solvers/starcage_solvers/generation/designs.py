"""What a setter fixes of a new board: shapes that are drawn, and a symmetry."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell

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
                raise PuzzleError(say("generating.overlap", symmetry=symmetry.value, label=label))
        return self._replace(shapes=shapes, blocked=blocked)
