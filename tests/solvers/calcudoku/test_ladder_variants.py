"""The ladder on other digits, rectangles, boxes, cages without repeats, and added rules."""

import re
from itertools import combinations, product
from math import prod
from random import Random
from unittest.mock import patch

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, Sum
from starcage_solvers.calcudoku import two_steps
from starcage_solvers.calcudoku.ladder import patterns, rungs, totals
from starcage_solvers.calcudoku.ladder.notes import DigitNotes
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining
from support.corpus import corpus
from support.ruled import clues_of, ruled, solutions_of

HOUSE = r"(?:row|column|box) \d+|the \S+ cage at r\d+c\d+"
NUMBER = r"-?\d+"


class Reader:
    """Checks English sentences against the board and the digits that each cell can still be."""

    def __init__(self, puzzle, options):
        self.puzzle, self.options = puzzle, options
        self.cages = {
            f"the {x.clue} cage at r{x.cells[0][0] + 1}c{x.cells[0][1] + 1}".replace("−", "-"): x
            for x in puzzle.cages
        }
        self.houses = {str(unit): unit.cells for unit in puzzle.units if unit.rule != "cage"}
        self.houses |= {name: x.cells for name, x in self.cages.items() if not puzzle.repeats}

    def cells(self, text):
        text = re.sub(
            r"(\w+) (\d+) to \w+ (\d+)",
            lambda x: " ".join(f"{x[1]} {n}" for n in range(int(x[2]), int(x[3]) + 1)),
            text,
        )
        named = [cell for name in re.findall(HOUSE, text) for cell in self.houses[name]]
        return named or [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", text)]

    def ways(self, name):
        cage = self.cages[name]
        pairs = combinations(cage.cells, 2)
        apart = [(a, b) for a, b in pairs if any(a in x and b in x for x in self.houses.values())]
        for digits in product(*map(self.options.get, cage.cells)):
            way = dict(zip(cage.cells, digits, strict=True))
            is_apart = all(way[a] != way[b] for a, b in apart)
            if is_apart and cage.target in clues_of(cage.operator, digits):
                yield way

    def check(self, text):
        text = text.replace("−", "-").lower()
        fits = r"in ([^.]+), the (?:digits )?([^.]+?) fits? only in ([^.]+?)(?:, which|\.)"
        for houses, digits, where in re.findall(fits, text):
            for house, digit in product(re.findall(HOUSE, houses), numbers(digits)):
                assert len(self.houses[house]) == len(self.puzzle.domain), text
                places = {cell for cell in self.houses[house] if digit in self.options[cell]}
                assert places <= {*self.cells(where)}, text
        for house, digit in re.findall(rf"({HOUSE}) has no place for its ({NUMBER})", text):
            assert len(self.houses[house]) == len(self.puzzle.domain), text
            assert not any(int(digit) in self.options[x] for x in self.houses[house]), text
        for house, cells, digits in re.findall(rf"in ({HOUSE}), ([^.]+) hold (.+?) between", text):
            assert {*self.cells(cells)} <= {*self.houses[house]}, text
            assert set().union(*map(self.options.get, self.cells(cells))) == {*numbers(digits)}
        for digit, cell in re.findall(rf"only the ({NUMBER}) is left for (\w+)", text):
            assert self.options[self.cells(cell)[0]] == {int(digit)}, text
        for cage, sets in re.findall(rf"({HOUSE}) can only hold ([^.]+)", text):
            listed = {numbers(digits) for digits in re.findall(r"\{(.*?)\}", sets)}
            assert listed == {tuple(sorted(way.values())) for way in self.ways(cage)}, text
        for cage in re.findall(rf"nothing fits ({HOUSE})", text):
            assert not any(self.ways(cage)), text
        for cage, digit, house in re.findall(rf"fill ({HOUSE}) puts a (\S+) in ({HOUSE})", text):
            assert all(int(digit) in map(x.get, self.houses[house]) for x in self.ways(cage)), text
        for name, band, total in re.findall(rf"the (sum|product) of ([^.]+) is ({NUMBER})\.", text):
            houses, rest = divmod(len(self.cells(band)), len(self.puzzle.domain))
            assert all(len(self.houses[x]) == self.puzzle.size for x in re.findall(HOUSE, band))
            of = sum if name == "sum" else prod
            assert (of([*self.puzzle.domain] * houses), rest) == (int(total), 0), text

    def mark(self, place, remove):
        for row, column, digit in place:
            self.options[row, column] &= {digit}
            for cells in (x for x in self.houses.values() if (row, column) in x):
                for cell in {*cells} - {(row, column)}:
                    self.options[cell].discard(digit)
        for row, column, digit in remove:
            self.options[row, column].discard(digit)

    def follow(self, step):
        before = {cell: {*digits} for cell, digits in self.options.items()}
        for part in step.parts:
            self.check(part.text)
            self.mark(part.place, part.remove)
        self.options = before
        self.mark(step.place, step.remove)


def numbers(text):
    return tuple(map(int, re.findall(NUMBER, text)))


def reader_of(puzzle):
    reader = Reader(puzzle, {cell: {*puzzle.domain} for cell in puzzle.cells})
    reader.mark([(*cell, digit) for cell, digit in puzzle.givens.items()], ())
    return reader


def assert_sound(step, solutions):
    for solution in solutions:
        assert all(solution[row, column] == digit for row, column, digit in step.place)
        assert all(solution[row, column] != digit for row, column, digit in step.remove)


def solved(puzzle):
    return [dict(zip(puzzle.cells, values, strict=True)) for values in solutions_of(puzzle)]


def one_cage(size, **variant):
    """A board without clues."""
    return Calcudoku(size, [Cage(product(*map(range, size)), "?", None)], **variant)


@pytest.mark.parametrize("seed", range(60))
def test_steps_are_true_and_fill_all_that_is_forced(seed):
    puzzle = ruled("calcudoku", seed)
    solutions, reader = solved(puzzle), reader_of(puzzle)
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


@pytest.mark.parametrize("seed", range(60))
def test_the_rounds_finish_just_the_boards_of_grade_one(seed):
    puzzle = ruled("calcudoku", seed)
    is_simple = explaining.grade(puzzle, Budget(), highest=1) == 1
    assert (rungs.rounds(puzzle, Budget()) is not None) == is_simple
    count = len(solutions_of(puzzle))
    assert count == 1 or not is_simple
    assert not count or two_steps.round_points(puzzle, Budget())[1] == is_simple


@pytest.mark.parametrize("seed", range(25))
def test_hints_lead_to_the_solution_and_find_a_wrong_entry(seed):
    puzzle, position = ruled("calcudoku", seed), {}
    solutions = solved(puzzle)
    while len(solutions) == 1 and (step := starcage.hint(puzzle, position).step):
        reader = reader_of(puzzle)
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


def higher_steps(seed):
    """From random pencil marks that keep a solution."""
    rng = Random(seed)
    puzzle, solution = planted(rng)
    notes = DigitNotes(puzzle, Budget())
    options = {x: {solution[x], *rng.sample(puzzle.domain, 3)} for x in puzzle.cells}
    for cell, digits in options.items():
        notes.keep(cell, notes.mask(digits))
    rules = patterns.cage_claims, patterns.locked_candidates, patterns.subsets, patterns.x_wings
    for found in (found for rule in (*rules, totals.band_totals) for found in rule(notes)):
        step = notes.concluded(found).step("en")
        assert step.remove
        assert_sound(step, [solution])
        Reader(puzzle, options).check(step.text)
        yield step


def test_every_higher_rule_keeps_the_solution_and_speaks_truly():
    used = {step.technique for seed in range(20) for step in higher_steps(seed)}
    assert used >= {"cage in a box", "locked candidates", "box sum", "box product", "X-wing"}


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
    explanation, reader = starcage.explain(puzzle), reader_of(puzzle)
    assert explanation.outcome == "solved" and explanation.grade < 6
    for step in explanation.steps:
        reader.follow(step)
