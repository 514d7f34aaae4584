"""The lengths and times of the hints that a player gets who follows them to the end."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import starcage
from starcage import Puzzle, Step

from .tools import command_line, print_headings, print_row, timed


def followed(puzzle: Puzzle, with_notes: bool) -> Iterator[tuple[Step, float]]:
    """Each step, with the seconds that its hint took."""
    noted = {cell: set(puzzle.domain) for cell in puzzle.cells if with_notes}
    filled: dict[tuple[int, int], int] = {}
    while True:
        hint, seconds = timed(starcage.hint, puzzle, {**noted, **filled})
        if not (step := hint.step):
            return
        yield step, seconds
        for row, column, value in step.remove:
            noted.get((row, column), set()).discard(value)
            if puzzle.kind == "stardoku":
                filled[row, column] = 0
        filled |= {(row, column): value for row, column, value in step.place}


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--boards", type=int, default=20, help="of each file, evenly spread")
    parser.add_argument("--notes", action="store_true", help="keep pencil marks in every cell")
    options = parser.parse_args()
    print_headings(
        "Set", "Hints", "Median words", "Over 80", "Most", "By search", "Median time", "Longest"
    )
    for path in options.files:
        puzzles = starcage.load(path)
        puzzles = puzzles[:: max(1, len(puzzles) // options.boards)][: options.boards]
        steps, times = zip(*(x for p in puzzles for x in followed(p, options.notes)), strict=True)
        words = [len(step.text.split()) for step in steps]
        long = sum(count > 80 for count in words) / len(steps)
        searched = sum(step.technique == "search" for step in steps) / len(steps)
        lengths = f"{median(words):.0f}", f"{long:.1%}", max(words)
        waits = f"{median(times) * 1000:.1f} ms", f"{max(times):.2f} s"
        print_row(f"`{path.stem}`", f"{len(steps):,}", *lengths, f"{searched:.1%}", *waits)


if __name__ == "__main__":
    main()
