from collections.abc import Sequence

from starcage.solvers.kernel.search import Resumable

EXACT_LENGTH: int

class Search(Resumable):
    def __init__(
        self, words: Sequence[str], properties: Sequence[str], leading_zeros: bool, /
    ) -> None: ...
