"""The parts that solve a Calcudoku."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from starcage_solvers import contract

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku


class CalcudokuKind(contract.Kind["Calcudoku"]):
    @cached_property
    def backtrack(self) -> contract.Backtracker[Calcudoku]:
        from starcage_solvers.calcudoku.backtrack import solutions

        return solutions

    @cached_property
    def native(self) -> contract.NativeSearch[Calcudoku]:
        from starcage_solvers.calcudoku.native import search

        return search

    @cached_property
    def repairs(self) -> contract.Repairs[Calcudoku]:
        from starcage_solvers.calcudoku import repair

        return repair

    @cached_property
    def ladder(self) -> type[contract.Ladder[Calcudoku]]:
        from starcage_solvers.calcudoku.ladder import CalcudokuLadder

        return CalcudokuLadder

    @cached_property
    def generator(self) -> contract.Generator:
        from starcage_solvers.calcudoku import generator

        return generator


def _example() -> Calcudoku:
    from starcage_models.calcudoku.cage import Cage
    from starcage_models.calcudoku.puzzle import Calcudoku

    cages = [
        Cage([(0, 0), (0, 1)], "-", 1),
        Cage([(1, 0), (2, 0)], "+", 5),
        Cage([(0, 2), (1, 1), (1, 2)], "*", 9),
        Cage([(2, 1), (2, 2)], "/", 2),
    ]
    return Calcudoku(3, cages)


CALCUDOKU = CalcudokuKind("calcudoku", _example)
