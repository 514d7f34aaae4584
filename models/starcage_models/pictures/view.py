"""All that a kind of puzzle is shown of a board."""

from functools import cached_property

from starcage_models.pictures import partitions
from starcage_models.pictures.partitions import Partition
from starcage_models.pictures.scan import Scan
from starcage_models.pictures.writing import Writing


class View:
    def __init__(self, scan: Scan) -> None:
        self.scan, self.size = scan, scan.size
        self.writing = Writing(scan)
        self.by_walls = partitions.by_walls(scan)
        self.by_colour = partitions.by_colour(scan)

    @cached_property
    def partitions(self) -> list[Partition]:
        return partitions.ranked(self.by_walls + self.by_colour)

    @property
    def is_filled_in(self) -> bool:
        """Whether every row has marks or entries."""
        return (
            len({cell[0] for cell in self.writing.blots if self.writing.middle(cell)}) == self.size
        )
