"""The parts that solve square words."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from starcage_solvers import contract

if TYPE_CHECKING:
    from starcage_models.words.puzzle import Words


class WordsKind(contract.Kind["Words"]):
    can_list_all = True  # Ten letters have at most 10! solutions.

    @cached_property
    def backtrack(self) -> contract.Backtracker[Words]:
        from starcage_solvers.words.backtrack import solutions

        return solutions

    @cached_property
    def native(self) -> contract.NativeSearch[Words]:
        from starcage_solvers.words.native import search

        return search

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


def _example() -> Words:
    from starcage_models.words.puzzle import Words

    return Words("SEE US")


WORDS = WordsKind("words", _example)
