"""Writes each Stardoku of the input in all eight orientations, since one search order can be lucky.

python -m benchmarks.studies.orientations boards.jsonl > turned.jsonl
"""

import json
from collections.abc import Iterator

import starcage
from starcage_models.stardoku.puzzle import Stardoku

from .tools import (
    label_grid,
    only_argument,
)


def orientations(board: Stardoku) -> Iterator[Stardoku]:
    rows = label_grid(board)
    for _ in range(4):
        yield Stardoku(board.stars, rows)
        yield Stardoku(board.stars, rows[::-1])
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]


def main() -> None:
    for place, puzzle in enumerate(starcage.load(only_argument(__doc__, "file")), 1):
        if isinstance(puzzle, Stardoku):
            for number, board in enumerate(orientations(puzzle)):
                print(json.dumps({"id": f"{place}/{number}", "puzzle": str(board)}))


if __name__ == "__main__":
    main()
