from collections.abc import Sequence

from starcage_solvers.kernel.common.search import Resumable

class Search(Resumable):
    def __init__(self, size: int, layout: Sequence[int], clues: Sequence[str], /) -> None: ...
