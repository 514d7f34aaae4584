"""Givens, more operators, bare cages, digits from 0 and large boards, in every command."""

import shlex
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given

import starcage
from starcage import Cage, Calcudoku, PuzzleError, ReadingNote, Solution
from starcage_benchmarks.peers import sat
from starcage_solvers import kernel
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.counting import sweeps
from starcage_solvers.engines.budget import Budget
from support.calcudoku import finished_by_two_steps, latin_squares
from support.cli import records, run
from support.corpus import corpus
from support.puzzles import STRATEGIES, brute_force, stages_of

VARIANTS = STRATEGIES["givens"] | STRATEGIES["variants"]
FROM_ZERO = "A A B\nC D B\nC D E\n\nA 1+\nB 0*\nC 2+\nD 1mod\nE 1\n"


@given(STRATEGIES["variants"])
def test_the_rule_check_passes_just_the_solutions(puzzle):
    shift = 1 - puzzle.first_digit
    squares = (bytes(d - shift for row in square for d in row) for square in latin_squares(4))
    assert [s for s in squares if not Solution(puzzle, s).violations()] == brute_force(puzzle)


@given(VARIANTS)
def test_merging_and_the_sat_peer_count_as_brute_force_does(puzzle):
    *_, bound = sweeps.bounds(stages_of(puzzle), Budget(), lambda: None)
    assert bound == (len(brute_force(puzzle)), True)
    assert sorted(sat.solutions(puzzle, Budget())) == brute_force(puzzle)


@given(VARIANTS)
def test_a_format_gives_it_back_or_refuses_it(puzzle):
    assert starcage.parse(str(puzzle)) == puzzle
    for format in "json", "sbn", "puzzlink", "janko", "keen":
        with suppress(PuzzleError):
            text = starcage.convert(puzzle, format)
        assert starcage.parse(text) == puzzle


@given(VARIANTS)
def test_every_step_holds_in_every_solution(puzzle):
    solutions = [Solution(puzzle, values) for values in brute_force(puzzle)]
    found = starcage.explain(puzzle)
    assert found.outcome == ["impossible", "solved", "ambiguous"][min(len(solutions), 2)]
    hinted = starcage.hint(puzzle).step
    for step in *found.steps, *filter(None, [hinted]):
        assert all(s[r, c] == value for s in solutions for r, c, value in step.place)
        assert all(s[r, c] != value for s in solutions for r, c, value in step.remove)
        assert puzzle.givens.keys().isdisjoint(mark[:2] for mark in step.place)


@given(VARIANTS)
def test_a_diagnosis_agrees_with_brute_force(puzzle):
    solutions, found = brute_force(puzzle), starcage.diagnose(puzzle)
    differing = [cell for i, cell in enumerate(puzzle.cells) if len({s[i] for s in solutions}) > 1]
    assert list(found.open_cells) == differing
    assert bool(found.conflict) == (not solutions)
    assert found.repair is None or len(brute_force(found.repair)) == 1
    if len(solutions) == 1 and isinstance(puzzle, Calcudoku):
        spare = [c.cells for c in puzzle.cages if c.operator != "?" and is_spare(puzzle, c)]
        assert [unit.cells for unit in found.droppable if unit.rule == "cage"] == spare


def is_spare(puzzle, cage):
    cages = [Cage(c.cells, "?", None) if c is cage else c for c in puzzle.cages]
    bare = Calcudoku(4, cages, givens=puzzle.givens, first_digit=puzzle.first_digit)
    return len(brute_force(bare)) == 1


def test_two_givens_that_clash_are_the_conflict():
    puzzle = starcage.parse("1\nAAAA\nBBBB\nCCCC\nDDDD\ngiven r1c2=* r2c3=*")
    found = starcage.diagnose(puzzle)
    assert list(map(str, found.conflict)) == ["given r1c2", "given r2c3"]
    assert found.changes[0].message.startswith("Take away the given")


def test_the_recorded_answers_come_out():
    for record in corpus("variants") + corpus("calcudoku-large") * kernel.AVAILABLE:
        found = starcage.count(starcage.parse(record["puzzle"]), None if "count" in record else 2)
        assert found.count == record.get("count", 2), record["id"]
        assert found.count > 1 or record.get("solution") in (
            None,
            *(s.to_json() for s in found.solutions),
        )


