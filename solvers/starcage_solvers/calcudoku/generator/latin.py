"""Random Latin squares."""

from random import Random

SWITCHES = 16


def random_latin_square(size: int, rng: Random) -> bytes:
    """The digits in reading order. Every square can come out, each about as often as another.

    Any Latin rectangle has a next row (Hall's theorem), so no row is ever taken back. That favours
    some squares a little, which random switches even out.
    """
    unused = [list(range(1, size + 1)) for _ in range(size)]
    rows = []
    for _ in range(size):
        rows.append(_next_row(unused, rng))
        for digits, digit in zip(unused, rows[-1], strict=True):
            digits.remove(digit)
    for _ in range(SWITCHES if size > 1 else 0):
        upper, lower = rng.sample(rows, 2)
        _switch(upper, lower, rng.randrange(size))
    rng.shuffle(rows)
    columns = rng.sample(range(size), size)
    return bytes([row[column] for row in rows for column in columns])


def _next_row(unused: list[list[int]], rng: Random) -> list[int]:
    """Match each column with one of its unused digits, by augmenting paths."""
    column_of: dict[int, int] = {}

    def match(column: int, tried: set[int]) -> bool:
        if free := [digit for digit in unused[column] if digit not in column_of]:
            column_of[rng.choice(free)] = column
            return True
        for digit in rng.sample(unused[column], len(unused[column])):
            if digit not in tried:
                tried.add(digit)
                if match(column_of[digit], tried):
                    column_of[digit] = column
                    return True
        return False

    for column in range(len(unused)):
        match(column, set())
    return sorted(column_of, key=column_of.__getitem__)


def _switch(upper: list[int], lower: list[int], column: int) -> None:
    """Swap two rows' digits in this column, and in as few others as keeps the square Latin."""
    first, before = upper[column], upper.copy()
    while True:
        upper[column], lower[column] = lower[column], upper[column]
        if upper[column] == first:
            return
        column = before.index(upper[column])
