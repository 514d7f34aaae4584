"""Diagnoses, held against brute force that shares nothing with the solvers."""

import random
from functools import cache
from itertools import combinations, islice, permutations, product
from math import isqrt, prod

import pytest

import starcage
from starcage import Cage, Calcudoku, Stardoku, Words
from starcage_models.core.grid import beside, is_connected
from starcage_solvers import kernel
from starcage_solvers.diagnosis import ambiguity, conflicts, diagnosing, repairing
from starcage_solvers.engines.budget import Budget
from support.calcudoku import brute_force, makes
from support.corpus import corpus


def board(picture, stars=1):
    return Stardoku(stars, [[None if x == "@" else x for x in row] for row in picture.split()])


def grown(size, count, rng):
    """Connected groups of cells that cover a board."""
    cells = list(product(range(size), repeat=2))
    group = {cell: number for number, cell in enumerate(rng.sample(cells, count))}
    while len(group) < len(cells):
        cell = rng.choice(list(group))
        group.setdefault(rng.choice(list(beside(cell, size, size))), group[cell])
    return group


def random_stardoku(seed, size=5, stars=1):
    group = grown(size, size, random.Random(seed))
    return Stardoku(stars, [[chr(65 + group[r, c]) for c in range(size)] for r in range(size)])


def random_calcudoku(seed, size=3):
    """The sums of a Latin square, of which some give way to a clue that may be anything."""
    rng = random.Random(seed)
    group, cages = grown(size, rng.randint(2, size + 1), rng), []
    for number in set(group.values()):
        cells = [cell for cell in group if group[cell] == number]
        total = sum((row + column) % size + 1 for row, column in cells)
        clue = (
            ("+", total) if rng.random() < 0.7 else (rng.choice([*"+-*/", ""]), rng.randint(0, 6))
        )
        cages.append(Cage(cells, *clue))
    return Calcudoku(size, cages)


def random_sentence(seed):
    rng = random.Random(seed)
    return Words(
        "".join(rng.choices("ABCD", k=rng.randint(1, 3))) for _ in range(rng.randint(1, 3))
    )


@cache
def scatterings(size):
    """Every way to put stars on a board so that none touch."""
    found = [frozenset()]
    for r, c in product(range(size), repeat=2):
        before = {(r, c - 1), (r - 1, c - 1), (r - 1, c), (r - 1, c + 1)}
        found += [stars | {(r, c)} for stars in found if not stars & before]
    return found


def meets(cage, digits):
    top, rest = max(digits), sorted(digits)[:-1]
    made = {"+": sum(digits), "*": prod(digits), "-": top - sum(rest), "/": top / prod(rest)}
    signs = cage.operator or ("+-*/" if len(digits) == 2 else "+*")
    return any(made[sign] == cage.target for sign in signs)


def fillings(puzzle, units):
    """By brute force, each value for every cell that keeps the rules of these units."""
    if isinstance(puzzle, Stardoku):
        for stars in scatterings(puzzle.size):
            counts = (len(stars.intersection(unit.cells)) for unit in units)
            if all(count == puzzle.stars for count in counts) and stars.isdisjoint(puzzle.blocked):
                yield {cell: int(cell in stars) for cell in puzzle.cells}
    elif isinstance(puzzle, Calcudoku):
        cages = {cage.cells: cage for cage in puzzle.cages}

        def keeps(unit, digits):
            held = [digits[cell] for cell in unit.cells]
            return (
                meets(cages[unit.cells], held) if unit.rule == "cage" else len({*held}) == len(held)
            )

        partial = [{}]
        for cell in puzzle.cells:
            due = [unit for unit in units if unit.cells[-1] == cell]
            longer = ({**digits, cell: digit} for digits in partial for digit in puzzle.domain)
            partial = [digits for digits in longer if all(keeps(unit, digits) for unit in due)]
        yield from partial
    else:
        for digits in permutations("0123456789", len(puzzle.letters)):
            key = str.maketrans(puzzle.letters, "".join(digits))
            numbers = (unit.label.translate(key) for unit in units)
            if all(str(isqrt(int(number)) ** 2) == number for number in numbers):
                yield {(r, c): int(puzzle.words[r][c].translate(key)) for r, c in puzzle.cells}


def assert_right(puzzle):
    found = starcage.diagnose(puzzle, grade=False)
    solutions = list(fillings(puzzle, puzzle.units))
    assert found.verdict == {0: "none", 1: "unique"}.get(len(solutions), "multiple")
    differing = [cell for cell in puzzle.cells if len({s[cell] for s in solutions}) > 1]
    assert list(found.open_cells) == differing
    if not solutions:
        assert found.minimal
        assert not any(fillings(puzzle, found.conflict))
        for fewer in combinations(found.conflict, len(found.conflict) - 1):
            assert any(fillings(puzzle, fewer))
    if found.repair:
        assert len(list(fillings(found.repair, found.repair.units))) == 1
        assert found.changes
    assert not found.stopped
    return found


