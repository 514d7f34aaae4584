"""Which clues go with which grid, where they may stand above it or below it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from starcage_reading.calcudoku.clues import clues_in
from starcage_reading.excerpt import Block, Shape
from starcage_reading.lines import labels_of


class Turn(NamedTuple):
    """One block in a chain of grids and clues that take turns."""

    block: Block
    distance: int
    """From the block above: 0 right below it, 1 after a blank line, 2 after a title."""


def first_paired(chain: Sequence[Turn], usual: Shape | None) -> int | None:
    """Where the pairs start: at 0, or at 1 if the first block has lost its partner.

    `usual` is what the earlier pairs of the file started with. None if it can't be told.
    """
    if len(chain) % 2 == 0 or len(chain) == 1:
        return 0
    costs = [
        sum(_mismatch(*chain[at : at + 2]) for at in range(first, len(chain) - 1, 2))
        + _is_incomplete(chain[first - 1].block)
        for first in (0, 1)
    ]
    if costs[0] != costs[1]:
        return costs.index(min(costs))
    if not usual and chain[0].block.shape is Shape.CLUES:
        return None
    return int(chain[0].block.shape is not (usual or Shape.GRID))


def _is_incomplete(block: Block) -> bool:
    """A grid on its own is a Stardoku, if it has as many labels as rows."""
    return block.shape is Shape.CLUES or len(labels_of(block.lines)) > block.width


def _mismatch(upper: Turn, lower: Turn) -> int:
    grid, listed = upper.block, lower.block
    if grid.shape is Shape.CLUES:
        grid, listed = listed, grid
    sizes = Counter(label.lower() for line in grid.lines for label in line.cells)
    clues = [clue for line in listed.lines for clue in clues_in(line)]
    labelled = {clue.label.lower(): clue for clue in clues if clue.label}
    if not labelled:
        written = sum(word not in (".", "-") for line in listed.lines for word in line.words)
        return lower.distance + abs(written - len(sizes))
    unsigned = [label for label, clue in labelled.items() if not clue.sign]
    too_large = sum(sizes[label] > 1 for label in unsigned) * (len(unsigned) < len(labelled))
    return lower.distance + len(sizes.keys() ^ labelled.keys()) + too_large
