"""The cost of a new Stardoku, beside that of solving published ones with `cpsat-textbook`.

    python -m benchmarks.studies.generate_stardoku stardoku-10.jsonl stardoku-14.jsonl

Up to 14×14 each level is asked for too, a symmetry, and a template with a cross in it. Regions
are compared too: their sizes, and their walls.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from statistics import mean
from time import perf_counter
from typing import TypeVar

import starcage
from starcage_models.core.grid import beside
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation import generating
from starcage_solvers.generation.designs import Template
from starcage_solvers.generation.generating import Request

from .tools import command_line

T = TypeVar("T")
LARGEST_LEVELLED = 14


def mean_time(jobs: Iterable[Callable[[], T]], seconds: float) -> tuple[list[T], float]:
    """The jobs' results and their mean time. No further job starts after that many seconds."""
    results, started = [], perf_counter()
    for job in jobs:
        results.append(job())
        if perf_counter() - started > seconds:
            break
    return results, (perf_counter() - started) / len(results)


def looks(boards: list[Stardoku]) -> str:
    if not boards:
        return ""
    sizes = [sorted(map(len, board.regions)) for board in boards]
    spread = (mean(row[place] for row in sizes) for place in (0, len(sizes[0]) // 2, -1))
    walls = mean(
        sum(n not in region for cell in region for n in beside(cell, board.size, board.size))
        / 2
        / board.size
        for board in boards
        for region in map(set, board.regions)
    )
    return "regions {:.1f} / {:.1f} / {:.1f}, walls a cell {:.2f}".format(*spread, walls)


def solve(board: Stardoku, limit: float) -> bool:
    return answers.solve(board, Budget.start(limit, 1), "cpsat-textbook").stopped


def requests(size: int, stars: int) -> dict[str, Request]:
    plain = Request("stardoku", size, stars)
    if size > LARGEST_LEVELLED:
        return {"any level": plain}
    middle, arm = size // 2, range(size // 4, size - size // 4)
    cross = frozenset(cell for x in arm for cell in ((middle, x), (x, middle)))
    return {
        "any level": plain,
        **{level: plain._replace(level=level) for level in generating.LEVELS},
        "symmetric": plain._replace(symmetry="rotate"),
        "template": plain._replace(template=Template(size, {"X": cross})),
    }


def make(request: Request, seed: int, limit: float) -> Stardoku | None:
    try:
        made = generating.generate(request, seed, Budget.start(limit, 1))
    except LimitReached:
        return None
    assert isinstance(made.puzzle, Stardoku)
    return made.puzzle


def compare(published: list[Stardoku], number: int, seconds: float, limit: float) -> None:
    like = published[0]
    stopped, baseline = mean_time(
        (partial(solve, one, limit) for one in published[:number]), seconds
    )
    print(like.title)
    _row("textbook", len(stopped), sum(stopped), baseline, 1, published)
    for name, request in requests(like.size, like.stars).items():
        made, cost = mean_time((partial(make, request, n, limit) for n in range(number)), seconds)
        boards = [board for board in made if board]
        _row(name, len(made), made.count(None), cost, cost / baseline, boards)


def _row(
    name: str, n: int, stopped: int, cost: float, ratio: float, boards: list[Stardoku]
) -> None:
    counts = f"{n:3} boards, {stopped} timed out"
    print(f"  {name:10} {counts} {cost * 1000:9.1f} ms {ratio:6.2f}×  {looks(boards)}", flush=True)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("files", nargs="+", help="published Stardokus")
    parser.add_argument("--number", type=int, default=30, help="the most boards for a line")
    parser.add_argument("--seconds", type=float, default=3, help="roughly, for a line")
    parser.add_argument("--time-limit", type=float, default=30, help="for a board")
    asked = parser.parse_args()
    groups = defaultdict(list)
    for file in asked.files:
        for board in starcage.load(file):
            if isinstance(board, Stardoku) and 5 <= board.size <= 25:
                groups[board.size, board.stars].append(board)
    tiny = generating.generate(Request("stardoku", 5), 0, Budget()).puzzle
    answers.solve(tiny, Budget(), "cpsat-textbook")  # Neither side pays for imports.
    for shape in sorted(groups):
        compare(groups[shape], asked.number, asked.seconds, asked.time_limit)


if __name__ == "__main__":
    main()