def moved_cells(puzzle, repaired):
    before, after = ([p.labels[region] for region in p.layout] for p in (puzzle, repaired))
    return [cell for cell, a, b in zip(puzzle.cells, before, after, strict=True) if a != b]


@pytest.mark.parametrize("seed", range(20))
def test_a_stardoku_is_diagnosed_and_repaired_with_its_regions_connected(seed):
    puzzle = random_stardoku(seed)
    found = assert_right(puzzle)
    if found.verdict != "unique":
        assert all(map(is_connected, found.repair.regions))
        assert [change.cells[0] for change in found.changes] == moved_cells(puzzle, found.repair)


@pytest.mark.parametrize("seed", range(25))
def test_a_calcudoku_is_diagnosed_and_repaired(seed):
    found = assert_right(random_calcudoku(seed))
    if found.verdict != "unique":
        assert all(is_connected(cage.cells) for cage in found.repair.cages)


@pytest.mark.parametrize("seed", range(15))
def test_a_sentence_is_diagnosed(seed):
    assert_right(random_sentence(seed))


@pytest.mark.parametrize("make", [random_stardoku, random_calcudoku, random_sentence])
def test_open_cells_are_exact_when_few_solutions_are_listed(make, monkeypatch):
    monkeypatch.setattr(ambiguity, "QUICKLY_LISTED", 2)
    ambiguous = (p for p in map(make, range(200)) if starcage.count(p, 3, "backtrack").count == 3)
    assert [assert_right(puzzle).verdict for puzzle in islice(ambiguous, 4)] == ["multiple"] * 4


def test_open_cells_are_found_among_too_many_solutions_to_list():
    rows = [Cage([(r, c) for c in range(r == 0, 7)], "+", 28 - 7 * (r == 0)) for r in range(7)]
    puzzle = Calcudoku(7, [Cage([(0, 0)], "", 7), *rows])
    assert starcage.diagnose(puzzle, repair=False).open_cells == puzzle.cells[1:]


def test_the_open_letters_are_those_on_which_the_two_solutions_differ():
    found = starcage.diagnose(Words("MERRY XMAS TO ALL"))  # 27556 3249 81 400; 34225 7396 81 900
    assert found.to_json()["open_letters"] == list("MERYXAS")
    assert found.repair.words[:4] == found.puzzle.words
    assert [change.message for change in found.changes] == [
        f"Add the word {found.repair.words[4]}."
    ]


def test_open_letters_are_found_where_cpsat_cannot_hold_the_sentence(monkeypatch):
    monkeypatch.setattr(ambiguity, "QUICKLY_LISTED", 2)
    # Twenty zeros follow 16, 25, 36 and so on.
    found = starcage.diagnose(Words(["AB" + "C" * 20]), repair=False)
    assert (found.open_letters, found.stopped) == (("A", "B"), False)


def test_a_word_too_long_for_cpsat_can_be_the_conflict():
    found = starcage.diagnose(Words(["TO", "T" * 25]))  # No square repeats one digit.
    assert [unit.label for unit in found.conflict] == ["T" * 25]
    assert f"Drop the word {'T' * 25}." in [change.message for change in found.changes]


def test_two_regions_in_one_row_are_the_conflict():
    found = assert_right(board("AABBB CCCCC CCDDD EEEDD EEEEE"))
    assert [str(unit) for unit in found.conflict] == ["row 1", "region A", "region B"]


def test_a_conflict_of_totals_is_found(monkeypatch):
    monkeypatch.setattr(conflicts, "FIRST_EFFORT", 0.02)
    rows = [Cage([(r, c) for c in range(9)], "+", 45 - (r == 3)) for r in range(9)]
    found = starcage.diagnose(Calcudoku(9, rows), repair=False)
    assert [str(unit) for unit in found.conflict] == ["row 4", "cage D"]


def test_blocked_cells_hold_no_star_and_stay_blocked():
    found = assert_right(board("@@@@A BBBAA CCCCC DDDDD EEEEE"))
    assert found.repair.blocked == found.puzzle.blocked


def test_a_board_too_small_for_its_stars_has_no_repair():
    found = assert_right(board("AABB AABB CCDD CCDD", stars=2))
    assert (found.verdict, found.repair) == ("none", None)


def test_more_stars_than_cells_is_a_conflict_of_one_unit():
    assert len(starcage.diagnose(board("AB AB", stars=99)).conflict) == 1


def test_regions_far_too_small_for_their_stars_are_grown():
    picture = """
        ABCCCCCCC
        DDDDDDDDD
        EEEEEEEEE
        EEEEEEEEE
        FFFFFFFFF
        FFFFFFFFF
        GGGGGGGGG
        HHHHHHHHH
        IIIIIIIII"""
    repaired = starcage.diagnose(board(picture, stars=2)).repair
    assert starcage.solve(repaired, "cpsat-textbook").verdict == "unique"
    assert all(map(is_connected, repaired.regions))


