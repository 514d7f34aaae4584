"""All that a kind of puzzle is shown of a board."""

from collections.abc import Iterator
from functools import cached_property

from starcage_models.core.board import Board
from starcage_reading.pictures import partitions
from starcage_reading.pictures.partitions import Partition, differences
from starcage_reading.pictures.scan import Scan
from starcage_reading.pictures.writing import Writing


class BoardView:
    def __init__(self, scan: Scan, is_turned: bool = False) -> None:
        self.is_turned = is_turned
        """Only a kind with something to read can tell which way is up."""
        self.scan, self.size = scan, scan.size
        self.writing = Writing(scan)
        self.by_walls = partitions.by_walls(scan)
        self.by_colour = partitions.by_colour(scan)

    @cached_property
    def partitions(self) -> list[Partition]:
        return partitions.ranked(self.by_walls + self.by_colour)

    def with_others(self) -> Iterator["BoardView"]:
        """Then without a rim of coordinates that passed for cells; and turned."""
        yield self
        rim = [cell for at in range(1, self.size) for cell in ((0, at), (at, 0))]
        if self.size > 4 and all(map(self.writing.middle, rim)) and not self.writing.middle((0, 0)):
            yield BoardView(self.scan.without_rim())
        if len(self.writing.blobs) > 2:
            yield from (BoardView(self.scan.turned(times), True) for times in (1, 3, 2))

    def is_answer_to(self, board: Board) -> bool:
        """Whether it has the same walls, and marks or entries in every row."""
        if board.size != self.size:
            return False
        rows = {row for row, column in self.writing.blobs if self.writing.middle((row, column))}
        changes = (differences(self.size, x.layout, board.layout) for x in self.partitions[:3])
        return len(rows) == self.size and not all(changes)
