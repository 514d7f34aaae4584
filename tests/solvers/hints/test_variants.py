"""Explanations and hints for variants with added rules, against brute force."""

from random import Random

import pytest

import starcage
from starcage import Different, Sum, Words
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining, mistakes
from starcage_solvers.words.ladder import cases
from support.cli import run
from support.ruled import MAKERS, ruled, solutions_of

SEEDS = 15


def samples(kind):
    """Each puzzle with its solutions, as a value for each cell."""
    for seed in range(SEEDS):
        puzzle = ruled(kind, seed)
        yield puzzle, [dict(zip(puzzle.cells, x, strict=True)) for x in solutions_of(puzzle)]


def assert_holds(step, solutions):
    assert all(x[row, column] == value for x in solutions for row, column, value in step.place)
    assert all(x[row, column] != value for x in solutions for row, column, value in step.remove)


def forced(solutions):
    first = solutions[0]
    return {cell: first[cell] for cell in first if all(x[cell] == first[cell] for x in solutions)}


def assert_explained(puzzle, solutions):
    told = starcage.explain(puzzle)
    assert told.outcome == ["impossible", "solved", "ambiguous"][min(len(solutions), 2)], puzzle
    for step in told.steps:
        assert_holds(step, solutions)
    if solutions:
        placed = {mark[:2] for step in told.steps for mark in step.place} | {*puzzle.givens}
        assert placed >= {x for x, value in forced(solutions).items() if value != puzzle._empty}
    if told.outcome == "solved":
        assert told.score is not None
        grade = explaining.grade(puzzle, Budget())
        assert min(grade, 5) == min(told.grade, 5), puzzle


@pytest.mark.parametrize("kind", MAKERS)
def test_an_explanation_places_all_that_is_forced_and_nothing_else(kind):
    for puzzle, solutions in samples(kind):
        assert_explained(puzzle, solutions)


def test_a_search_that_stands_in_for_cases_keeps_to_the_rules(monkeypatch):
    monkeypatch.setattr(cases, "CASES", 1)
    for puzzle, solutions in samples("words"):
        assert_explained(puzzle, solutions)


def random_position(rng, puzzle, solution):
    """Part of the solution, now and then with a slip, or with pencil marks that have its digit."""
    cells = [cell for cell in puzzle.cells if cell not in puzzle.givens]
    filled = {cell: solution[cell] for cell in rng.sample(cells, rng.randint(0, len(cells)))}
    if filled and rng.random() < 0.4:
        filled[rng.choice([*filled])] = rng.choice(puzzle.domain)
    elif puzzle.kind == "calcudoku" and rng.random() < 0.5:
        noted = (cell for cell in cells if cell not in filled and rng.random() < 0.8)
        return filled, {x: {solution[x], *rng.choices(puzzle.domain, k=3)} for x in noted}
    return filled, {}


@pytest.mark.parametrize("listed", [1, 500], ids=["by search", "from the list"])
@pytest.mark.parametrize("kind", MAKERS)
def test_a_hint_names_the_mistakes_or_else_a_move_that_is_forced(kind, listed, monkeypatch):
    monkeypatch.setattr(mistakes, "LISTED", listed)
    rng = Random(listed)
    for puzzle, solutions in samples(kind):
        if not solutions:
            assert starcage.hint(puzzle).text == "The puzzle has no solution."
            continue
        filled, noted = random_position(rng, puzzle, rng.choice(solutions))
        found = starcage.hint(puzzle, filled | noted)
        wrong = [cell for cell in sorted(filled) if all(x[cell] != filled[cell] for x in solutions)]
        left = [x for x in solutions if filled.items() <= x.items()]
        assert (list(found.mistakes), bool(found.clash)) == (wrong, not wrong and not left)
        if found.step:
            assert left
            assert_holds(found.step, left)
            assert {x[:2] for x in found.step.place + found.step.remove} - filled.keys()
        elif left:
            to_fill = {cell for cell, value in forced(left).items() if value != puzzle._empty}
            assert to_fill <= {*filled, *puzzle.givens}, puzzle
            assert (found.text == "The puzzle is solved.") == (len(left) == 1), puzzle


def test_a_sum_over_two_cells_of_one_letter_counts_it_twice():
    puzzle = Words("ABA").with_rules(Sum([(0, 0), (0, 2)], 12))
    first = starcage.explain(puzzle).steps[0]
    assert first.text == "Rule 1 says that 2 × A is 12. So A is 6."


def test_a_letter_does_not_differ_from_itself():
    puzzle = Words("ABA").with_rules(Different([(0, 0), (0, 2)]))
    assert starcage.explain(puzzle).outcome == "impossible"


def test_a_list_of_candidates_names_the_rule_that_shortens_it():
    puzzle = Words("AB").with_rules(Sum([(0, 0), (0, 1)], 9))
    assert "AB can only be 36 or 81 under rule 1." in starcage.explain(puzzle).steps[0].text


def test_a_rule_keeps_its_name_to_the_letter():
    name = "e.g. this; " + "or. " * 8 + "that"
    puzzle = Words("AB").with_rules(Sum([(0, 0)], 3, name=name))
    assert f"Rule “{name}”" in starcage.hint(puzzle).step.parts[0].text


def test_a_digit_that_the_board_lacks_is_refused_with_those_that_it_has():
    cage = starcage.Cage([(0, 0), (0, 1), (0, 2)], "?", None)
    puzzle = starcage.Calcudoku((1, 3), [cage], digits=(-2, 3, 7))
    with pytest.raises(starcage.PuzzleError, match="r1c1 holds 4: use -2, 3 or 7"):
        starcage.hint(puzzle, {(0, 0): 4})


@pytest.mark.parametrize("words", [["explain"], ["hint", "r1c1=x"]])
def test_a_command_lists_the_rules_once(words):
    board = starcage.Stardoku(1, ["AAAA", "BBBB", "CCCC", "DDDD"])
    board = board.with_rules(Sum([(0, 1), (3, 3)], 0, name="corners"))
    shown = run(words[0], str(board), *words[1:]).stdout
    assert shown.count("r1c2 and r4c4 hold") == 1
    assert "Rule “corners” allows no star in r1c2 and r4c4." in shown or words[1:]
