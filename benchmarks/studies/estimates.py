"""How often estimates' intervals hold the true count, and how wide they are.

Only the estimator runs, so no exact count can step in. A board whose count is not known is compared
with its mirror image.
"""

from contextlib import closing
from random import Random
from statistics import median

from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.counting.estimation import Estimation
from starcage_solvers.counting.evidence import Estimate
from starcage_solvers.engines.budget import Budget

from .counting import cases
from .tools import command_line, label_grid


def _estimate(puzzle: Puzzle, seed: int, seconds: float, threads: int) -> Estimate | None:
    with closing(Estimation(puzzle, Budget.start(seconds, threads), Random(seed))) as estimation:
        while not estimation.ended:
            estimation.advance()
    return estimation.evidence.estimate(at_least=2)


def _mirrored(board: Stardoku) -> Stardoku:
    return Stardoku(board.stars, [row[::-1] for row in label_grid(board)])


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("files", nargs="*", help="as for the study `counting`")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--time-limit", type=float, default=0.5)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    allowed = options.time_limit, options.threads
    for name, board, known in cases(options.files):
        found = [e for seed in range(options.seeds) if (e := _estimate(board, seed, *allowed))]
        line = f"{name:20} {len(found)} of {options.seeds} have an interval"
        if found:
            line += f", high/low {median(e.high / e.low for e in found):.2f}"
        if found and known:
            line += f", {sum(e.low <= known <= e.high for e in found)} hold the count"
        elif found and isinstance(board, Stardoku):
            other = _estimate(_mirrored(board), options.seeds, *allowed)
            agreeing = sum(e.low <= other.high and other.low <= e.high for e in found if other)
            line += f", about {found[0].value:.2e}, {agreeing} overlap the mirror image's"
        print(line, flush=True)


if __name__ == "__main__":
    main()
