"""The kinds of puzzle that starcage knows."""

from typing import Any, TypeVar

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.calcudoku.kind import CalcudokuKind
from starcage_solvers.contract import Kind
from starcage_solvers.stardoku.kind import StardokuKind
from starcage_solvers.words.kind import WordsKind

P = TypeVar("P", bound=Puzzle)

KINDS: dict[str, Kind[Any]] = {
    kind.puzzle_type.kind: kind for kind in (StardokuKind(), CalcudokuKind(), WordsKind())
}


def kind_of(puzzle: P) -> Kind[P]:
    return KINDS[puzzle.kind]
