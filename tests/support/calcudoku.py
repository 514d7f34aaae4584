"""Small Calcudokus with every kind of clue, and their solutions by brute force."""

from functools import cache
from itertools import permutations
from math import prod

from hypothesis import strategies as st

from starcage import Cage, Calcudoku


def makes(digits, operator, target):
    *rest, top = sorted(digits)
    met = {
        "+": sum(digits) == target,
        "*": prod(digits) == target,
        "-": top - sum(rest) == target,
        "/": top == prod(rest) * target,
    }
    return any(met[sign] for sign in operator or ("+*-/" if len(digits) == 2 else "+*"))


@cache
def latin_squares(size):
    squares = [()]
    for _ in range(size):
        squares = [
            (*square, row)
            for square in squares
            for row in permutations(range(1, size + 1))
            if all(a != b for above in square for a, b in zip(above, row, strict=True))
        ]
    return squares


def brute_force(puzzle):
    return [
        square
        for square in latin_squares(puzzle.size)
        if all(
            makes([square[r][c] for r, c in cage.cells], cage.operator, cage.target)
            for cage in puzzle.cages
        )
    ]


@st.composite
def boards(draw, size=4):
    """Cages may be split or huge, operators hidden, and now and then a clue is off."""
    square = draw(st.sampled_from(latin_squares(size)))
    rng, groups = draw(st.randoms(use_true_random=True)), {}
    count = draw(st.integers(3, 12))
    for number in range(size * size):
        groups.setdefault(rng.randrange(count), []).append(divmod(number, size))
    cages = []
    for cells in groups.values():
        *rest, top = digits = sorted(square[r][c] for r, c in cells)
        targets = {sum(digits), prod(digits), top - sum(rest), top // prod(rest)}
        signs = ["+", "-", "*", "/", ""]
        clues = [(s, t) for s in signs for t in sorted(targets) if t >= 0 and makes(digits, s, t)]
        sign, target = rng.choice(clues)
        cages.append(Cage(cells, sign, target + (rng.random() < 0.03)))
    return Calcudoku(size, cages)


def finished_by_two_steps(puzzle):
    """The two simple steps, as they are stated."""
    open_digits = {cell: set(puzzle.domain) for cell in puzzle.cells}
    before = None
    while before != (before := sum(map(len, open_digits.values()))):
        for cage in puzzle.cages:
            ways = cage_ways(cage, [open_digits[cell] for cell in cage.cells])
            for index, cell in enumerate(cage.cells):
                open_digits[cell] = {way[index] for way in ways}
        for line in (*puzzle.rows, *puzzle.columns):
            for cell in line:
                others = [other for other in line if other != cell]
                last_place = open_digits[cell].difference(*(open_digits[c] for c in others))
                open_digits[cell] = last_place or open_digits[cell]
                if len(open_digits[cell]) == 1:
                    for other in others:
                        open_digits[other] -= open_digits[cell]
    return all(len(digits) == 1 for digits in open_digits.values())


def cage_ways(cage, candidates):
    ways = [()]
    for (row, column), digits in zip(cage.cells, candidates, strict=True):
        ways = [
            (*way, digit)
            for way in ways
            for digit in digits
            if not any(
                d == digit and (r == row or c == column)
                for d, (r, c) in zip(way, cage.cells, strict=False)
            )
        ]
    return [way for way in ways if makes(way, cage.operator, cage.target)]
