"""Makes the built-in suite: `python -m benchmarks.studies.suite data/suite`.

At each size it has two unique puzzles, an ambiguous one and an impossible one. The last two are
small edits of a unique puzzle, as a setter's drafts are.
"""

from collections.abc import Callable, Iterator
from itertools import count
from math import isqrt
from pathlib import Path
from random import Random
from typing import Any

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import beside, is_connected
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.puzzle import Words
from starcage_solvers.counting import race
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.result import Verdict
from starcage_solvers.generation import generating

from .tools import label_grid, only_argument, write_collections

VERDICTS = Verdict.UNIQUE, Verdict.UNIQUE, Verdict.MULTIPLE, Verdict.NONE
MOST_SOLUTIONS = 100
"""So that every engine has a chance to count them."""

STARS = {6: 1, 8: 1, 10: 2, 14: 3, 17: 4, 21: 5, 25: 6}
Drafts = Callable[[int, Random], Iterator[Puzzle]]


def stardokus(size: int, rng: Random) -> Iterator[Stardoku]:
    """A new board, and then that board with one cell moved to the region beside it."""
    made = _generated("stardoku", size, rng, stars=STARS[size], level="expert")
    board = made.puzzle
    assert isinstance(board, Stardoku)
    yield board
    for row, column in rng.sample(board.cells, len(board.cells)):
        grid = label_grid(board)
        rest = set(board.regions[board.layout[row * size + column]]) - {(row, column)}
        r, c = rng.choice(list(beside((row, column), size, size)))
        grid[row][column] = grid[r][c]
        if rest and is_connected(rest):
            yield Stardoku(board.stars, grid)


def calcudokus(size: int, rng: Random) -> Iterator[Calcudoku]:
    """A new board, and then that board with ever more cages joined, with right and wrong sums."""
    made = _generated("calcudoku", size, rng, level="expert")
    board = made.puzzle
    assert isinstance(board, Calcudoku)
    yield board
    cages = list(board.cages)
    while len(cages) > size:
        first, second = rng.sample(cages, 2)
        if is_connected(cells := first.cells + second.cells):
            others = [cage for cage in cages if cage not in (first, second)]
            total = sum(made[cell] for cell in cells)
            yield Calcudoku(size, [*others, Cage(cells, "+", total + 1)])
            cages = [*others, Cage(cells, "+", total)]
            yield Calcudoku(size, cages)


def sentences(size: int, rng: Random) -> Iterator[Words]:
    """Three squares of `size` letters in all, in a cipher; then with one word shuffled."""
    cipher = str.maketrans("0123456789", "".join(rng.sample("AEIOULNRST", 10)))
    lengths = size // 3 + 1, size // 3, size - 2 * (size // 3) - 1
    roots = [rng.randint(isqrt(10 ** (n - 1) - 1) + 1, isqrt(10**n - 1)) for n in lengths]
    first, *others = (str(root * root).translate(cipher) for root in roots)
    yield Words([first, *others])
    yield Words(["".join(rng.sample(first, len(first))), *others])


SETS: dict[str, tuple[Drafts, tuple[int, ...]]] = {
    "stardoku": (stardokus, tuple(STARS)),
    "calcudoku": (calcudokus, (4, 6, 8, 9, 10, 11, 12)),
    "words": (sentences, (9, 15, 21, 27, 30, 33)),
}


def _generated(kind: str, size: int, rng: Random, **options: Any) -> Solution:
    return generating.generate(
        generating.Request(kind, size, **options), rng.randrange(10**6), Budget()
    )


def record(name: str, drafts: Drafts, size: int, verdict: Verdict) -> dict[str, Any]:
    """The first draft with this verdict. The name is the seed."""
    rng = Random(name)
    puzzles = (puzzle for _ in count() for puzzle in drafts(size, rng))
    counted = ((p, race.count(p, Budget(), limit=MOST_SOLUTIONS)) for p in puzzles)
    puzzle, result = next((p, r) for p, r in counted if r.exact and r.verdict is verdict)
    return {"id": name, "puzzle": str(puzzle), "count": result.count}


def records(kind: str) -> Iterator[dict[str, Any]]:
    drafts, sizes = SETS[kind]
    for size in sizes:
        for number, verdict in enumerate(VERDICTS, 1):
            yield record(f"{kind}-{size}-{number}", drafts, size, verdict)


if __name__ == "__main__":
    write_collections(Path(only_argument(__doc__, "folder")), SETS, records)
