"""How many pictures are read exactly right.

The folder's `index.jsonl` has a line for each picture: its `file`, `group` and `kind`, and the text
of its `puzzle`. Where that is missing, a reading of that kind with one solution counts as right.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from typing import Any

import starcage
from starcage_reading import read_file, reading_options

from .tools import (
    only_argument,
    print_headings,
    print_row,
    timed,
)

OUTCOMES = "right", "refused", "wrong, with a warning", "wrong, with none"


def outcome(path: Path, record: dict[str, Any]) -> str:
    right, refused, warned, confident = OUTCOMES
    entry, *more = read_file(str(path), reading_options())
    if entry.puzzle is None or entry.picture is None:
        return refused
    verdict = starcage.solve(entry.puzzle, time_limit=20).verdict
    if "puzzle" in record:
        is_right = entry.puzzle == starcage.parse(record["puzzle"], kind=record["kind"])
    else:
        is_right = entry.puzzle.kind == record["kind"] and verdict == "unique"
    if is_right and not more:
        return right
    is_marked = entry.picture.doubtful_clues or entry.picture.doubtful_walls
    return warned if is_marked or verdict == "none" else confident


def main() -> None:
    folder = Path(only_argument(__doc__, "folder"))
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    seconds: dict[str, list[float]] = defaultdict(list)
    for record in map(json.loads, (folder / "index.jsonl").read_text("utf-8").splitlines()):
        result, elapsed = timed(outcome, folder / record["file"], record)
        seconds[record["group"]].append(elapsed)
        tallies[record["group"]][result] += 1
        if result != OUTCOMES[0]:
            print(f"{record['file']}: {result}", file=sys.stderr)
    tallies["all"] = sum(tallies.values(), Counter())
    seconds["all"] = [time for times in seconds.values() for time in times]
    print_headings("Group", "Pictures", *map(str.capitalize, OUTCOMES), "Median time")
    for group, tally in tallies.items():
        right, *others = (tally[name] for name in OUTCOMES)
        share = f"{right / tally.total():.0%}"
        print_row(group, tally.total(), share, *others, f"{median(seconds[group]):.2f} s")


if __name__ == "__main__":
    main()
