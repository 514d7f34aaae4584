"""Generating and auditing variants."""

import shlex
from itertools import product
from random import Random

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, PuzzleError, Stardoku, Sum, Table, Words
from starcage_solvers.calcudoku.generator.drafts import blank
from starcage_solvers.calcudoku.generator.filling import random_filling
from starcage_solvers.generation.repeats import fingerprint
from support.cli import records, run
from support.ruled import ruled, solutions_of


@pytest.mark.parametrize(
    "asked",
    [
        {"size": (3, 4), "grade": 2},
        {"size": (4, 3), "digits": (-6, -1, 2, 300), "level": "expert"},
        {"digits": range(-1, 3), "hide_operators": True, "level": "expert"},
        {"boxes": (2, 2), "repeats": False, "operators": "+", "symmetry": "rotate"},
        {"template": "AA..\n.AA.\n....\n....", "repeats": False},
    ],
    ids=str,
)
def test_a_new_calcudoku_is_the_variant_that_was_asked_for_and_is_unique(asked):
    puzzle = starcage.generate("calcudoku", seed=1, **asked)
    assert (puzzle.height, puzzle.width) == asked.get("size", (4, 4))
    assert [*puzzle.domain] == [*asked.get("digits", range(1, 5))]
    assert (puzzle.boxes, puzzle.repeats) == (asked.get("boxes"), asked.get("repeats", True))
    assert len(solutions_of(puzzle)) == 1
    assert starcage.explain(puzzle).grade == asked.get("grade", 1)


@pytest.mark.parametrize(
    ("asked", "counts"),
    [
        ({"size": (5, 10), "grade": 3}, (2, 1, 1, 10)),
        ({"size": (10, 5), "symmetry": "rotate", "grade": 2}, (1, 2, 1, 10)),
        ({"size": 6, "region_stars": 2, "grade": 2}, (1, 1, 2, 3)),
        ({"size": 6, "regions": False, "grade": 3}, (1, 1, None, 0)),
        ({"size": (5, 10), "regions": False, "grade": 2}, (2, 1, None, 0)),
    ],
    ids=str,
)
def test_a_new_stardoku_is_the_variant_that_was_asked_for_and_is_unique(asked, counts):
    puzzle = starcage.generate("stardoku", seed=0, **asked)
    assert (puzzle.stars, puzzle.column_stars, puzzle.region_stars, len(puzzle.regions)) == counts
    assert len(solutions_of(puzzle)) == 1
    assert starcage.explain(puzzle).grade == asked["grade"]


def test_a_board_without_regions_keeps_the_blocked_cells_of_its_template():
    template = "@....\n..#..\n.....\n.....\n....."
    puzzle = starcage.generate("stardoku", template=template, regions=False, seed=0)
    assert {(0, 0), (1, 2)} <= set(puzzle.blocked)


@pytest.mark.parametrize(
    ("sides", "boxes"), [((9, 9), (3, 3)), ((6, 6), (2, 2)), ((8, 4), (4, 2)), ((4, 10), (2, 5))]
)
def test_a_filling_has_no_repeat_in_a_line_or_a_box(sides, boxes):
    board = blank(sides, range(max(sides)), boxes, True)
    fillings = {bytes(random_filling(board, [], Random(seed))) for seed in range(3)}
    assert len(fillings) == 3
    assert not any(starcage.Solution(board, values).violations() for values in fillings)


