from collections.abc import Sequence

class Chain:
    """See `annealing.cpp`. One thread at a time may use a chain."""

    def __init__(
        self,
        columns: int,
        cells: Sequence[Sequence[int] | None],
        needs: Sequence[int],
        costs: Sequence[float],
        seed: int,
        /,
    ) -> None: ...
    def move(self, goal: Sequence[float], rounds: int, shifts: int, watch: bool, /) -> None: ...
    @property
    def misses(self) -> list[float]: ...
    @property
    def log_visits(self) -> float: ...
    @property
    def solution(self) -> list[int]: ...

class TwoSetChain(Chain): ...
