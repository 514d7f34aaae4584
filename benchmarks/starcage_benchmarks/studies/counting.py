"""Counting by merging, against the time that textbook CP-SAT takes to list 146,510 solutions.

The boards' regions or cages are their lines, so that their counts are known.
"""

import argparse
from collections.abc import Iterator

import starcage
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.board import Board
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.result import Result


def open_stardoku(size: int, stars: int, lines: str = "rows") -> Stardoku:
    grid = [[str(row)] * size for row in range(size)]
    return Stardoku(stars, grid if lines == "rows" else list(zip(*grid, strict=True)))


def latin_squares(size: int, lines: str = "rows") -> Calcudoku:
    cages = getattr(open_stardoku(size, 1), lines)
    return Calcudoku(size, (Cage(cells, "+", size * (size + 1) // 2) for cells in cages))


def _cases(large: bool) -> Iterator[tuple[str, Board, int]]:
    for lines in "rows", "columns":
        yield f"12×12, 2 stars, {lines}", open_stardoku(12, 2, lines), 6_798_881_226
        yield f"6×6 Latin squares, {lines}", latin_squares(6, lines), 812_851_200
    if large:
        yield "15×15, 2 stars, rows", open_stardoku(15, 2), 106_280_659_533_411_296


def _report(name: str, result: Result, known: int, peer: Result) -> None:
    if result.count > known or (result.exact and result.count != known):
        raise RuntimeError(f"{name}: counted {result.count}, but there are {known}")
    count = f"{'' if result.exact else 'at least '}{result.count:,}"
    ratio = peer.seconds / result.seconds
    print(f"{name:28}{result.engine:16}{result.seconds:9.2f} s{ratio:8.1f}×  {count}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="also count 15×15: takes minutes")
    parser.add_argument("--memory", type=float, default=12, help="for the tables, in GiB")
    parser.add_argument("--threads", type=int, help="for merging; CP-SAT lists on one")
    parser.add_argument("--time-limit", type=float, default=100, help="for CP-SAT, in seconds")
    options = parser.parse_args()
    starcage.solve(open_stardoku(4, 1), "cpsat-textbook")  # Imports are not timed.
    peer = starcage.count(open_stardoku(10, 2), None, "cpsat-textbook", options.time_limit, 1)
    _report("10×10, 2 stars, rows", peer, 146_510, peer)
    memory = int(options.memory * 2**30)
    for name, board, known in _cases(options.large):
        result = starcage.count(board, threads=options.threads, memory_limit=memory)
        _report(name, result, known, peer)


if __name__ == "__main__":
    main()
