"""The ladder on other digits, rectangles, boxes, cages without repeats, and added rules."""

import re
from copy import deepcopy
from itertools import combinations, product
from math import prod
from random import Random
from unittest.mock import patch

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, Sum, Table
from starcage_solvers.calcudoku import two_steps
from starcage_solvers.calcudoku.ladder import patterns, rungs, totals
from starcage_solvers.calcudoku.ladder.notes import DigitNotes
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining
from support.corpus import corpus
from support.replaying import DigitReferee, cells_in, named
from support.ruled import ruled, solutions_of


class Reader(DigitReferee):
    """Also checks what is said of whole houses, though the conclusion may not need it."""

    def check_numbers(self, text):
        super().check_numbers(text)
        digits = [*self.puzzle.domain]
        fits = r"In ([^.]+), the (?:digits )?([^.]+?) fits? only in ([^.]+?)(?:, which|\.)"
        for houses, listed, where in re.findall(fits, text):
            allowed = {cell for x in self.houses(where) for cell in x} or {*cells_in(where)}
            for house, digit in product(self.houses(houses), re.findall(r"-?\d+", listed)):
                assert len(house) == len(digits), text
                assert {x for x in house if int(digit) in self.options[x]} <= allowed, text
        for name, band, total in re.findall(r"The (sum|product) of ([^.]+) is (-?\d+)\.", text):
            assert {*map(len, self.houses(band))} == {len(digits)}, text
            assert (sum if name == "sum" else prod)(digits * len(self.houses(band))) == int(total)

    def houses(self, text):
        return [x.cells for x in (*named(self.puzzle, text), *self.cages(text, None))]


def assert_sound(step, solutions):
    for solution in solutions:
        assert all(solution[row, column] == digit for row, column, digit in step.place)
        assert all(solution[row, column] != digit for row, column, digit in step.remove)


def solved(puzzle):
    return [dict(zip(puzzle.cells, values, strict=True)) for values in solutions_of(puzzle)]


def one_cage(size, **variant):
    """A board without clues."""
    return Calcudoku(size, [Cage(product(*map(range, size)), "?", None)], **variant)


@pytest.mark.parametrize("seed", range(1, 25))
def test_steps_are_true_and_fill_all_that_is_forced(seed):
    puzzle = ruled("calcudoku", seed)
    solutions, reader = solved(puzzle), Reader(puzzle)
    with patch(f"{DigitNotes.__module__}.WORK", 60):  # Among many solutions, most lead nowhere.
        explanation = starcage.explain(puzzle)
    assert explanation.outcome == ["impossible", "solved", "ambiguous"][min(len(solutions), 2)]
    for step in explanation.steps:
        assert_sound(step, solutions)
        reader.follow(step)
    if solutions:
        forced = {cell for cell in puzzle.cells if len({one[cell] for one in solutions}) == 1}
        filled = {mark[:2] for step in explanation.steps for mark in step.place}
        assert filled | {*puzzle.givens} == forced


@pytest.mark.parametrize("seed", range(1, 25))
def test_the_rounds_finish_just_the_boards_of_grade_one(seed):
    puzzle = ruled("calcudoku", seed)
    is_simple = explaining.grade(puzzle, Budget(), highest=1) == 1
    assert (rungs.rounds(puzzle, Budget()) is not None) == is_simple
    count = len(solutions_of(puzzle))
    assert count == 1 or not is_simple
    assert not count or two_steps.round_points(puzzle, Budget())[1] == is_simple


@pytest.mark.parametrize("seed", range(1, 13))
def test_hints_lead_to_the_solution_and_find_a_wrong_entry(seed):
    puzzle, position = ruled("calcudoku", seed), {}
    solutions = solved(puzzle)
    while len(solutions) == 1 and (step := starcage.hint(puzzle, position).step):
        reader = Reader(puzzle)
        reader.mark([(*cell, digit) for cell, digit in position.items()], ())
        reader.follow(step)
        assert_sound(step, solutions)
        cell = step.place[0][:2]
        for wrong in [digit for digit in puzzle.domain if digit != solutions[0][cell]][:1]:
            assert starcage.hint(puzzle, position | {cell: wrong}, language="nl").mistakes == (
                cell,
            )
        position |= {(row, column): digit for row, column, digit in step.place}
    assert len(solutions) != 1 or position | puzzle.givens == solutions[0]


