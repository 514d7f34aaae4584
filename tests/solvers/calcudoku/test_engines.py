"""What is particular to the Calcudoku engines: odd clues, huge cages and CP-SAT's traps."""

from itertools import product
from math import factorial, prod
from random import Random
from statistics import median

import pytest
from hypothesis import given

import starcage
from starcage import Cage, Calcudoku
from starcage_models.calcudoku import bounds, cpsat, fillings
from starcage_solvers.calcudoku import backtrack
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.engines import native
from starcage_solvers.engines.budget import Budget
from support.calcudoku import boards, brute_force, cage_ways, random_board
from support.corpus import corpus

NATIVE = pytest.param("native", marks=pytest.mark.kernel)
every_engine = pytest.mark.parametrize("engine", ["cpsat", "cpsat-textbook", "backtrack", NATIVE])


def board(picture, **clues):
    rows = picture.split()
    cells = {label: [] for label in clues}
    for row, column in product(range(len(rows)), repeat=2):
        cells[rows[row][column]].append((row, column))
    targets = {label: clue.rstrip("+-*/") for label, clue in clues.items()}
    return Calcudoku(
        len(rows), [Cage(cells[x], clues[x][len(t) :], int(t)) for x, t in targets.items()]
    )


def listed(puzzle, engine):
    return sorted(solution.values for solution in starcage.solutions(puzzle, engine))


def by_brute_force(puzzle):
    return sorted(bytes(sum(square, ())) for square in brute_force(puzzle))


def among_givens(square, size, cells, sign, target):
    """One cage, with every other cell given."""
    others = set(product(range(size), repeat=2)) - set(cells)
    givens = [Cage([(r, c)], "", square[r * size + c]) for r, c in others]
    return Calcudoku(size, [Cage(cells, sign, target), *givens])


def needing_restarts(size, lengths, signs, nodes=200):
    """A random board with few solutions, and many failures between them."""
    for seed in range(1000):
        search = native.start(puzzle := random_board(size, lengths, seed, signs), Budget())
        if search.skip(20, 600) < 20 and nodes < search.statistics["decisions"] < 10 * nodes:
            return puzzle
    raise AssertionError("no such board")


@pytest.fixture(params=["tables", "arithmetic"])
def either_way(request, monkeypatch):
    """Small cages get tables; the second run treats them as if they were huge."""
    if request.param == "arithmetic":
        monkeypatch.setattr(cpsat, "TABLE_EFFORT", 0)
        monkeypatch.setattr(cpsat, "COMBINATION_EFFORT", 0)
        monkeypatch.setattr(backtrack, "TABLE_EFFORT", 0)


@every_engine
def test_five_divided_by_two_is_not_two(engine, either_way):
    square = bytes([5, 2, 1, 3, 4, 2, 1, 3, 4, 5, 1, 3, 4, 5, 2, 3, 4, 5, 2, 1, 4, 5, 2, 1, 3])
    assert listed(among_givens(square, 5, [(0, 0), (0, 1)], "/", 2), engine) == []
    assert listed(among_givens(square, 5, [(0, 0), (0, 1)], "-", 3), engine) == [square]


@every_engine
def test_a_hidden_operator_that_reads_two_ways_counts_once(engine, either_way):
    # 1 and 2 make 2 by × and by ÷; 1, 2 and 3 make 6 by + and by ×.
    assert len(listed(board("AA BB", A="2", B="2"), engine)) == 2
    assert len(listed(board("AAA BBB CCC", A="6", B="6", C="6"), engine)) == 12


@every_engine
@pytest.mark.parametrize(
    ("clue", "solvable"),
    [(clue, True) for clue in ("0-", "2/", "2", "4")]
    + [(clue, False) for clue in ("0", "0+", "0*", "0/", "1-", "1/", "17*", "9" * 300 + "-")]
    + [(f"{2**64 + 6}{sign}", False) for sign in ("+", "*", "")],
    ids=lambda value: str(value)[:24],
)
def test_clues_on_a_bent_cage_of_three(engine, either_way, clue, solvable):
    # The other cages put 2, 1 and 1 in A.
    puzzle = board("AAB ACB DDB", A=clue, B="6+", C="3", D="5+")
    assert listed(puzzle, engine) == [bytes([2, 1, 3, 1, 3, 2, 3, 2, 1])] * solvable


@given(boards())
def test_arithmetic_in_place_of_tables_agrees_with_brute_force(puzzle):
    expected = by_brute_force(puzzle)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cpsat, "COMBINATION_EFFORT", 0)
        patch.setattr(backtrack, "TABLE_EFFORT", 0)
        assert listed(puzzle, "cpsat") == listed(puzzle, "backtrack") == expected


@given(boards())
def test_a_cage_s_fillings_are_exact_and_its_bounds_keep_them(puzzle):
    rng = Random(str(puzzle))
    for cage in (cage for cage in puzzle.cages if len(cage.cells) <= 6):
        candidates = [rng.sample(puzzle.domain, rng.randint(2, 4)) for _ in cage.cells]
        ways = cage_ways(cage, candidates)
        assert sorted(fillings.table(cage, candidates)) == sorted(ways)
        kept = bounds.within_bounds(cage, candidates)
        assert all(digit in digits for way in ways for digit, digits in zip(way, kept, strict=True))