def test_a_mistyped_clue_is_named_and_put_right():
    found = assert_right(starcage.parse("A B B\nA C D\nE C D\n\nA 3+\nB 7/\nC 1-\nD 2/\nE 3"))
    assert [str(unit) for unit in found.conflict] == ["cage B"]
    assert [c.message for c in found.changes] == [
        "Change the clue of cage B at r1c2 from 7÷ to 3÷."
    ]


def test_a_cage_is_split_when_no_clue_can_tell_the_solutions_apart():
    found = assert_right(starcage.parse("A A\nB B\n\nA 3+\nB 3+"))
    left, right = (cage.target for cage in found.repair.cages[:2])
    [change] = found.changes
    assert change.message == f"Split cage A at r1c1, 3+, into {left} (r1c1) and {right} (r1c2)."
    assert starcage.parse(found.to_json()["repair"]) == found.repair


def test_published_boards_with_a_cell_moved_are_repaired_by_moving_one():
    for record in corpus("stardoku-edited")[:30:3]:
        puzzle = starcage.parse(record["puzzle"])
        repaired = starcage.diagnose(puzzle).repair
        assert len(moved_cells(puzzle, repaired)) == 1
        assert all(map(is_connected, repaired.regions))
        assert starcage.solve(repaired, "cpsat").verdict == "unique"


def test_a_unique_puzzle_gets_the_grade_that_explain_gives():
    puzzle = board("AABBCC AABCCC AABCCC DDBBEE DDBBEF DDBBFF")
    assert starcage.diagnose(puzzle).to_json()["grade"] == starcage.explain(puzzle).grade
    assert starcage.diagnose(puzzle, grade=False).grade is None


def test_the_search_for_a_repair_gives_up_without_a_time_limit(monkeypatch):
    monkeypatch.setattr(repairing, "TRIALS", 1)
    found = starcage.diagnose(board("AAAAAA BBBBBB CCCCCC DDDDDD EEEEEE FFFFFF"))
    assert (found.repair, found.stopped) == (None, False)


@pytest.mark.parametrize(
    ("picture", "stage"),
    [
        ("AAAAA BBBBB CCCCC DDDDD EEEEE", "open_cells"),
        ("AABBB CCCCC CCDDD EEEDD EEEEE", "conflict"),
    ],
)
def test_what_a_limit_cuts_short_is_never_passed_off_as_complete(picture, stage, monkeypatch):
    puzzle, solve, ended = board(picture), diagnosing.answers.solve, []
    whole = starcage.diagnose(puzzle)

    def solve_and_run_out(*arguments, **options):
        result = solve(*arguments, **options)
        ended.append(True)
        return result

    monkeypatch.setattr(diagnosing.answers, "solve", solve_and_run_out)
    cut = diagnosing.diagnose(puzzle, Budget(cancelled=lambda: bool(ended)))
    assert (cut.verdict, cut.unsettled) == (whole.verdict, (stage, "repair"))
    assert not cut.minimal and not cut.repair
    assert set(cut.open_cells) <= set(whole.open_cells)
    assert cut.open_cells or not any(fillings(puzzle, cut.conflict))


def test_no_time_at_all_settles_nothing():
    found = starcage.diagnose(random_stardoku(0), time_limit=0)
    assert (found.verdict, found.unsettled) == ("unknown", ("verdict",))


def test_everything_works_without_the_kernel(monkeypatch):
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    monkeypatch.setattr(ambiguity, "QUICKLY_LISTED", 2)
    for picture in "ABBBB BBBBB CCCCC DDDDD EEEEE", "AABBB CCCCC CCDDD EEEDD EEEEE":
        assert assert_right(board(picture)).repair


@pytest.mark.parametrize("seed", range(6))
def test_suspects_are_all_the_single_changes_that_give_a_solution(seed):
    puzzle = starcage.generate("calcudoku", size=4, seed=seed)

    def changed(board, cage, operator, target):
        new = starcage.Cage(cage.cells, operator, target)
        return starcage.Calcudoku(4, [new if x.cells == cage.cells else x for x in board.cages])

    slip = max(puzzle.cages, key=lambda cage: len(cage.cells))
    copied = changed(puzzle, slip, slip.operator, slip.target + 7)
    found = starcage.diagnose(copied)
    expected = {
        (cage.cells, Cage(cage.cells, operator, target).clue)
        for cage in copied.cages
        for square in brute_force(changed(copied, cage, "?", None))
        for operator, target in product("+-*/", range(1, 150))
        if makes([square[r][c] for r, c in cage.cells], operator, target)
    }
    assert (slip.cells, slip.clue) in expected
    assert {(one.cells, clue) for one in found.suspects for clue in one.clues} == expected


def test_the_likeliest_slip_comes_first_and_is_the_repair():
    puzzle = starcage.generate("calcudoku", size=6, level="expert", seed=3)
    slip = max(puzzle.cages, key=lambda cage: cage.target * (cage.operator == "*"))
    wrong = starcage.Cage(slip.cells, "+", slip.target)
    found = starcage.diagnose(
        starcage.Calcudoku(6, [wrong if x is slip else x for x in puzzle.cages])
    )
    assert (found.suspects[0].clues[0], found.repair) == (slip.clue, puzzle)
