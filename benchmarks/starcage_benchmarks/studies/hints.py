"""The lengths and times of the hints that a player gets who follows them to the end.

python -m starcage_benchmarks.studies.hints FILE... [--boards N] [--notes]
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

import starcage
from starcage import Puzzle, Step


def followed(puzzle: Puzzle, with_notes: bool) -> Iterator[tuple[Step, float]]:
    """Each step, with the seconds that its hint took."""
    noted = {cell: set(puzzle.domain) for cell in puzzle.cells if with_notes}
    filled: dict[tuple[int, int], int] = {}
    while True:
        started = perf_counter()
        step = starcage.hint(puzzle, {**noted, **filled}).step
        if not step:
            return
        yield step, perf_counter() - started
        for row, column, value in step.remove:
            noted.get((row, column), set()).discard(value)
            if puzzle.kind == "stardoku":
                filled[row, column] = 0
        filled |= {(row, column): value for row, column, value in step.place}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--boards", type=int, default=20, help="of each file, evenly spread")
    parser.add_argument("--notes", action="store_true", help="keep pencil marks in every cell")
    options = parser.parse_args()
    print("| Set | Hints | Median words | Over 80 | Most | By search | Median time | Longest |")
    print("|---|" + "--:|" * 7)
    for path in options.files:
        puzzles = starcage.load(path)
        puzzles = puzzles[:: max(1, len(puzzles) // options.boards)][: options.boards]
        steps, times = zip(*(x for p in puzzles for x in followed(p, options.notes)), strict=True)
        words = [len(step.text.split()) for step in steps]
        long = sum(count > 80 for count in words) / len(steps)
        searched = sum(step.technique == "search" for step in steps) / len(steps)
        print(
            f"| `{path.stem}` | {len(steps):,} | {median(words):.0f} | {long:.1%} | {max(words)} "
            f"| {searched:.1%} | {median(times) * 1000:.1f} ms | {max(times):.2f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