def planted(rng):
    """A board too large for brute force, and one of its solutions."""
    size, boxes = rng.choice(
        [((6, 6), (2, 3)), ((6, 6), (2, 2)), ((4, 6), (2, 3)), ((6, 4), (3, 2)), ((3, 5), None)]
    )
    digits = rng.choice([range(1, 7), range(-2, 4), (-999, -3, -1, 2, 5, 40)])[: max(size)]
    first = starcage.solve(one_cage(size, digits=digits, boxes=boxes)).solutions[0]
    renamed = dict(zip(digits, rng.sample(digits, len(digits)), strict=True))
    solution = {cell: renamed[first[cell]] for cell in first.puzzle.cells}
    repeats, group_of = rng.random() < 0.5, {}
    for (row, column), digit in solution.items():
        near = [group_of.get(x) for x in ((row - 1, column), (row, column - 1))]
        near = [x for x in near if x and len(x) < 4 and (repeats or digit not in x.values())]
        group_of[row, column] = rng.choice(near) if near and rng.random() < 0.8 else {}
        group_of[row, column][row, column] = digit
    sign, of = rng.choice([("+", sum), ("*", prod)])
    cages = {Cage(group, sign, of(group.values())) for group in group_of.values()}
    return Calcudoku(size, cages, digits=digits, boxes=boxes, repeats=repeats), solution


def higher_techniques(seed):
    """From random pencil marks that keep a solution."""
    rng = Random(seed)
    puzzle, solution = planted(rng)
    notes = DigitNotes(puzzle, Budget())
    reader = Reader(puzzle)
    options = {x: {solution[x], *rng.sample(puzzle.domain, 3)} for x in puzzle.cells}
    for cell, digits in options.items():
        notes.keep(cell, notes.mask(digits))
    rules = patterns.cage_claims, patterns.locked_candidates, patterns.subsets, patterns.x_wings
    refereed = {}
    for found in (found for rule in (*rules, totals.band_totals) for found in rule(notes)):
        assert found.remove
        assert_sound(found, [solution])
        refereed[found.technique] = found
    for found in refereed.values():
        reader.options = deepcopy(options)
        reader.follow(notes.concluded(found).step("en"))
    return refereed


def test_every_higher_rule_keeps_the_solution_and_speaks_truly():
    used = {technique for seed in range(8) for technique in higher_techniques(seed)}
    assert used >= {"cage in a box", "locked candidates", "box sum", "line product", "X-wing"}


def test_a_short_line_has_no_hidden_single():
    notes = DigitNotes(one_cage((2, 4), digits=range(1, 5)), Budget())
    notes.keep((0, 0), ~notes.bit[3])
    assert notes.deduce(4) is None


def test_a_hint_names_the_box_that_has_a_digit_twice():
    puzzle = one_cage((4, 4), digits=range(-2, 2), boxes=(2, 2))
    assert "Box 1 has the −2 twice" in starcage.hint(puzzle, {(0, 0): -2, (1, 1): -2}).text


def test_a_hint_names_the_added_rule_that_is_broken():
    puzzle = one_cage((3, 3)).with_rules(Sum([(0, 0), (1, 1)], 4, name="corner"))
    assert "“corner”" in starcage.hint(puzzle, {(0, 0): 1, (1, 1): 2}).text


def test_a_table_that_repeats_a_digit_in_a_line_places_it_once():
    puzzle = one_cage((3, 3)).with_rules(Table([(0, 0), (0, 1)], [(2, 2)]))
    first, last = starcage.explain(puzzle).steps
    assert first.place == ((0, 0, 2),)
    assert last.text.startswith("No digit is left for r1c2.")


def test_a_supposition_tells_its_links_through_added_rules():
    diagonal = [(0, 0), (1, 1), (2, 2)]
    pairs = (Different(pair, name="bishop") for pair in combinations(diagonal, 2))
    notes = DigitNotes(one_cage((5, 5)).with_rules(*pairs), Budget())
    for cell, digits in zip(diagonal, [(1, 2), (1, 2), (1, 2, 3)], strict=True):
        notes.keep(cell, notes.mask(digits))
    step = notes.next_deduction(190).step("en")
    assert step.technique == "supposition"
    assert any("“bishop”" in part.text and part.supposed for part in step.parts)


def test_a_published_killer_needs_no_search():
    puzzle = starcage.parse(corpus("killer")[0]["puzzle"])
    explanation, reader = starcage.explain(puzzle), Reader(puzzle)
    assert explanation.outcome == "solved" and explanation.grade < 6
    for step in explanation.steps:
        reader.follow(step)
