import json
from collections import Counter
from itertools import combinations, product
from random import Random
from statistics import mean

import pytest

import starcage
from starcage import LimitReached, PuzzleError
from starcage_models.core.grid import is_connected
from starcage_solvers import kernel
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from support.calcudoku import brute_force, finished_by_two_steps, latin_squares
from support.running import run

# The largest cage, the operators, and the most one-cell cages on 6×6 and on 9×9.
LEVELS = {
    "easy": (2, "+", {6: 6, 9: 13}),
    "medium": (3, "+-", {6: 6, 9: 13}),
    "hard": (4, "+-*", {6: 4, 9: 10}),
    "expert": (4, "+-*/", {6: 4, 9: 8}),
}


def records(*arguments):
    return [json.loads(line) for line in run("generate", *arguments, "--json").stdout.splitlines()]


def test_every_small_latin_square_comes_out_about_as_often():
    rng = Random(1)
    counts = Counter(random_latin_square(4, rng) for _ in range(576 * 30))
    assert set(counts) == {bytes(sum(square, ())) for square in latin_squares(4)}
    assert 10 <= min(counts.values()) <= max(counts.values()) <= 60


def test_large_latin_squares_are_no_shuffled_cyclic_ones():
    """Those of odd size have no 2×2 subsquare; a random 9×9 one has about 18."""

    def subsquares(square):
        rows = [square[start : start + 9] for start in range(0, 81, 9)]
        pairs = ({*zip(a, b, strict=True)} for a, b in combinations(rows, 2))
        return sum((y, x) in columns for columns in pairs for x, y in columns) / 2

    assert 16 < mean(subsquares(random_latin_square(9, Random(seed))) for seed in range(100)) < 20


@pytest.mark.parametrize("size", [6, 9])
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_its_cage_sizes_and_operators(size, level):
    largest, operators, givens = LEVELS[level]
    puzzles = [starcage.generate("calcudoku", size, level=level, seed=seed) for seed in range(12)]
    cages = [cage for puzzle in puzzles for cage in puzzle.cages]
    assert {len(cage.cells) for cage in cages} == set(range(1, largest + 1))
    assert {cage.operator for cage in cages} == {"", *operators}
    assert all(len(cage.cells) == 2 for cage in cages if cage.operator in ("-", "/"))
    assert all(is_connected(cage.cells) for cage in cages)
    assert max(sum(len(cage.cells) == 1 for cage in p.cages) for p in puzzles) <= givens[size]


@pytest.mark.parametrize(("size", "level"), [*product([3, 4, 5, 7, 9], LEVELS), (11, "medium")])
def test_the_two_steps_finish_every_board(size, level):
    puzzle = starcage.generate("calcudoku", size, level=level, seed=size)
    assert puzzle.size == size
    assert finished_by_two_steps(puzzle)


@pytest.mark.parametrize("level", LEVELS)
def test_small_boards_have_one_solution_by_brute_force(level):
    for seed in range(20):
        assert len(brute_force(starcage.generate("calcudoku", 4, level=level, seed=seed))) == 1


@pytest.mark.kernel
@pytest.mark.parametrize(("level", "large"), [*zip(LEVELS, [12, 9, 11, 10], strict=True)])
def test_the_boards_are_the_same_without_the_kernel(level, large, monkeypatch):
    def boards():
        sizes = *range(3, 9), large
        return [starcage.generate("calcudoku", size, level=level, seed=1) for size in sizes]

    compiled = boards()
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert boards() == compiled


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("size", "cages"),
    [(0, []), (99, [[0]]), (1, [[]]), (1, [[1]]), (1, [[-1]]), (1, [[0], [0]]), (3, [range(9)])],
)
def test_the_kernel_refuses_what_it_cannot_take(size, cages):
    from starcage_solvers.kernel.calcudoku.narrow import Goals, digits_left

    with pytest.raises(ValueError):
        digits_left(size, [list(cells) for cells in cages], [Goals([])] * len(cages))


@pytest.mark.parametrize("grade", range(1, 6))
def test_a_grade_is_met_exactly(grade):
    puzzle = starcage.generate("calcudoku", 6, level="expert", grade=grade, seed=1)
    assert starcage.explain(puzzle).grade == grade
    assert starcage.solve(puzzle, "backtrack").verdict == "unique"


@pytest.mark.parametrize(
    ("kind", "asked", "cause"),
    [
        ("sudoku", {}, "no generator"),
        ("calcudoku", {"size": 2}, "3 to 20"),
        ("calcudoku", {"size": 21}, "3 to 20"),
        ("calcudoku", {"size": "6"}, "whole number"),
        ("calcudoku", {"stars": 2}, "no stars"),
        ("calcudoku", {"language": "fr"}, "no language"),
        ("calcudoku", {"level": "cruel"}, "easy, medium"),
        ("calcudoku", {"grade": 6}, "1 to 5"),
        ("calcudoku", {"size": 3, "grade": 5}, "or more"),
    ],
)
def test_an_impossible_request_is_refused(kind, asked, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.generate(kind, **asked)


@pytest.mark.parametrize("kind", ["calcudoku", "stardoku"])
def test_a_board_is_the_same_in_each_language(kind):
    request = kind, "--size", 5, "--seed", 1
    assert records(*request, "--language", "nl") == records(*request)


def test_a_time_limit_gives_no_unchecked_board():
    with pytest.raises(LimitReached):
        starcage.generate("calcudoku", time_limit=0)
    stopped = run("generate", "calcudoku", "--time-limit", "0", "--json", status=3)
    assert set(json.loads(stopped.stdout)) == {"id", "error"}


def test_ranges_give_boards_for_each_size_and_level_whatever_the_jobs():
    request = "calcudoku", "--size", "4-5", "--level", "all", "--number", "2", "--seed", "7"
    made = records(*request)
    assert [(r["size"], r["level"]) for r in made[::2]] == [(s, x) for s in (4, 5) for x in LEVELS]
    assert len({record["id"] for record in made}) == len({r["puzzle"] for r in made}) == 16
    assert records(*request, "--jobs", "3") == made


@pytest.mark.parametrize("kind", ["calcudoku", "stardoku"])
def test_the_seed_in_a_line_gives_that_board_again(kind):
    *_, record = records(kind, "--size", "6", "--number", "3")
    assert records(kind, "--size", "6", "--seed", str(record["seed"])) == [record]
    puzzle = starcage.generate(kind, size=6, level=record["level"], seed=record["seed"])
    assert puzzle == starcage.parse(record["puzzle"])
    assert [one.to_json() for one in starcage.solve(puzzle).solutions] == [record["solution"]]


@pytest.mark.parametrize("kind", ["calcudoku", "stardoku"])
def test_plain_output_is_input_for_other_commands(kind, tmp_path):
    request = kind, "--size", "5-6", "--number", "2", "--seed", "1"
    (path := tmp_path / "boards.txt").write_text(run("generate", *request).stdout)
    assert starcage.load(path) == [starcage.parse(record["puzzle"]) for record in records(*request)]


@pytest.mark.parametrize("size", ["9-4", "six", "4-", "9-21"])
def test_a_bad_range_is_refused_before_any_board(size):
    assert run("generate", "calcudoku", "--size", size, status=2).stdout == ""
