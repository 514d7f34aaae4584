"""Small random variants with added rules, and their solutions by a brute force of its own.

Most rules are made to fit a planted solution, so that puzzles of every verdict are common.
"""

from functools import cache
from itertools import combinations, permutations, product
from math import prod
from random import Random

from hypothesis import strategies as st

from starcage import Cage, Calcudoku, Different, Stardoku, Sum, Table, Words

STAR_SHAPES = [(4, 4, 1, 1), (5, 5, 1, 1), (6, 6, 1, 1), (7, 7, 1, 1), (8, 8, 2, 2), (5, 10, 2, 1)]
STAR_SHAPES += [(8, 4, 1, 2), (10, 5, 1, 2), (1, 3, 2, 1), (3, 1, 1, 3), (4, 5, 1, 1), (1, 1, 1, 1)]
"""Rows, columns, and the stars in each of those. Some have no room."""
DIGIT_SHAPES = [(4, 4), (4, 4), (3, 3), (2, 4), (4, 2), (3, 4), (2, 5), (1, 3), (2, 2), (1, 1)]
DIGIT_SETS = [range(1, 6), range(1, 6), range(5), range(-2, 3), range(3, 8), (1, 2, 3, 5, 8)]
DIGIT_SETS += [(-6, -1, 2, 3, 4), (2, 4, 29, 300, 999), (-3, 0, 3, 6, 9)]


@cache
def star_fillings(height, width, in_row, in_column):
    """Every way to fill the rows and columns."""
    rows = [r for r in combinations(range(width), in_row) if all(c + 1 not in r for c in r)]
    partial = [()]
    for _ in range(height):
        partial = [
            (*above, row)
            for above in partial
            for row in rows
            if not (above and any(abs(a - b) <= 1 for a, b in product(above[-1], row)))
            and all(sum(column in earlier for earlier in above) < in_column for column in row)
        ]
    full = partial if height * in_row == width * in_column else []
    return [tuple(int(c in row) for row in rows for c in range(width)) for rows in full]


@cache
def digit_fillings(height, width, digits):
    """Every way to fill the board with no digit twice in a line."""
    partial = [()]
    for _ in range(height):
        partial = [
            above + row
            for above in partial
            for row in permutations(digits, width)
            if all(digit not in above[column::width] for column, digit in enumerate(row))
        ]
    return partial


