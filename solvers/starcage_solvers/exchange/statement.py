"""A puzzle stated as a formula, in one of two encodings."""

from starcage_models.core.cnf import Formula, Variables
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.kinds import kind_of

ENCODINGS = {"plain": "the plain rules", "tuned": "the rules, and constraints that they imply"}


def check_encoding(encoding: str) -> None:
    if encoding not in ENCODINGS:
        raise PuzzleError(f"there is no encoding {encoding!r}: use {' or '.join(ENCODINGS)}.")


def encode(puzzle: Puzzle, formula: Formula, encoding: str) -> Variables:
    check_encoding(encoding)
    kind = kind_of(puzzle)
    encoder = kind.cnf if encoding == "plain" else kind.tuned_cnf
    return (encoder or kind.refuse("be written as clauses"))(puzzle, formula)
