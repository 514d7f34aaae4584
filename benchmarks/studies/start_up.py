"""`starcage solve` as a whole process, beside its libraries: time and peak memory. Unix only."""

import os
import sys
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, Popen
from time import perf_counter

from starcage_reading.sources import is_file, is_picture

from .tools import (
    only_argument,
)

ROUNDS = 9


def measure(arguments: list[str]) -> tuple[float, int]:
    started = perf_counter()
    process = Popen([sys.executable, *arguments], stdout=DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"{arguments} failed")
    return perf_counter() - started, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def main() -> None:
    puzzle = only_argument(__doc__, "puzzle")
    commands = {
        "starcage solve": ["-m", "starcage", "solve", puzzle],
        "importing CP-SAT": ["-c", "from ortools.sat.python import cp_model"],
    }
    if is_file(puzzle) and is_picture(Path(puzzle).read_bytes()[:12]):
        commands["picture libraries"] = ["-c", "import cv2, onnxruntime, pypdfium2, PIL.Image"]
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    for name in commands:
        seconds, megabytes = map(median, zip(*(one[name] for one in rounds), strict=True))
        print(f"{name:18}{seconds * 1000:6.0f} ms{megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
