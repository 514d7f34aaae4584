"""The parts that solve a Stardoku."""

from __future__ import annotations

from functools import cached_property

from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers import contract


class StardokuKind(contract.Kind[Stardoku]):
    @cached_property
    def backtrack(self) -> contract.Backtracker[Stardoku]:
        from starcage_solvers.stardoku.backtrack import solutions

        return solutions

    @cached_property
    def native(self) -> contract.NativeSearch[Stardoku]:
        from starcage_solvers.stardoku.native import search

        return search

    @cached_property
    def native_estimator(self) -> contract.Estimation[Stardoku]:
        from starcage_solvers.stardoku.annealing import Annealing

        return Annealing

    @cached_property
    def native_relaxed(self) -> contract.PartialSearch[Stardoku]:
        from starcage_solvers.stardoku.native import learning_search

        return learning_search

    @cached_property
    def repairs(self) -> contract.Repairs[Stardoku]:
        from starcage_solvers.stardoku import repair

        return repair

    @cached_property
    def ladder(self) -> type[contract.Ladder[Stardoku]]:
        from starcage_solvers.stardoku.ladder import StardokuLadder

        return StardokuLadder

    @cached_property
    def generator(self) -> contract.Generator:
        from starcage_solvers.stardoku import generator

        return generator


STARDOKU = StardokuKind(
    "stardoku", lambda: Stardoku(1, ["aabbb", "acbbd", "accdd", "ccedd", "eeeed"])
)
