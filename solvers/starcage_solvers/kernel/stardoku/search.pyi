from collections.abc import Sequence

from starcage_solvers.engines.kernel_rules import KernelRules
from starcage_solvers.kernel.common.search import Resumable, Strategy

class LearningSearch(Resumable):
    def __init__(
        self,
        rows: Sequence[int],
        columns: Sequence[int],
        regions: Sequence[tuple[Sequence[int], Sequence[int]]],
        givens: Sequence[tuple[int, bool]],
        rules: KernelRules,
        strategy: Strategy,
        threads: int,
        /,
    ) -> None: ...

class RowSearch(Resumable):
    def __init__(
        self, size: int, stars: int, layout: Sequence[int], givens: Sequence[tuple[int, bool]], /
    ) -> None: ...

def layout_within(size: int, upright: str, flat: str, /) -> list[int]: ...
