"""The parts that solve a Calcudoku."""

from __future__ import annotations

from functools import cached_property

from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_solvers import contract


class CalcudokuKind(contract.Kind[Calcudoku]):
    puzzle_type = Calcudoku

    @property
    def example(self) -> Calcudoku:
        cages = [
            Cage([(0, 0), (0, 1)], "-", 1),
            Cage([(1, 0), (2, 0)], "+", 5),
            Cage([(0, 2), (1, 1), (1, 2)], "*", 9),
            Cage([(2, 1), (2, 2)], "/", 2),
        ]
        return Calcudoku(3, cages)

    @cached_property
    def models(self) -> contract.Models[Calcudoku]:
        from starcage_models.calcudoku import cpsat

        return cpsat

    @cached_property
    def backtrack(self) -> contract.Backtracker[Calcudoku]:
        from starcage_solvers.calcudoku.backtrack import solutions

        return solutions

    @cached_property
    def native(self) -> contract.NativeSearch[Calcudoku]:
        from starcage_solvers.calcudoku.native import search

        return search

    @cached_property
    def cnf(self) -> contract.Encoder[Calcudoku]:
        from starcage_models.calcudoku.cnf import encode

        return encode

    @cached_property
    def tuned_cnf(self) -> contract.Encoder[Calcudoku]:
        from starcage_models.calcudoku.cnf import encode_tuned

        return encode_tuned

    @cached_property
    def relax(self) -> contract.Relaxation[Calcudoku]:
        from starcage_models.calcudoku.relaxed import relax

        return relax

    @cached_property
    def suspects(self) -> contract.Suspicion[Calcudoku]:
        from starcage_solvers.calcudoku.slips import suspects

        return suspects

    @cached_property
    def repairs(self) -> contract.Repairs[Calcudoku]:
        from starcage_solvers.calcudoku import repair

        return repair

    @cached_property
    def ladder(self) -> type[contract.Ladder[Calcudoku]]:
        from starcage_solvers.calcudoku.ladder import CalcudokuLadder

        return CalcudokuLadder

    @cached_property
    def constraints(self) -> contract.Constraints[Calcudoku]:
        from starcage_solvers.calcudoku.constraints import constraints

        return constraints

    @cached_property
    def generator(self) -> contract.Generator:
        from starcage_solvers.calcudoku import generator

        return generator

    @cached_property
    def without_each_clue(self) -> contract.Weakening[Calcudoku]:
        from starcage_solvers.calcudoku.clues import without_each_clue

        return without_each_clue
