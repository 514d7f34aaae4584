"""Small Calcudokus with every kind of clue, and their solutions by brute force."""

from functools import cache
from itertools import permutations
from math import prod
from random import Random

from hypothesis import strategies as st

from starcage import Cage, Calcudoku
from starcage_models.core.grid import all_cells, beside
from starcage_solvers.calcudoku.generator.latin import random_latin_square

HUGE = 10**301
"""Stands for every number that is longer than a clue."""


def power(base, exponent):
    return min(base ** min(exponent, 1001), HUGE)


@cache
def towers(*digits):
    """What these sorted digits make in every order, worked from the right."""
    if len(digits) == 1:
        return set(digits)
    return {
        power(base, exponent)
        for i, base in enumerate(digits)
        for exponent in towers(*digits[:i], *digits[i + 1 :])
    }


def makes(digits, operator, target):
    return _makes(tuple(sorted(digits)), operator, target)


@cache
def _makes(digits, operator, target):
    *rest, top = digits
    splits = [(digit, prod(digits[:i] + digits[i + 1 :])) for i, digit in enumerate(digits)]
    met = {
        "+": lambda: sum(digits) == target,
        "*": lambda: prod(digits) == target,
        "-": lambda: top - sum(rest) == target,
        "/": lambda: any(others and one == others * target for one, others in splits),
        "mod": lambda: any(others and one % others == target for one, others in splits),
        "^": lambda: target in towers(*digits),
        "|": lambda: all(
            any(d >> bit & 1 for d in digits) == target >> bit & 1 for bit in range(99)
        ),
        "?": lambda: True,
    }
    return any(
        met[sign]() for sign in ([operator] if operator else "+*-/" if len(digits) == 2 else "+*")
    )


@cache
def latin_squares(size, first_digit=1):
    squares = [()]
    for _ in range(size):
        squares = [
            (*square, row)
            for square in squares
            for row in permutations(range(first_digit, first_digit + size))
            if all(a != b for above in square for a, b in zip(above, row, strict=True))
        ]
    return squares


def brute_force(puzzle):
    squares = latin_squares(puzzle.size, puzzle.first_digit)
    for (row, column), digit in puzzle.givens.items():
        squares = [square for square in squares if square[row][column] == digit]
    for cage in puzzle.cages:
        clue = cage.operator, cage.target
        squares = [x for x in squares if makes([x[r][c] for r, c in cage.cells], *clue)]
    return squares


@st.composite
def variant_boards(draw):
    """With every operator, cages without a clue, givens, and digits from 0. Some are impossible."""
    first, rng = draw(st.sampled_from([0, 1])), draw(st.randoms(use_true_random=True))
    square = [[digit - 1 + first for digit in row] for row in rng.choice(latin_squares(4))]
    groups, count = {}, draw(st.integers(5, 12))
    for number in range(16):
        groups.setdefault(rng.randrange(count), []).append(divmod(number, 4))
    cages = []
    for cells in groups.values():
        digits = [square[row][column] for row, column in cells]
        signs = ["+", "-", "*", "/", "", "^", "|", "?"] + ["mod"] * (len(cells) == 2)
        rng.shuffle(signs)
        sign, target = next(
            (s, t) for s in signs for t in rng.sample(range(90), 90) if makes(digits, s, t)
        )
        cages.append(Cage(cells, sign, target + (rng.random() < 0.02)))
    given = [divmod(number, 4) for number in rng.sample(range(16), draw(st.integers(0, 3)))]
    givens = {(r, c): square[r][c - (rng.random() < 0.05)] for r, c in given}
    return Calcudoku(4, cages, givens=givens, first_digit=first)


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


def random_board(size, lengths, seed, signs="+-*/"):
    """Each cage grows to one of the lengths if it has room, and takes a sign that fits it."""
    rng = Random(seed)
    square = random_latin_square(size, rng)
    free = set(all_cells(size, size))
    cages = []
    while free:
        cells = []
        options = [min(free)]
        for _ in range(rng.choice(lengths)):
            if options:
                cells.append(rng.choice(options))
                free.remove(cells[-1])
                options = [
                    near for cell in cells for near in beside(cell, size, size) if near in free
                ]
        *rest, top = digits = sorted(square[row * size + column] for row, column in cells)
        targets = {"+": sum(digits), "*": prod(digits)}
        if len(cells) == 2:
            targets["-"] = top - rest[0]
            if top % rest[0] == 0:
                targets["/"] = top // rest[0]
        sign = rng.choice([sign for sign in signs if sign in targets])
        cages.append(Cage(cells, sign, targets[sign]))
    return Calcudoku(size, cages)
