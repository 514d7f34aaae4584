"""The two simple steps, cage combinations and singles, made quick for the generator.

The kernel does them where it is built; this is its twin, which gives the same answers. All
candidates of a board are the bits of one integer: each cell has a field with a bit for each digit,
and a spare bit that catches carries. A *way* to fill a cage has one bit in each of its cells.
The ladder's first rung does the same work in words, for cages of any size.
"""

from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from starcage_solvers import kernel

Shape = tuple[int, ...]
"""Up to four cells, by their numbers in reading order."""


class Clue(NamedTuple):
    cells: Shape
    operator: str
    """+ or *, or on two cells - or /."""
    target: int


def digits_left(size: int, clues: list[Clue]) -> bytes:
    """For each cell of a board that has a solution, how many digits the two steps leave it."""
    if kernel.usable():
        from starcage_solvers.kernel.calcudoku import two_steps

        return two_steps.digits_left(size, clues)
    candidates, field = _candidates_left(size, clues), (1 << size) - 1
    return bytes((candidates >> cell * (size + 1) & field).bit_count() for cell in range(size**2))


def _candidates_left(size: int, clues: list[Clue]) -> int:
    rivals, readings = _rivals(size), [_readings(size, clue) for clue in clues]
    candidates, before, placed = _lowest_bits(size) * ((1 << size) - 1), 0, 0
    while candidates != before:
        before = candidates
        candidates = sum([cage[candidates & cage.fields] for cage in readings])
        new = _singles(size, candidates) ^ placed
        placed |= new
        while new:
            bit = new.bit_length() - 1
            new ^= 1 << bit
            candidates &= ~rivals[bit]
    return candidates


class _Readings(dict[int, int]):
    """Maps a cage's candidates to those that some way uses.

    The generator solves nearly the same board again and again, so most answers are remembered.
    """

    def __init__(self, size: int, clue: Clue) -> None:
        cells, operator, target = clue
        corner = cells[0] // size * size + min(cell % size for cell in cells)
        self.shift = corner * (size + 1)
        self.ways = _ways(size, tuple(cell - corner for cell in cells), operator, target)
        self.fields = sum(((1 << size) - 1) << cell * (size + 1) for cell in cells)

    def __missing__(self, candidates: int) -> int:
        gone = (self.fields ^ candidates) >> self.shift
        kept = reduce(or_, [way for way in self.ways if not way & gone]) << self.shift
        self[candidates] = kept
        return kept


_readings = lru_cache(maxsize=256)(_Readings)


def _singles(size: int, candidates: int) -> int:
    """The candidates that are the last in their cell, or of their digit in a row or column."""
    lowest = _lowest_bits(size)
    spare = lowest << size
    # Adding carries into the spare bit of each cell that has several candidates.
    several = ((candidates & (candidates - lowest)) + spare - lowest) & spare
    singles = ~(several - (several >> size))
    for shifts, first_cells, whole_line in _directions(size):
        once = twice = 0
        for shift in shifts:
            digits = candidates >> shift
            twice |= once & digits
            once |= digits
        singles |= (first_cells & ~twice) * whole_line
    return candidates & singles


@cache
def _lowest_bits(size: int) -> int:
    return sum(1 << cell * (size + 1) for cell in range(size * size))


@cache
def _directions(size: int) -> list[tuple[range, int, int]]:
    """For rows and for columns: the shifts along a line, the lines' first fields, and the factor
    that copies those along their lines."""
    across = range(0, size * (size + 1), size + 1)
    down = range(0, size * size * (size + 1), size * (size + 1))
    return [
        (along, sum(((1 << size) - 1) << start for start in starts), sum(1 << s for s in along))
        for along, starts in ((across, down), (down, across))
    ]


@cache
def _rivals(size: int) -> dict[int, int]:
    """For each candidate's bit, the others in its cell and those of its digit in its lines."""
    (across, _, row), (down, _, column) = _directions(size)
    digits = (1 << size) - 1
    return {
        y + x + digit: (digits << y + x | row << y + digit | column << x + digit)
        ^ 1 << y + x + digit
        for y in down
        for x in across
        for digit in range(size)
    }


@cache
def _ways(size: int, shape: Shape, operator: str, target: int) -> list[int]:
    start, rest = shape[0] * (size + 1) - 1, shape[1:]
    if not rest:
        return [1 << start + target] if 1 <= target <= size else []
    ways = []
    for digit in range(1, size + 1):
        bit, rivals = 1 << start + digit, _rivals(size)[start + digit]
        for left in _remainders(operator, target, digit):
            ways += [bit | way for way in _ways(size, rest, operator, left) if not way & rivals]
    return ways


def _remainders(operator: str, target: int, digit: int) -> list[int]:
    """What the rest of a cage may come to, beside this digit. − and ÷ have two cells."""
    match operator:
        case "+":
            return [target - digit] * (digit < target)
        case "*":
            return [target // digit] * (target % digit == 0)
        case "-":
            return [digit + target, digit - target]
    return [digit * target] + [digit // target] * (digit % target == 0)
