"""All that a kind of puzzle is shown of a board."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from starcage_reading.pictures import partitions
from starcage_reading.pictures.caption import Caption
from starcage_reading.pictures.partitions import Partition
from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.scan import Scan
from starcage_reading.pictures.surroundings import Surroundings
from starcage_reading.pictures.writing import Writing


class BoardView:
    def __init__(self, scan: Scan, others: Sequence[Array], is_turned: bool = False) -> None:
        """`others` has the corners of the other boards on its page."""
        self._others = others
        self.is_turned = is_turned
        """Only a kind with something to read can tell which way is up."""
        self.scan, self.size = scan, scan.size
        self.writing = Writing(scan)
        self.by_walls = partitions.by_walls(scan)
        self.by_colour = partitions.by_colour(scan)

    @cached_property
    def partitions(self) -> list[Partition]:
        return partitions.ranked(self.by_walls + self.by_colour)

    @cached_property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.scan.picture, self.scan.nodes, self._others)

    @cached_property
    def caption(self) -> Caption:
        return Caption(self.surroundings, self.size)

    @property
    def plain_layouts(self) -> list[tuple[int, ...]]:
        """The likeliest, of those that are plain to see."""
        return [x.layout for x in self.partitions[:3] if x.cost < partitions.SURE and x.groups > 1]

    @property
    def marked_rows(self) -> int:
        """How many have a mark or an entry."""
        return len({cell[0] for cell in self.writing.blobs if self.writing.middle(cell)})

    def with_others(self) -> Iterator["BoardView"]:
        """Then without a rim of coordinates that passed for cells; and turned."""
        yield self
        rim = [cell for at in range(1, self.size) for cell in ((0, at), (at, 0))]
        if self.size > 4 and all(map(self.writing.middle, rim)) and not self.writing.middle((0, 0)):
            yield BoardView(self.scan.without_rim(), self._others)
        if len(self.writing.blobs) > 2:
            yield from (
                BoardView(self.scan.turned(times), self._others, True) for times in (1, 3, 2)
            )