@pytest.mark.parametrize(
    ("kind", "asked", "cause"),
    [
        ("calcudoku", {"size": 7, "boxes": (2, 3)}, "don't divide"),
        ("calcudoku", {"size": 6, "digits": [1, 2, 3]}, "3 digits"),
        ("calcudoku", {"digits": range(-1, 4), "operators": "+mod"}, "negative digits"),
        ("calcudoku", {"size": (5, 25)}, "3 to 20 columns"),
        ("calcudoku", {"boxes": 3}, "rows and of columns"),
        ("calcudoku", {"template": "AAA\nA..\n...", "repeats": False}, "must repeat"),
        ("calcudoku", {"template": "...\n...\n...\nsum r1c1 = 1"}, "line 4: .* added rules"),
        ("stardoku", {"boxes": (2, 2)}, "has no boxes"),
        ("stardoku", {"size": (6, 9)}, "common factor"),
        ("stardoku", {"size": (6, 12), "stars": 1}, "can't share equally"),
        ("stardoku", {"size": 9, "region_stars": 2}, "regions of 2"),
        ("stardoku", {"regions": False, "region_stars": 1}, "without regions"),
        ("words", {"repeats": False}, "has no cages"),
    ],
)
def test_a_variant_that_cannot_be_made_is_refused_with_the_cause(kind, asked, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.generate(kind, **asked)


def test_a_variant_passes_an_audit_and_its_command_makes_it_again():
    asked = "generate", "calcudoku", "--size", "4x6", "--digits", "-2..3", "--boxes", "2x3"
    asked += "--no-repeats", "--seed", "1"
    text = run(*asked).stdout
    assert run(*shlex.split(text.splitlines()[1])[2:]).stdout == text
    audited = records(run("audit", "-", "--json", stdin=2 * run(*asked, "--json").stdout))
    assert [(x["verdict"], x["failure"]) for x in audited] == [("unique", None)] * 2
    assert [x["same_as"] for x in audited] == [None, "calcudoku-4x6-medium-1"]


def turned(board):
    """A quarter turn, with the added rules in another order and without their names."""

    def moved(cells):
        return [(column, board.height - 1 - row) for row, column in cells]

    def rule(old):
        if isinstance(old, Sum):
            ends = {"at_least": old.at_least, "at_most": old.at_most}
            return Sum(moved(old.cells), weights=old.weights, **ends)
        if isinstance(old, Table):
            return Table(moved(old.cells[::-1]), [row[::-1] for row in old.rows[::-1]])
        return Different(moved(old.cells))

    givens = dict(zip(moved(board.givens), board.givens.values(), strict=True))
    if isinstance(board, Calcudoku):
        cages = [Cage(moved(x.cells), x.operator, x.target) for x in board.cages]
        variant = {"digits": board.domain, "boxes": board.boxes, "repeats": board.repeats}
        new = Calcudoku((board.width, board.height), cages, givens=givens, **variant)
    else:
        first, second = (
            x and [*zip(*x[::-1], strict=True)] for x in (board._grid, board._second_grid)
        )
        counts = {"column_stars": board.stars, "region_stars": board.region_stars}
        new = Stardoku(board.column_stars, first, givens=givens, second_grid=second, **counts)
    return new.with_rules(*map(rule, board._added[::-1]))


def test_a_turned_variant_is_a_repeat():
    for kind, seed in product(("stardoku", "calcudoku"), range(25)):
        assert fingerprint(turned(board := ruled(kind, seed))) == fingerprint(board)


def test_puzzles_that_differ_in_one_rule_are_no_repeats():
    cages = [Cage([(r, c), (r, c + 1)], "+", 5) for r in range(4) for c in (0, 2)]
    variants = {}, {"boxes": (2, 2)}, {"repeats": False}, {"digits": (0, 1, 2, 7)}
    rules = Sum([(0, 0)], 1), Sum([(0, 0)], 2), Sum([(0, 1)], 1), Sum([(0, 0)], at_least=1)
    rules += Table([(0, 0), (0, 1)], [(1, 2)]), Table([(0, 0), (0, 1)], [(2, 1)])
    puzzles = [Calcudoku(4, cages, **variant) for variant in variants]
    puzzles += [x.with_rules(rule) for x in (*puzzles, Words("SEE US")) for rule in rules]
    assert len({*map(fingerprint, puzzles)}) == len(puzzles)


def test_a_sentence_in_another_order_with_the_same_rule_on_a_letter_is_a_repeat():
    one, other = Words("SEE US"), Words("US SEE")
    on_u = one.with_rules(Sum([(1, 0)], 8)), other.with_rules(Sum([(0, 0)], 8))
    assert fingerprint(on_u[0]) == fingerprint(on_u[1])
