"""Small random puzzles of every kind, and their solutions by brute force."""

from functools import cache
from itertools import compress, permutations, product
from math import isqrt

from hypothesis import strategies as st

from starcage import Cage, Calcudoku, Stardoku, Words
from starcage_solvers.counting.plan import plan
from support import calcudoku
from support.ruled import star_fillings
from support.shading import Shading


def board(stars, picture):
    """A Stardoku from rows of labels; `@` is a blocked cell."""
    return Stardoku(stars, [[None if x == "@" else x for x in row] for row in picture.split()])


def striped(size, stars):
    """A board whose regions are its rows."""
    return Stardoku(stars, [[str(row)] * size for row in range(size)])


def latin(size):
    """A Calcudoku whose cages say nothing."""
    rows = ([(row, column) for column in range(size)] for row in range(size))
    return Calcudoku(size, [Cage(row, "+", size * (size + 1) // 2) for row in rows])


@cache
def placements(size, stars):
    """Every way to fill the rows and columns, with no regard to regions."""
    cells = list(product(range(size), repeat=2))
    return [[*compress(cells, values)] for values in star_fillings(size, size, stars, stars)]


@st.composite
def stardokus(draw):
    """Regions grow round a solution; then stray cells split them, and may spoil the solution."""
    size, stars = draw(st.sampled_from([(6, 1), (7, 1), (5, 1), (8, 2), (4, 1), (3, 1), (1, 1)]))
    rng = draw(st.randoms(use_true_random=True))
    cells = list(product(range(size), repeat=2))
    planted = rng.choice(placements(size, stars) or [rng.sample(cells, size)])
    seeds = {cell: str(number // stars) for number, cell in enumerate(planted)}
    label = {
        (r, c): seeds[min(seeds, key=lambda s: abs(s[0] - r) + abs(s[1] - c) + 0.9 * rng.random())]
        for r, c in cells
    }
    for cell in rng.choices(cells, k=draw(st.integers(0, 2 * size))):
        if list(label.values()).count(label[cell]) > 1:
            label[cell] = rng.choice([None, *seeds.values()])
    return Stardoku(stars, [[label[r, c] for c in range(size)] for r in range(size)])


@st.composite
def stardokus_with_givens(draw):
    plain = draw(stardokus())
    free = [cell for cell in plain.cells if cell not in plain.blocked]
    givens = draw(st.dictionaries(st.sampled_from(free), st.sampled_from([0, 0, 1]), max_size=4))
    return Stardoku(plain.stars, plain._grid, givens=givens)


IS = {
    "square": lambda n: isqrt(n) ** 2 == n,
    "cube": lambda n: round(n ** (1 / 3)) ** 3 == n,
    "triangular": lambda n: isqrt(2 * n) * (isqrt(2 * n) + 1) == 2 * n,
    "prime": lambda n: n > 1 and all(n % d for d in range(2, isqrt(n) + 1)),
}


@st.composite
def sentences(draw):
    words = draw(st.lists(st.text("ABCD", min_size=1, max_size=4), min_size=1, max_size=3))
    return Words(words, [draw(st.sampled_from(list(IS))) for _ in words], draw(st.booleans()))


def shadings():
    rows = st.lists(st.text("AABBC", min_size=3, max_size=3), min_size=3, max_size=3)
    return st.one_of(rows.map("/".join), st.sampled_from(["A", "AB/CD", "AB/AC"])).map(Shading)


def brute_force(puzzle):
    """The values of every solution, sorted."""
    return sorted(map(bytes, _BRUTE_FORCE[puzzle.kind](puzzle)))


def _stardoku_values(puzzle):
    ways = placements(puzzle.size, puzzle.stars)
    for cell, star in puzzle.givens.items():
        ways = [stars for stars in ways if (cell in stars) == star]
    for region in map(set, puzzle.regions):
        ways = [stars for stars in ways if len(region.intersection(stars)) == puzzle.stars]
    return ([cell in stars for cell in puzzle.cells] for stars in ways)


def _calcudoku_values(puzzle):
    return (sum(square, ()) for square in calcudoku.brute_force(puzzle))


def _words_values(puzzle):
    for digits in permutations("0123456789", len(puzzle.letters)):
        table = str.maketrans(puzzle.letters, "".join(digits))
        numbers = [word.translate(table) for word in puzzle.words]
        zeros_allowed = puzzle.leading_zeros or all(str(int(n)) == n for n in numbers)
        asked = zip(puzzle.properties, numbers, strict=True)
        if zeros_allowed and all(IS[name](int(number)) for name, number in asked):
            yield map(int, "".join(numbers))


def _shading_values(puzzle):
    fillings = product((0, 1), repeat=len(puzzle.cells))
    return (values for values in fillings if not puzzle._violations(values))


_BRUTE_FORCE = {
    "shading": _shading_values,
    "stardoku": _stardoku_values,
    "calcudoku": _calcudoku_values,
    "words": _words_values,
}
STRATEGIES = {
    "stardoku": stardokus(),
    # Loose boards have huge cages, which take the slowest engines seconds to list.
    "calcudoku": calcudoku.boards().filter(lambda p: max(len(c.cells) for c in p.cages) <= 6),
    "words": sentences(),
    "givens": stardokus_with_givens(),
    "variants": calcudoku.variant_boards().filter(
        lambda p: max(len(c.cells) for c in p.cages) <= 5
    ),
}


def moved(puzzle, turn, mirror):
    """The board turned by quarters and perhaps mirrored, under other labels."""

    def move(cell):
        row, column = cell[::-1] if mirror else cell
        for _ in range(turn):
            row, column = column, puzzle.size - 1 - row
        return row, column

    if isinstance(puzzle, Calcudoku):
        cages = (Cage(map(move, c.cells), c.operator, c.target) for c in puzzle.cages)
        return Calcudoku(puzzle.size, cages)
    label = {move(cell): f"r{n}" for n, region in enumerate(puzzle.regions) for cell in region}
    return Stardoku(puzzle.stars, [[label.get(cell) for cell in row] for row in puzzle.rows])


def stages_of(puzzle):
    return plan(puzzle, lambda: None)