@every_engine
@pytest.mark.parametrize("sign", ["*", ""])
def test_a_product_beyond_64_bits_is_exact(engine, sign):
    square = random_latin_square(16, Random(1))
    cells = [divmod(index, 16) for index, digit in enumerate(square) if digit >= 15][:20]
    target = prod(square[r * 16 + c] for r, c in cells)
    assert target > 2**64
    assert square in listed(among_givens(square, 16, cells, sign, target), engine)
    for wrong in target % 2**64, target + 2**64, target * 2, target // 15 * 16:
        assert listed(among_givens(square, 16, cells, sign, wrong), engine) == []


@pytest.mark.parametrize("engine", ["backtrack", NATIVE])
def test_one_cage_can_be_the_whole_board(engine):
    cells, whole = list(product(range(16), repeat=2)), factorial(16) ** 16
    for sign, target, verdict in [
        ("*", whole, "multiple"),
        ("*", whole // 3 * 2, "none"),
        ("+", 16 * 136 + 1, "none"),
        ("-", 1, "none"),
    ]:
        puzzle = Calcudoku(16, [Cage(cells, sign, target)])
        assert starcage.solve(puzzle, engine).verdict == verdict


@pytest.mark.parametrize("name", ["calcudoku-janko", "calcudoku-keen"])
@every_engine
def test_published_boards_have_their_recorded_solutions(name, engine):
    for record in corpus(name)[:: 1 if engine == "native" else 10]:
        result = starcage.solve(starcage.parse(record["puzzle"]), engine)
        assert (result.verdict, result.solutions[0].to_json()) == ("unique", record["solution"])


@pytest.mark.kernel
class TestKernel:
    @pytest.mark.parametrize(("size", "squares"), [(1, 1), (2, 2), (3, 12), (4, 576), (5, 161280)])
    def test_it_lists_every_latin_square(self, size, squares):
        rows = [[(row, column) for column in range(size)] for row in range(size)]
        puzzle = Calcudoku(size, [Cage(row, "+", size * (size + 1) // 2) for row in rows])
        search = native.start(puzzle, Budget())
        assert (search.skip(10**9, 600), search.done) == (squares, True)

    @pytest.mark.parametrize(
        ("size", "lengths", "signs"),
        [(7, (3, 4), "+"), (8, (4, 5), "+-*/"), (7, (2, 2, 2, 9), "+-*/")],
    )
    def test_restarts_neither_lose_nor_repeat_a_solution(self, size, lengths, signs):
        puzzle = needing_restarts(size, lengths, signs)
        assert listed(puzzle, "native") == listed(puzzle, "cpsat") != []

    def test_dives_neither_lose_nor_repeat_a_solution(self):
        puzzle = needing_restarts(8, (3, 4), "+", nodes=2000)
        assert listed(puzzle, "native") == listed(puzzle, "cpsat") != []

    @pytest.mark.parametrize(("size", "lengths"), [(16, (2, 3, 4)), (19, (2, 2, 3, 4))])
    def test_guesses_lead_to_a_solution_of_a_large_random_board(self, size, lengths):
        nodes = []
        for seed in range(2, 7):
            search = native.start(puzzle := random_board(size, lengths, seed), Budget())
            (values,) = search.find(1, 60)
            assert not starcage.Solution(puzzle, values).violations()
            nodes.append(search.statistics["decisions"])
        assert median(nodes) < 1500  # Without dives it is several times that.

    @pytest.mark.parametrize("seed", range(4))
    def test_vague_guesses_do_not_starve_the_search_of_a_loose_board(self, seed):
        search = native.start(random_board(12, (12, 20), seed, "+"), Budget())
        assert len(search.find(2, 60)) == 2
        assert search.statistics["decisions"] < 5000

    def test_a_search_cut_into_slices_finds_the_same(self):
        puzzle = needing_restarts(8, (4, 5), "+-*/", nodes=1000)
        search, found = native.start(puzzle, Budget()), []
        while not search.done:
            found += search.find(1, 0)
        assert found == native.start(puzzle, Budget()).find(10**6, 600)

    def test_sums_that_miss_the_board_s_total_need_hardly_any_search(self):
        first, *others = random_board(16, (3, 4, 5), 0, "+").cages
        puzzle = Calcudoku(16, [Cage(first.cells, "+", first.target + 1), *others])
        search = native.start(puzzle, Budget())
        assert (search.find(1, 10), search.done) == ([], True)
        assert search.statistics["decisions"] < 1000

    ONE = ((1, [1], []),)

    @pytest.mark.parametrize(
        ("size", "layout", "clues"),
        [
            *product((0, -1, 99), [[], [0]], [[ONE]]),
            *product([1], ([], [0, 0], [1], [-1], [2**40], None), [[ONE]]),
            *product([1], [[0]], ([], [ONE, ONE], [1], [None])),
            *((1, [0], [[goal]]) for goal in [(3, [1], []), (1, [], []), (1, [-1], [])]),
            *((1, [0], [[goal]]) for goal in [(2, [1], []), (0, [0], [([1], -1, 1)])]),
        ],
        ids=lambda value: ascii(value)[:24],
    )
    def test_bad_arguments_are_refused(self, size, layout, clues):
        from starcage_solvers.kernel.calcudoku.narrow import Goals, Search

        assert Search(1, [0], [Goals(self.ONE)], [], False, ((), 0)).find(2, 1) == [b"\1"]
        with pytest.raises((ValueError, TypeError)):
            Search(size, layout, [Goals(goals) for goals in clues], [], False, ((), 0))
