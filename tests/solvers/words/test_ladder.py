from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starcage
from starcage import Property, Solution, Words
from starcage_solvers.words.ladder import cases

MERRY = Words("MERRY XMAS TO ALL")

words = st.tuples(st.text("ABCD", min_size=1, max_size=3), st.sampled_from(Property))
sentences = st.builds(
    lambda pairs, zeros: Words(*zip(*pairs, strict=True), zeros),
    st.lists(words, min_size=1, max_size=3),
    st.booleans(),
)


def brute_force(puzzle):
    places = [puzzle.letters.index(letter) for letter in "".join(puzzle.words)]
    keys = permutations(range(10), len(puzzle.letters))
    tries = (Solution(puzzle, bytes(key[place] for place in places)) for key in keys)
    return [solution for solution in tries if not solution.violations()]


def assert_sound_and_complete(puzzle, solutions):
    explanation = starcage.explain(puzzle)
    assert explanation.outcome == ["impossible", "solved", "ambiguous"][min(len(solutions), 2)]
    if solutions:
        held = {cell: {solution[cell] for solution in solutions} for cell in puzzle.cells}
        placed = [mark for step in explanation.steps for mark in step.place]
        removed = [mark for step in explanation.steps for mark in step.remove]
        assert sorted(placed) == [(*c, *digits) for c, digits in held.items() if len(digits) == 1]
        assert sorted(removed) == [(*c, d) for c in held for d in range(10) if d not in held[c]]
    return explanation


@settings(max_examples=60)
@given(sentences)
def test_steps_remove_exactly_what_no_solution_has(puzzle):
    assert_sound_and_complete(puzzle, brute_force(puzzle))


def test_the_proof_of_merry_xmas_is_the_classic_one():
    listing, failing, holding = starcage.explain(MERRY).steps
    assert "ALL can only be 100, 144, 400 or 900" in listing.text
    assert "If ALL = 100 or 144, then XMAS is 2916 or 9216 and no square fits TO." in failing.text
    assert "XMAS is 1849, 3249, 6241 or 8649" in holding.text
    assert "27556 3249 81 400" in holding.text
    assert "34225 7396 81 900" in holding.text


def test_the_proof_can_be_in_dutch():
    failing = starcage.explain(MERRY, language="nl").steps[1]
    assert "of 144, dan is XMAS 2916 of 9216 en past er geen kwadraat op TO." in failing.text


@pytest.mark.parametrize(
    "text",
    [
        "MERRY XMAS TO YA ALL",
        "ONE FOUR NINE",
        "CARE RACE",
        "ARE ANY NOS HERE SQUARE",
        "TWO:prime FOUR EIGHT:cube",
        "ABA CDE FGHF",
    ],
)
@pytest.mark.parametrize("told", [cases.CASES, 3])
def test_a_proof_that_is_too_long_to_tell_ends_the_same(text, told, monkeypatch):
    monkeypatch.setattr(cases, "CASES", told)
    puzzle = starcage.parse(text)
    assert_sound_and_complete(puzzle, list(starcage.solutions(puzzle, "backtrack")))


def test_a_long_word_gets_a_short_step_that_says_so():
    (step,) = starcage.explain(Words("ABCDEFGHIJ")).steps
    assert (step.rung, step.technique) == (6, "nested cases")
    assert "solutions: 87" in step.text  # The pandigital squares, OEIS A036745.


def test_a_hint_goes_on_from_the_letters_that_are_filled():
    assert starcage.hint(MERRY, {(3, 1): 0}).step.place == ((3, 2, 0),)
    position = {(3, 0): 9, (1, 2): 9, (3, 1): 0, (3, 2): 0}
    assert "XMAS can only be 1296 or 7396" in starcage.hint(MERRY, position).text
