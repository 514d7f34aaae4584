"""Every part of a step is true when it is said, and follows from the units that it names."""

from dataclasses import replace

import pytest

import starcage
from studies.hints import followed
from support.corpus import corpus
from support.replaying import referee
from support.ruled import ruled


def replay(puzzle, steps):
    judge, techniques = referee(puzzle), set()
    for step in steps:
        judge.follow(step)
        techniques.add(step.technique)
        assert all(len(part.text.split()) <= 35 for part in step.parts)
        assert step.nudge and step.conclusion[1:] in step.text
    return techniques


@pytest.mark.parametrize(("size", "stars", "seed"), [(10, 2, 4), (10, 2, 5), (9, 2, 1), (9, 1, 2)])
def test_stardoku(size, stars, seed):
    board = starcage.generate("stardoku", size=size, stars=stars, level="expert", seed=seed)
    assert "supposition" in replay(board, starcage.explain(board).steps)


@pytest.mark.parametrize("with_notes", [False, True])
def test_calcudoku_hints(with_notes):
    puzzle = starcage.generate("calcudoku", size=6, level="expert", seed=3)
    steps = [step for step, _ in followed(puzzle, with_notes)]
    assert "cage combinations" in replay(puzzle, steps)
    assert not with_notes or max(len(step.text.split()) for step in steps) <= 60


@pytest.mark.parametrize(("name", "every"), [("stardoku-10", 34), ("calcudoku-keen", 57)])
def test_published_boards(name, every):
    for record in corpus(name)[1::every]:
        puzzle = starcage.parse(record["puzzle"])
        assert replay(puzzle, starcage.explain(puzzle).steps)


@pytest.mark.parametrize(("true", "false"), [("needs 2", "needs 1"), ("Region ", "Row 1, unlike ")])
def test_the_referee_objects_to_a_wrong_count_or_unit(true, false):
    board = starcage.generate("stardoku", size=9, stars=2, level="expert", seed=1)
    step = starcage.hint(board).step
    spoilt = tuple(replace(part, text=part.text.replace(true, false)) for part in step.parts)
    assert spoilt != step.parts
    with pytest.raises(AssertionError):
        referee(board).follow(replace(step, parts=spoilt))


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku"])
def test_variants_with_added_rules(kind):
    puzzles = (ruled(kind, seed) for seed in range(15))
    assert "added rule" in set().union(*(replay(x, starcage.explain(x).steps) for x in puzzles))


@pytest.mark.parametrize(
    ("true", "false"),
    [("is 3", "is 4"), ("most 2", "most 1"), ("least 1", "least 2"), ("e 1", "e 2")],
)
def test_the_referee_objects_to_a_wrong_sum(true, false):
    cells = [(0, 0), (0, 1), (0, 2), (0, 3)]
    puzzle = starcage.Calcudoku((1, 4), [starcage.Cage(cells, "?", None)], digits=range(1, 5))
    puzzle = puzzle.with_rules(starcage.Sum(cells[:2], 3))
    step = starcage.explain(puzzle).steps[0]
    referee(puzzle).follow(step)
    spoilt = tuple(replace(part, text=part.text.replace(true, false)) for part in step.parts)
    assert spoilt != step.parts
    with pytest.raises(AssertionError):
        referee(puzzle).follow(replace(step, parts=spoilt))
