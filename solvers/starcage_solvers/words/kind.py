"""The parts that solve square words."""

from __future__ import annotations

from functools import cached_property

from starcage_models.words.puzzle import Words
from starcage_solvers import contract


class WordsKind(contract.Kind[Words]):
    puzzle_type = Words
    can_list_all = True  # Ten letters have at most 10! solutions.

    @property
    def example(self) -> Words:
        return Words("SEE US")

    @cached_property
    def models(self) -> contract.Models[Words]:
        from starcage_models.words import cpsat

        return cpsat

    @cached_property
    def backtrack(self) -> contract.Backtracker[Words]:
        from starcage_solvers.words.backtrack import solutions

        return solutions

    @cached_property
    def native(self) -> contract.NativeSearch[Words]:
        from starcage_solvers.words.native import search

        return search

    @cached_property
    def cnf(self) -> contract.Encoder[Words]:
        from starcage_models.words.cnf import encode

        return encode

    @cached_property
    def relax(self) -> contract.Relaxation[Words]:
        return Words._with_only

    @cached_property
    def repairs(self) -> contract.Repairs[Words]:
        from starcage_solvers.words import repair

        return repair

    @cached_property
    def generator(self) -> contract.Generator:
        from starcage_solvers.words import generator

        return generator

    @cached_property
    def ladder(self) -> type[contract.Ladder[Words]]:
        from starcage_solvers.words.ladder import WordsLadder

        return WordsLadder
