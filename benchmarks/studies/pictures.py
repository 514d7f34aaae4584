"""How many pictures are read right, as they are and damaged.

The folder's `index.jsonl` has a line for each picture: its `file` and `group`, and perhaps the text
of its `puzzle`. Where that is missing, a reading with one solution counts as right, if it has the
`size` and the `kind` that the line gives. A damaged copy should be read as its original was.
"""

import json
import sys
from collections import Counter, defaultdict
from io import BytesIO
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from PIL import Image

import starcage
from starcage_reading import reading_options
from starcage_reading.entries import read_picture

from .damage import DAMAGES
from .tools import only_argument, print_headings, print_row, timed

OUTCOMES = RIGHT, REFUSED, ALIKE, WRONG = "Right", "Refused", "Misread, same solutions", "Wrong"


def read(data: bytes) -> list[starcage.Puzzle]:
    boards = read_picture(data, reading_options())
    return [board.puzzle for board in boards if not isinstance(board, starcage.PuzzleError)]


def outcome(found: list[starcage.Puzzle], right: starcage.Puzzle | None) -> str:
    if not found or found == [right]:
        return RIGHT if found else REFUSED
    listed = [{*map(str, islice(starcage.solutions(x), 500))} for x in (*found, right) if x]
    return ALIKE if right and listed[0] and listed[1:] == listed[:1] else WRONG


def expected(record: dict[str, Any], found: list[starcage.Puzzle]) -> starcage.Puzzle | None:
    if "puzzle" in record:
        return starcage.parse(record["puzzle"], kind=record.get("kind"))
    for puzzle in found[:1]:
        fits = all(getattr(puzzle, key) == record[key] for key in {"kind", "size"} & record.keys())
        if fits and starcage.solve(puzzle, time_limit=20).verdict == "unique":
            return puzzle
    return None


def main() -> None:
    folder = Path(only_argument(__doc__, "folder"))
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    seconds: dict[str, list[float]] = defaultdict(list)

    def tally(name: str, row: str, result: str, elapsed: float) -> None:
        tallies[row][result] += 1
        seconds[row].append(elapsed)
        if result in (ALIKE, WRONG):
            print(f"{name}, {row}: {result}", file=sys.stderr)

    for record in map(json.loads, (folder / "index.jsonl").read_text("utf-8").splitlines()):
        path = folder / record["file"]
        found, elapsed = timed(read, path.read_bytes())
        right = expected(record, found)
        tally(path.name, record["group"], outcome(found, right), elapsed)
        for name, damage in DAMAGES.items() if found == [right] and path.suffix != ".pdf" else ():
            random = np.random.default_rng([*f"{path.name} {name}".encode()])
            picture = damage(np.asarray(Image.open(path).convert("RGB")), random.random(), random)
            Image.fromarray(picture).save(file := BytesIO(), "PNG", compress_level=1)
            found, elapsed = timed(read, file.getvalue())
            tally(path.name, name, outcome(found, right), elapsed)
    print_headings("Group or damage", "Pictures", *OUTCOMES, "Median time")
    for row in sorted(tallies, key=DAMAGES.__contains__):
        counts = (tallies[row][name] for name in OUTCOMES)
        print_row(row, tallies[row].total(), *counts, f"{median(seconds[row]):.2f} s")


if __name__ == "__main__":
    main()