@pytest.mark.parametrize(
    "engine", ["cpsat", "backtrack", pytest.param("native", marks=pytest.mark.kernel)]
)
@pytest.mark.parametrize(("size", "first"), [(17, 1), (25, 1), (25, 0)])
def test_the_largest_boards_take_the_largest_primes(engine, size, first):
    square = bytes(digit - 1 + first for digit in random_latin_square(size, Random(1)))
    givens = {divmod(i, size): square[i] for i in range(2 * size, size * size)}
    cages = [Cage([cell], "", digit) for cell, digit in givens.items()]
    cages += [Cage([(0, c), (1, c)], "*", square[c] * square[size + c]) for c in range(size)]
    puzzle = Calcudoku(size, cages, givens=givens, first_digit=first)
    assert square in [solution.values for solution in starcage.solutions(puzzle, engine)]


def test_a_board_that_needs_a_zero_gets_a_note():
    with pytest.warns(ReadingNote, match="digits 0-2"):
        assert starcage.solve(starcage.parse(FROM_ZERO)).verdict == "none"
    for command in "solve", "count", "diagnose", "explain":
        assert "with digits from 0" in records(run(command, FROM_ZERO, "--json"))[0]["notes"][0]
    assert (
        str(starcage.solve(starcage.parse(FROM_ZERO + "digits 0-2")).solutions[0])
        == "1 0 2\n2 1 0\n0 2 1"
    )


@pytest.mark.parametrize(
    ("clue", "operator"),
    [
        ("3|", "|"),
        ("3 |", "|"),
        ("| 3", "|"),
        ("3%", "mod"),
        ("3 mod", "mod"),
        ("3^", "^"),
        ("?", "?"),
    ],
)
def test_no_sign_is_dropped(clue, operator):
    assert starcage.parse(f"AA\nBB\n\nA {clue}\nB + 3").cages[0].operator == operator


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("digits -1-1", "not for negative numbers"),
        ("digits 0-5", "6 digits, but the board needs 3"),
        ("given r4c1=1", "off the board"),
        ("given r1c1=4", "use 1 to 3"),
        ("given r1c1=1 r1c1=2", "given twice"),
        ("given r1c1", "is not a given"),
        ("\ngiven r1c1=*", "is not a given"),
    ],
)
def test_a_faulty_variant_is_refused(ending, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.parse(FROM_ZERO + ending)


def test_in_a_position_a_zero_is_a_digit_where_the_digits_start_there():
    assert starcage.hint(starcage.parse(FROM_ZERO + "digits 0-2"), "0../.../...").mistakes == (
        (0, 0),
    )


def test_givens_are_drawn():
    text = "1\nAAAA\nBBBB\nCCCC\nDDDD\ngiven r1c2=* r3c3=x"
    drawn = run("explain", text).stdout.split("1.")[0]
    assert (drawn.count("★"), drawn.count(" x ")) == (1, 1)
    bare = starcage.parse(text.partition("given")[0])
    assert starcage.parse(text)._repr_svg_().count("<path") == bare._repr_svg_().count("<path") + 2


@pytest.mark.parametrize(
    ("options", "operators"),
    [
        ({"operators": "mod|^", "first_digit": 0}, {"mod", "|", "^", ""}),
        ({"operators": "-,/"}, {"-", "/", ""}),
        ({"hide_operators": True}, {""}),
    ],
)
def test_the_generator_makes_them(options, operators):
    boards = [starcage.generate("calcudoku", 4, level="hard", seed=n, **options) for n in range(20)]
    assert {cage.operator for board in boards for cage in board.cages} == operators
    assert all(len(brute_force(board)) == 1 and finished_by_two_steps(board) for board in boards)
    assert {board.first_digit for board in boards} == {options.get("first_digit", 1)}


@pytest.mark.kernel
def test_the_generator_makes_a_board_of_20_rows():
    board = starcage.generate("calcudoku", 20, operators="+|", first_digit=0, seed=1)
    assert starcage.solve(board, "cpsat", threads=1).verdict == "unique"


def test_a_generated_variant_comes_with_a_command_that_makes_it_again():
    made = run("generate", "calcudoku", "--operators", "+|", "--first-digit", 0).stdout
    command = shlex.split(made.splitlines()[1])[2:]
    assert run(*command).stdout == made
    assert starcage.solve(starcage.parse(made)).verdict == "unique"
