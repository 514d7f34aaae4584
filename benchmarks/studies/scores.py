"""How well our score follows the levels of Simon Tatham's Keen, within one size.

Needs `sgt-keen`, from the Debian package `sgt-puzzles`.
"""

import subprocess
from collections.abc import Sequence
from statistics import correlation, median

import starcage

from .tools import command_line, find_keen

LEVELS = "enhxu"
"""Easy, normal, hard, extreme and unreasonable."""


def ranks(values: Sequence[int]) -> list[float]:
    """Equal values share the mean of their places."""
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]


def scores(keen: str, size: int, level: str, number: int, seed: int) -> list[int]:
    command = [keen, "--generate", str(number), f"{size}d{level}#{seed}"]
    ids = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    return [starcage.explain(starcage.parse(id)).score or 0 for id in ids]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--keen", default="sgt-keen")
    parser.add_argument("--number", type=int, default=20, help="boards of each size and level")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    keen = find_keen(asked.keen)
    for size in 6, 9:
        found = [scores(keen, size, level, asked.number, asked.seed) for level in LEVELS]
        levels = [level for level, some in enumerate(found) for _ in some]
        spearman = correlation(ranks(levels), ranks([x for some in found for x in some]))
        medians = ", ".join(f"{median(some):g}" for some in found)
        print(f"{size}×{size}: rank correlation {spearman:.3f}; medians {medians}", flush=True)


if __name__ == "__main__":
    main()
