from collections.abc import Sequence

from starcage_solvers.kernel.common.search import Resumable, Strategy

EXACT_LENGTH: int

class Search(Resumable):
    def __init__(
        self,
        words: Sequence[str],
        properties: Sequence[str],
        leading_zeros: bool,
        strategy: Strategy,
        /,
    ) -> None: ...
