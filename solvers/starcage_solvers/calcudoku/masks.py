"""Sets of digits as bit masks. Bit 0 stands for a board's lowest digit, bit 1 for the next."""

from collections.abc import Iterable, Sequence
from functools import lru_cache


@lru_cache(maxsize=2**12)
def members(mask: int) -> tuple[int, ...]:
    return tuple(bit for bit in range(mask.bit_length()) if mask >> bit & 1)


class DigitMasks:
    def __init__(self, domain: Sequence[int]) -> None:
        self.bit = {digit: 1 << rank for rank, digit in enumerate(domain)}
        self.every = (1 << len(domain)) - 1
        self.digits = lru_cache(2**12)(lambda mask: tuple(domain[x] for x in members(mask)))
        """Those of a mask, in rising order."""

    def of(self, digits: Iterable[int]) -> int:
        """They must differ."""
        return sum(map(self.bit.__getitem__, digits))


digit_masks = lru_cache(maxsize=16)(DigitMasks)
