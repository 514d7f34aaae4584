"""From walls to groups of cells."""

from random import Random

import pytest

from starcage_reading import walls


@pytest.mark.parametrize("layout_within", [walls.flooded, walls.layout_within])
def test_cells_share_a_group_just_if_gaps_join_them(layout_within):
    rng = Random(0)
    for size in [*range(1, 8)] * 8:
        upright, flat = ("".join(rng.choices("01", k=size * (size - 1))) for _ in range(2))
        lowest = {
            (row, column): row * size + column for row in range(size) for column in range(size)
        }
        gaps = [
            ((r, c), (r, c + 1))
            for r, c in lowest
            if c + 1 < size and upright[r * (size - 1) + c] == "0"
        ]
        gaps += [
            ((r, c), (r + 1, c)) for r, c in lowest if r + 1 < size and flat[r * size + c] == "0"
        ]
        for a, b in gaps * len(gaps):
            lowest[a] = lowest[b] = min(lowest[a], lowest[b])
        firsts = sorted({*lowest.values()})
        assert [*layout_within(size, upright, flat)] == [*map(firsts.index, lowest.values())]
