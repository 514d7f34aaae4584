"""Large Calcudokus that need real search: `auto` and the kernel against both CP-SAT models.

The boards are random cages on a random Latin square, so that no setter has made them kind. Most
have several solutions. One thread; a time-out counts as the time limit.
"""

from math import prod
from random import Random

import starcage
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell, all_cells, beside
from starcage_solvers.calcudoku.generator.latin import random_latin_square

from .tools import command_line

ENGINES = ("cpsat-textbook", "cpsat", "native", "auto")


def random_board(size: int, lengths: tuple[int, ...], seed: int, signs: str = "+-*/") -> Calcudoku:
    """Each cage grows to one of the lengths if it has room, and takes a sign that fits it."""
    rng = Random(seed)
    square = random_latin_square(size, rng)
    free = set(all_cells(size, size))
    cages = []
    while free:
        cells: list[Cell] = []
        options = [min(free)]
        for _ in range(rng.choice(lengths)):
            if options:
                cells.append(rng.choice(options))
                free.remove(cells[-1])
                options = [
                    near for cell in cells for near in beside(cell, size, size) if near in free
                ]
        *rest, top = digits = sorted(square[row * size + column] for row, column in cells)
        targets = {"+": sum(digits), "*": prod(digits)}
        if len(cells) == 2:
            targets["-"] = top - rest[0]
            if top % rest[0] == 0:
                targets["/"] = top // rest[0]
        sign = rng.choice([sign for sign in signs if sign in targets])
        cages.append(Cage(cells, sign, targets[sign]))
    return Calcudoku(size, cages)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--size", type=int, default=12)
    parser.add_argument("--boards", type=int, default=8, help="for each mix of cages")
    parser.add_argument("--time-limit", type=float, default=3)
    arguments = parser.parse_args()
    starcage.solve(random_board(4, (2,), 0), "cpsat")  # Imports are not timed.
    for lengths in (2, 2, 3, 4), (2, 3, 4, 5):
        boards = [random_board(arguments.size, lengths, seed) for seed in range(arguments.boards)]
        results = {
            engine: [starcage.solve(board, engine, arguments.time_limit, 1) for board in boards]
            for engine in ENGINES
        }
        for answers in zip(*results.values(), strict=True):
            if len({answer.verdict for answer in answers if not answer.stopped}) > 1:
                raise RuntimeError(f"the engines disagree: {answers}")
        seconds = {engine: sum(r.seconds for r in results[engine]) for engine in ENGINES}
        print(f"{len(boards)} boards of size {arguments.size}, cages of up to {max(lengths)} cells")
        for engine in ENGINES:
            stopped = sum(result.stopped for result in results[engine])
            ratio = seconds[ENGINES[0]] / seconds[engine]
            print(f"  {engine:15}{seconds[engine]:8.3f} s{ratio:9.1f}×{stopped:4} time-outs")


if __name__ == "__main__":
    main()
