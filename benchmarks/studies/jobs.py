"""`--jobs 2` against one job, and memory from 10,000 puzzles to 100,000.

It times whole `starcage solve --json --threads 1` processes. The puzzles are the boards of the file
that is named, or else the suite's 14×14 boards, in all eight orientations, over and over.
"""

import json
from contextlib import suppress
from importlib import resources
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

import starcage
from starcage._benchmarking.orientations import oriented
from starcage_models.stardoku.puzzle import Stardoku

from .tools import (
    STARCAGE,
    only_argument,
)

SMALL, LARGE = 10_000, 100_000
ROUNDS = 3


def boards(source: str) -> list[str]:
    puzzles = starcage.load(source)
    chosen = (puzzle for puzzle in puzzles if isinstance(puzzle, Stardoku) and puzzle.size == 14)
    return [str(oriented(puzzle, turn).puzzle) for puzzle in chosen for turn in range(8)]


def solve(folder: Path, texts: list[str], number: int, jobs: int) -> tuple[float, int]:
    """The seconds, and the peak memory of all the processes together."""
    puzzles, results = folder / "puzzles.jsonl", folder / "results.jsonl"
    with puzzles.open("w") as file:
        file.writelines(
            json.dumps({"puzzle": text}) + "\n" for text in islice(cycle(texts), number)
        )
    command = [*STARCAGE, "solve", str(puzzles), "--json", "--threads", "1"]
    peak, started = 0, perf_counter()
    with results.open("w") as file, psutil.Popen([*command, f"--jobs={jobs}"], stdout=file) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [run, *run.children()]))
            with suppress(psutil.TimeoutExpired):
                run.wait(0.25)
    seconds = perf_counter() - started
    with results.open() as file:
        if (answered := sum('"verdict"' in line for line in file)) != number:
            raise SystemExit(f"only {answered} of {number} puzzles were answered")
    return seconds, peak


def main() -> None:
    suite = resources.files("starcage.data") / "suite" / "stardoku.jsonl"
    texts = boards(only_argument(__doc__, "file", str(suite)))
    with TemporaryDirectory() as name:
        ratios = []
        for _ in range(ROUNDS):
            (one, _), (two, peak) = (solve(Path(name), texts, SMALL, jobs) for jobs in (1, 2))
            ratios.append(one / two)
            print(f"{SMALL:,} boards: one job {one:.2f} s, two jobs {two:.2f} s", flush=True)
        print(f"two jobs are {median(ratios):.2f} times as fast (median of {ROUNDS})")
        seconds, large_peak = solve(Path(name), texts, LARGE, 2)
        print(f"peak memory with two jobs: {peak >> 20} MB for {SMALL:,} boards, ", end="")
        print(f"{large_peak >> 20} MB for {LARGE:,} ({seconds:.1f} s)")


if __name__ == "__main__":
    main()
