"""Counting: starcage beside Ganak (exact) and ApproxMC (approximate), on one thread each.

Without files, it takes boards whose regions or cages are their lines, so that their counts are
known. The peers need `pip install pyganak pyapproxmc`.
"""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence

import starcage
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading import find_entries, reading_options
from starcage_solvers.exchange.exports import Dimacs

from .tools import command_line, timed

Case = tuple[str, Puzzle, int | None]


def open_stardoku(size: int, stars: int, lines: str = "rows") -> Stardoku:
    grid = [[str(row)] * size for row in range(size)]
    return Stardoku(stars, grid if lines == "rows" else list(zip(*grid, strict=True)))


def latin_squares(size: int, lines: str = "rows") -> Calcudoku:
    cages = getattr(open_stardoku(size, 1), lines)
    return Calcudoku(size, (Cage(cells, "+", size * (size + 1) // 2) for cells in cages))


def cases(files: Sequence[str]) -> Iterator[Case]:
    for entry in (read() for file in files for read in find_entries(file, reading_options())):
        if entry.puzzle:
            yield entry.id, entry.puzzle, entry.record.get("count")
    if not files:
        yield "12×12, 2 stars", open_stardoku(12, 2), 6_798_881_226
        yield "15×15, 2 stars", open_stardoku(15, 2), 106_280_659_533_411_296
        yield "6×6 Latin squares", latin_squares(6), 812_851_200
        yield "9×9 Latin squares", latin_squares(9), 5_524_751_496_156_892_842_531_225_600


def _clauses(puzzle: Puzzle) -> tuple[list[Sequence[int]], list[int]]:
    """The rules, and the variables that make up a solution."""
    cnf = Dimacs(puzzle, "plain")
    return cnf.clauses, list(range(1, cnf.variables.last + 1))


def _ganak(puzzle: Puzzle) -> int:
    from pyganak import Counter

    counter, (clauses, shown) = Counter(), _clauses(puzzle)
    counter.add_clauses(clauses)
    counter.set_sampling_set(shown)
    return int(counter.count())


def _approxmc(puzzle: Puzzle) -> int:
    from pyapproxmc import Counter

    counter, (clauses, shown) = Counter(), _clauses(puzzle)
    counter.add_clauses([list(clause) for clause in clauses])
    cell, hashes = counter.count(shown)
    return int(cell << hashes)


def _timed_apart(
    peer: Callable[[Puzzle], int], puzzle: Puzzle, limit: float
) -> tuple[int | None, float]:
    """In a process of its own, which is the only way to stop it."""
    with multiprocessing.Pool(1) as pool:
        try:
            return timed(pool.apply_async(peer, [puzzle]).get, limit)
        except multiprocessing.TimeoutError:
            return None, limit


def _cell(count: int | None, seconds: float, known: int | None) -> str:
    if count is None:
        return f"none in {seconds:.0f} s"
    off = f"{count:.2e}" if not known else "" if count == known else f"{count / known - 1:+.0%}"
    return f"{off} {seconds:.2f} s"


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("files", nargs="*", help="JSON lines, with a `count` where it is known")
    parser.add_argument("--memory", type=float, default=8, help="for the tables, in GiB")
    parser.add_argument("--time-limit", type=float, default=30, help="for each count, in seconds")
    options = parser.parse_args()
    memory, limit = int(options.memory * 2**30), options.time_limit
    print(f"{'':20}", *(f"{name:>18}" for name in ("count", "Ganak", "estimate", "ApproxMC")))
    for name, board, known in cases(options.files):
        exact = starcage.count(board, time_limit=limit, threads=1, memory_limit=memory)
        if exact.exact and known not in (None, exact.count):
            raise RuntimeError(f"{name}: counted {exact.count}, but there are {known}")
        approximate = _timed_apart(_approxmc, board, limit)
        estimate = starcage.estimate(board, min(approximate[1], 10), threads=1)
        answers = (
            (exact.count if exact.exact else None, exact.seconds),
            _timed_apart(_ganak, board, limit),
            (estimate.estimate, estimate.seconds),
            approximate,
        )
        print(f"{name:20}", *(f"{_cell(*answer, known):>18}" for answer in answers), flush=True)


if __name__ == "__main__":
    main()
