from collections.abc import Sequence
from typing import TypeAlias

from starcage_models.calcudoku.goals import Count
from starcage_solvers.kernel.common.search import Resumable, Strategy

_Goal: TypeAlias = tuple[int, Sequence[int], Sequence[Count]]
"""The fold; the sum, or a product's exponents; and the counts."""

MAX_SIZE: int

class Goals:
    def __init__(self, goals: Sequence[_Goal], /) -> None: ...

class Search(Resumable):
    def __init__(
        self,
        size: int,
        layout: Sequence[int],
        goals: Sequence[Goals],
        givens: Sequence[tuple[int, int]],
        last_is_zero: bool,
        strategy: Strategy,
        /,
    ) -> None: ...

def digits_left(size: int, cages: Sequence[Sequence[int]], goals: Sequence[Goals], /) -> bytes: ...
def rounds_taken(
    size: int, cages: Sequence[Sequence[int]], goals: Sequence[Goals], /
) -> tuple[int, int, int]: ...
