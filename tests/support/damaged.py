"""Stardokus that may have any number of solutions."""

from functools import cache
from random import Random

import starcage


@cache
def damaged(size, stars, seed):
    """A new board with some cells blocked or given to other regions, near or far."""
    rng = Random(seed)
    board = starcage.generate("stardoku", size=size, stars=stars, seed=seed)
    layout = list(board.layout)
    for _ in range(rng.randrange(1, size)):
        cell = rng.randrange(size * size)
        if layout.count(layout[cell]) > 1:
            layout[cell] = rng.choice([None, *range(size)])
    labels = [None if region is None else f"R{region}" for region in layout]
    return starcage.Stardoku(stars, [labels[row * size :][:size] for row in range(size)])
