"""The public functions that hand a puzzle to other solvers, or a proof to other people."""

import os
from pathlib import Path

from starcage import _certificate_folders
from starcage._arguments import PuzzleLike, puzzle_of
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.result import Result
from starcage_solvers.exchange import exports


def export(puzzle: PuzzleLike, to: str, *, encoding: str = "plain") -> str:
    """The puzzle as `cnf`, `opb`, `lp` or `mzn`. The encoding `tuned` adds implied constraints."""
    puzzle = puzzle_of(puzzle)
    exports.check_format(to)
    return str(exports.FORMATS[to](puzzle, encoding))


def certify(
    puzzle: PuzzleLike, folder: str | os.PathLike[str], *, time_limit: float | None = None
) -> Result:
    """Solve, and if the verdict is `unique` or `none`, write a proof of it in the folder.

    Raises `LimitReached` at the time limit, and `PuzzleError` if the proof would replace a file
    that is no part of an earlier one.
    """
    puzzle = puzzle_of(puzzle)
    return _certificate_folders.certify(puzzle, Path(folder), Budget.start(time_limit))
