from collections.abc import Sequence

from starcage_solvers.kernel.common.search import Resumable

class LearningSearch(Resumable):
    def __init__(
        self,
        size: int,
        stars: int,
        layout: Sequence[int],
        givens: Sequence[tuple[int, bool]],
        threads: int,
        held: Sequence[int],
        /,
    ) -> None: ...

class RowSearch(Resumable):
    def __init__(
        self, size: int, stars: int, layout: Sequence[int], givens: Sequence[tuple[int, bool]], /
    ) -> None: ...
