from collections.abc import Callable

_Pair = tuple[int, int]

class Propagator:
    def divide(self, regions: list[bytes], /) -> None: ...
    def add_rules(
        self, cells: list[bytes], ask: Callable[[int, bytes, bytes], tuple[bytes, bytes] | None], /
    ) -> None: ...
    def settle(self, open: bytes, stars: bytes, rung: int, /) -> tuple[bytes, bytes] | None: ...
    def failing(
        self, open: bytes, stars: bytes, suspects: bytes, rounds: int, bands: bool, /
    ) -> list[int]: ...
    def lead(self, open: bytes, stars: bytes, rung: int, /) -> tuple[int, int, int, int] | None: ...
    def lengths(
        self,
        open: bytes,
        stars: bytes,
        suspects: bytes,
        rounds: int,
        bands: bool,
        orders: int,
        most: int,
        /,
    ) -> list[tuple[int, int]]: ...
    def proof(
        self, open: bytes, stars: bytes, star: int, rounds: int, bands: bool, orders: int, /
    ) -> list[tuple[tuple[int, int, int, int], bytes, bytes]]: ...

def takes(lines: _Pair, line_quota: _Pair, regions: _Pair, region_quota: int, /) -> bool: ...
def new_propagator(
    lines: _Pair, line_quota: _Pair, regions: _Pair, region_quota: int, /
) -> Propagator: ...
