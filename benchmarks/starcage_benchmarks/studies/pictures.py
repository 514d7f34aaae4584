"""How many pictures are read exactly right.

python -m starcage_benchmarks.studies.pictures FOLDER

The folder's `index.jsonl` has a line for each picture: its `file`, `group` and `kind`, and the text
of its `puzzle`. Where that is missing, a reading of that kind with one solution counts as right.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import starcage
from starcage_reading import read_file, reading_options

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


def main(folder: Path) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    seconds: dict[str, list[float]] = defaultdict(list)
    for record in map(json.loads, (folder / "index.jsonl").read_text("utf-8").splitlines()):
        started = perf_counter()
        result = outcome(folder / record["file"], record)
        seconds[record["group"]].append(perf_counter() - started)
        tallies[record["group"]][result] += 1
        if result != OUTCOMES[0]:
            print(f"{record['file']}: {result}", file=sys.stderr)
    tallies["all"] = sum(tallies.values(), Counter())
    seconds["all"] = [time for times in seconds.values() for time in times]
    print(f"| Group | Pictures | {' | '.join(map(str.capitalize, OUTCOMES))} | Median time |")
    print("|---|" + "--:|" * (len(OUTCOMES) + 2))
    for group, tally in tallies.items():
        right, *others = (tally[name] for name in OUTCOMES)
        counts = " | ".join([f"{right / tally.total():.0%}", *map(str, others)])
        print(f"| {group} | {tally.total()} | {counts} | {median(seconds[group]):.2f} s |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
