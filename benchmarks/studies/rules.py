"""General rules: Gaps and Killer Sudoku against plain CP-SAT and CaDiCaL, and a count with a rule.

Each is solved and proved unique on one thread, with the time to build. A line of GAPS has `size`,
and the gap of each of its `rows` and `columns`, or null.
"""

import json
from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

import starcage
from starcage import Calcudoku, Puzzle, Stardoku, Sum, Table
from starcage_benchmarks.peers import sat
from starcage_solvers.engines.budget import Budget

from .tools import command_line, print_headings, print_row, timed

Solver = Callable[[Any], bool]
"""Says whether the puzzle is unique."""


def gaps(record: dict[str, Any]) -> Stardoku:
    size = record["size"]
    board = Stardoku(2, ["." * size] * size)

    def rows(gap: int) -> Iterator[list[int]]:
        for first in range(size - gap - 1):
            yield [int(place in (first, first + gap + 1)) for place in range(size)]

    lines = zip(board.rows + board.columns, record["rows"] + record["columns"], strict=True)
    return board.with_rules(*(Table(line, rows(gap)) for line, gap in lines if gap is not None))


def by_engine(engine: str) -> Solver:
    return lambda puzzle: starcage.solve(puzzle, engine, threads=1).verdict == "unique"


def by_cadical(puzzle: Puzzle) -> bool:
    return len([*islice(sat.solutions(puzzle, Budget()), 2)]) == 1


def killer_by_cpsat(puzzle: Calcudoku) -> bool:
    """With linear sums, which suit it far better than the textbook model's tables."""
    model = cp_model.CpModel()
    digit = {cell: model.new_int_var(1, puzzle.size, "") for cell in puzzle.cells}
    for unit in puzzle.units:
        model.add_all_different(digit[cell] for cell in unit.cells)
    for cage in puzzle.cages:
        model.add(sum(digit[cell] for cell in cage.cells) == cage.target)
    ours = starcage.Model(puzzle, model, digit, {"enumerate_all_solutions": True})
    return starcage.solve(ours, threads=1).verdict == "unique"


def total_seconds(solver: Solver, puzzles: list[Any]) -> float:
    """After one to warm up. Each is a copy, so that no solver gains from what another cached."""
    solver(copy(puzzles[0]))
    outcomes = [timed(solver, copy(puzzle)) for puzzle in puzzles]
    if not all(is_unique for is_unique, _ in outcomes):
        raise RuntimeError("a puzzle was not found unique")
    return sum(seconds for _, seconds in outcomes)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("gaps", type=Path)
    parser.add_argument("killer")
    options = parser.parse_args()
    gap_boards = [gaps(json.loads(line)) for line in options.gaps.read_text("utf-8").splitlines()]
    sets: list[tuple[str, list[Any], Solver]] = [
        ("Gaps", gap_boards, by_engine("cpsat-textbook")),
        ("Killer Sudoku", starcage.load(options.killer), killer_by_cpsat),
    ]
    print_headings("Set", "Boards", "`auto`, a board", "Plain CP-SAT", "CaDiCaL")
    for name, puzzles, by_cpsat in sets:
        ours, *peers = (
            total_seconds(x, puzzles) for x in (by_engine("auto"), by_cpsat, by_cadical)
        )
        ratios = (f"{peer / ours:.1f}×" for peer in peers)
        print_row(name, len(puzzles), f"{1000 * ours / len(puzzles):.2f} ms", *ratios)

    rows = Stardoku(2, [[row] * 12 for row in range(12)])
    for puzzle in rows, rows.with_rules(Sum([(i, i) for i in range(12)], 0)):
        result = starcage.count(puzzle, threads=1)
        print(f"{puzzle.title}: {result.count:,} solutions in {result.seconds:.2f} s")


if __name__ == "__main__":
    main()
