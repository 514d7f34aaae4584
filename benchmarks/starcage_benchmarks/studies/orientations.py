"""Writes each Stardoku of the input in all eight orientations, since one search order can be lucky.

python -m starcage_benchmarks.studies.orientations boards.jsonl > turned.jsonl
"""

import json
import sys
from collections.abc import Iterator

import starcage
from starcage_models.core.board import BLOCKED
from starcage_models.stardoku.puzzle import Stardoku


def orientations(board: Stardoku) -> Iterator[Stardoku]:
    labels = [None if region == BLOCKED else board.labels[region] for region in board.layout]
    rows = [labels[start : start + board.size] for start in range(0, len(labels), board.size)]
    for _ in range(4):
        yield Stardoku(board.stars, rows)
        yield Stardoku(board.stars, rows[::-1])
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]


def main() -> None:
    for place, puzzle in enumerate(starcage.load(sys.argv[1]), 1):
        if isinstance(puzzle, Stardoku):
            for number, board in enumerate(orientations(puzzle)):
                print(json.dumps({"id": f"{place}/{number}", "puzzle": str(board)}))


if __name__ == "__main__":
    main()