@cache
def clues_of(operator, digits):
    """What the operator can make of the digits."""
    splits = [(digits[i], digits[:i] + digits[i + 1 :]) for i in range(len(digits))]
    made = {
        "+": {sum(digits)},
        "*": {prod(digits)},
        "-": {one - sum(rest) for one, rest in splits},
        "/": {one // prod(rest) for one, rest in splits if prod(rest) and one % prod(rest) == 0},
        "mod": {one % rest[0] for one, rest in splits if rest and rest[0]},
        "?": {0},
    }
    hidden = "+*-/" if len(digits) == 2 else "+*"
    return made[operator] if operator else set().union(*map(made.get, hidden))


def keeps(rule, value_of):
    values = [value_of[cell] for cell in rule.cells]
    if type(rule) is Different:
        return all(a != b for a, b in combinations(values, 2))
    if type(rule) is Table:
        return any(list(row) == values for row in rule.rows)
    total = sum(weight * value for weight, value in zip(rule.weights, values, strict=True))
    too_low = rule.at_least is not None and total < rule.at_least
    return not too_low and not (rule.at_most is not None and total > rule.at_most)


def _is_stardoku_solution(puzzle, value_of):
    regions = puzzle.regions + puzzle.second_regions
    is_full = all(sum(map(value_of.get, cells)) == puzzle.region_stars for cells in regions)
    return is_full and not any(map(value_of.get, puzzle.blocked))


def _is_calcudoku_solution(puzzle, value_of):
    for cage in puzzle.cages:
        digits = tuple(map(value_of.get, cage.cells))
        if not puzzle.repeats and len(set(digits)) < len(digits):
            return False
        if cage.target not in clues_of(cage.operator, digits):
            return False
    rows, columns = puzzle.boxes or (1, 1)
    return len({(r // rows, c // columns, x) for (r, c), x in value_of.items()}) == len(value_of)


@cache
def _word_fillings(letters, words):
    """For a sentence of squares."""
    fillings = []
    for digits in permutations("0123456789", len(letters)):
        table = str.maketrans(letters, "".join(digits))
        numbers = [word.translate(table) for word in words]
        if all(str(round(int(n) ** 0.5) ** 2) == n for n in numbers):
            fillings.append(tuple(map(int, "".join(numbers))))
    return fillings


def solutions_of(puzzle):
    """Each as a tuple of the cells' values, sorted."""
    if puzzle.kind == "stardoku":
        counts = puzzle.row_stars, puzzle.column_stars
        fillings, fits = star_fillings(puzzle.height, puzzle.width, *counts), _is_stardoku_solution
    elif puzzle.kind == "calcudoku":
        fillings = digit_fillings(puzzle.height, puzzle.width, tuple(puzzle.domain))
        fits = _is_calcudoku_solution
    else:
        fillings, fits = _word_fillings(puzzle.letters, puzzle.words), lambda *_: True

    def is_solution(value_of):
        is_given = all(value_of[cell] == value for cell, value in puzzle.givens.items())
        return (
            is_given and fits(puzzle, value_of) and all(keeps(x, value_of) for x in puzzle._added)
        )

    return sorted(x for x in fillings if is_solution(dict(zip(puzzle.cells, x, strict=True))))


def _regions(rng, height, width, stars, in_region):
    """Grown round the stars, so many to a region."""
    seeds = {cell: str(number // in_region) for number, cell in enumerate(stars)}

    def nearest(r, c):
        return min(seeds, key=lambda s: abs(s[0] - r) + abs(s[1] - c) + 0.9 * rng.random())

    return [[seeds[nearest(r, c)] for c in range(width)] for r in range(height)]


def random_stardoku(rng):
    height, width, in_row, in_column = shape = rng.choice(STAR_SHAPES[:8] + STAR_SHAPES)
    cells = list(product(range(height), range(width)))
    planted = rng.choice(star_fillings(*shape) or [(1,) + (0,) * (len(cells) - 1)])
    stars = [cell for cell, star in zip(cells, planted, strict=True) if star]
    in_region, sets = rng.choice([1, 1, 2]), rng.choice([0, 1, 1, 2])
    orders = stars, sorted(stars, key=lambda cell: cell[::-1])
    grids = [_regions(rng, height, width, order, in_region) for order in orders[:sets]]
    grids = grids or [[["."] * width for _ in range(height)]]
    blocked = {x for x in rng.choices(cells, k=rng.randint(0, 3)) if x not in stars}
    for grid, (r, c) in product(grids, blocked):
        grid[r][c] = None
    given = rng.choices([x for x in cells if x not in blocked], k=rng.choice([0, 0, 1]))
    return Stardoku(
        in_row,
        grids[0],
        givens={cell: int(cell in stars) for cell in given},
        column_stars=in_column,
        region_stars=in_region,
        second_grid=grids[1] if sets == 2 else None,
    )


@cache
def _unclued(height, width, digits, boxes):
    """The solutions of a board without clues."""
    if not boxes:
        return digit_fillings(height, width, digits)
    whole = Cage(product(range(height), range(width)), "?", None)
    return solutions_of(Calcudoku((height, width), [whole], digits=digits, boxes=boxes))


def random_calcudoku(rng):
    height, width = rng.choice(DIGIT_SHAPES)
    digits = tuple(rng.choice(DIGIT_SETS)[: max(height, width)])
    cells = list(product(range(height), range(width)))
    boxes = (2, 2) if len(digits) == 4 and len(cells) % 8 == 0 and rng.random() < 0.5 else None
    repeats = rng.random() < 0.7
    planted = dict(zip(cells, rng.choice(_unclued(height, width, digits, boxes)), strict=True))
    groups = {}
    for r, c in cells:
        near = [groups[x] for x in ((r - 1, c), (r, c - 1)) if x in groups and len(groups[x]) < 4]
        near = [x for x in near if repeats or planted[r, c] not in map(planted.get, x)]
        groups[r, c] = rng.choice(near) if near and rng.random() < 0.85 else []
        groups[r, c].append((r, c))
    cages = []
    for group in dict.fromkeys(map(tuple, groups.values())):
        held = tuple(map(planted.get, group))
        signs = ["+", "*", "-", "/", "", "?", *["mod"] * (len(group) == 2 and digits[0] >= 0)]
        sign = rng.choice([sign for sign in signs if clues_of(sign, held)])
        target = rng.choice(sorted(clues_of(sign, held))) + (rng.random() < 0.02)
        cages.append(Cage(group, sign, target))
    givens = {cell: planted[cell] for cell in rng.choices(cells, k=rng.choice([0, 0, 1]))}
    variant = {"digits": digits, "boxes": boxes, "repeats": repeats}
    return Calcudoku((height, width), cages, givens=givens, **variant)


def random_words(rng):
    return Words(rng.choice(["AB", "ABC", "AB CB", "ABA CD", "A BC", "ABB DA", "ABC CBA"]))


def random_rule(rng, puzzle, planted):
    """Most often one that the planted values keep."""
    cells = rng.sample(puzzle.cells, rng.randint(1, min(len(puzzle.cells), 6)))
    name, is_true = rng.choice([None, None, "a name"]), rng.random() < 0.85
    values = [planted[cell] if is_true else rng.choice(puzzle.domain) for cell in cells]
    shape = rng.choice(["count", "count", "weighted", "table", "different"])
    if shape == "different":
        return Different(dict(zip(values, cells, strict=True)).values(), name=name)
    if shape == "table":
        rows = [rng.choices(puzzle.domain, k=len(cells)) for _ in range(rng.randint(0, 9))]
        return Table(cells, rows + [values] * is_true, name=name)
    weights = rng.choices([1] if shape == "count" else [-3, -1, -1, 0, 1, 1, 2, 70], k=len(cells))
    total = sum(weight * value for weight, value in zip(weights, values, strict=True))
    low, high = total - rng.randint(0, 1), total + rng.randint(0, 1)
    ends = [{"exactly": total}, {"at_least": low}, {"at_most": high}]
    ends = rng.choice([*ends, {"at_least": low, "at_most": high}])
    return Sum(cells, weights=weights, name=name, **ends)


MAKERS = {"stardoku": random_stardoku, "calcudoku": random_calcudoku, "words": random_words}


def ruled(kind, seed):
    """A variant with up to three added rules."""
    rng = Random(seed)
    puzzle = MAKERS[kind](rng)
    anything = rng.choices(puzzle.domain, k=len(puzzle.cells))
    planted = dict(zip(puzzle.cells, rng.choice(solutions_of(puzzle) or [anything]), strict=True))
    count = rng.randint(kind == "words", 3)
    return puzzle.with_rules(*(random_rule(rng, puzzle, planted) for _ in range(count)))


def ruled_puzzles(kind):
    return st.integers(0, 2**32).map(lambda seed: ruled(kind, seed))
