"""Random Latin squares."""

from random import Random


def random_latin_square(size: int, rng: Random) -> bytes:
    """The digits in reading order. Every square can come out, each about as often as another.

    Any Latin rectangle has a next row (Hall's theorem), so no row is ever taken back.
    """
    unused = [list(range(1, size + 1)) for _ in range(size)]
    rows = []
    for _ in range(size):
        row = _next_row(unused, rng)
        for digits, digit in zip(unused, row, strict=True):
            digits.remove(digit)
        rows.append(row)
    rng.shuffle(rows)
    return b"".join(rows)


def _next_row(unused: list[list[int]], rng: Random) -> bytes:
    """Match each column with one of its unused digits, by augmenting paths."""
    column_of: dict[int, int] = {}

    def match(column: int, tried: set[int]) -> bool:
        for digit in sorted(unused[column], key=lambda _: rng.random()):
            if digit not in tried:
                tried.add(digit)
                if digit not in column_of or match(column_of[digit], tried):
                    column_of[digit] = column
                    return True
        return False

    for column in sorted(range(len(unused)), key=lambda _: rng.random()):
        match(column, set())
    return bytes(sorted(column_of, key=column_of.__getitem__))
