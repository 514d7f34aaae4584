"""A puzzle stated as a formula, in one of two encodings."""

from starcage_common.messages import either, say
from starcage_models.core.encoding import Statement
from starcage_models.core.errors import PuzzleError
from starcage_models.core.formula import Formula
from starcage_models.core.puzzle import Puzzle

ENCODINGS = {"plain": "the plain rules", "tuned": "the rules, and constraints that they imply"}


def check_encoding(encoding: str) -> None:
    if encoding not in ENCODINGS:
        raise PuzzleError(say("solving.no_encoding", encoding=encoding, known=either(ENCODINGS)))


def encode(puzzle: Puzzle, formula: Formula, encoding: str) -> Statement:
    check_encoding(encoding)
    return Statement(puzzle, formula, tuned=encoding == "tuned")
