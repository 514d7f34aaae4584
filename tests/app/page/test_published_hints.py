"""A published file has no solver, yet its hints are true of the player's own position."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

import starcage
from starcage._web.outlines import as_written
from support.cli import run
from support.replaying import judge_hint
from support.ruled import ruled
from support.serving import CAGES
from support.visiting import enter, marked, press

ASK = """async ([number, questions]) => {
    const { answer } = await import("starcage/published/answers.js");
    const { games } = JSON.parse(document.getElementById("book").textContent);
    return questions.map((question) => answer(games[number], "hint", question));
}"""
MAKERS = {
    "cages": lambda: starcage.parse(CAGES),
    "stardoku": lambda: starcage.generate("stardoku", size=9, stars=2, level="expert", seed=1),
    "calcudoku": lambda: starcage.generate("calcudoku", size=6, level="expert", seed=3),
    "words": lambda: starcage.parse("MERRY XMAS TO ALL"),
    "added rules": lambda: ruled("stardoku", 3),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    puzzles = {name: as_written(make()) for name, make in MAKERS.items()}
    path = tmp_path_factory.mktemp("published") / "puzzles.html"
    lines = "\n".join(json.dumps({"puzzle": str(puzzle)}) for puzzle in puzzles.values())
    assert run("render", "-", "-o", path, stdin=lines).returncode == 0
    return path.as_uri(), puzzles


@pytest.fixture
def reader(new_page, book):
    page = new_page(offline=True)
    page.goto(book[0])
    return page


def right_positions(puzzle, solution, rng):
    """Some of the steps in their order, and then right marks anywhere. Some players don't cross."""
    steps = starcage.explain(puzzle).steps
    groups = [[cell] for cell in puzzle.cells if cell not in puzzle.givens]
    if puzzle.kind == "words":
        groups = [puzzle.cells_of(letter) for letter in puzzle.letters]
    for number in range(24):
        done = steps[: rng.randrange(len(steps) // 2 + 1)]
        cells = {mark[:2] for step in done for mark in step.place}
        share = rng.choice([0.03, 0.1, 0.25])
        cells.update(cell for group in groups if rng.random() < share for cell in group)
        if puzzle.kind == "stardoku":
            cells.update(mark[:2] for step in done for mark in step.remove)
            cells = {cell for cell in cells if solution[cell] or not number % 3}
        yield {cell: solution[cell] for cell in sorted(cells)}


@pytest.mark.parametrize("name", list(MAKERS)[1:])
def test_every_sentence_is_true_whatever_right_marks_were_made(reader, book, name):
    puzzle = book[1][name]
    solution = starcage.solve(puzzle).solutions[0]
    positions = list(right_positions(puzzle, solution, Random(1)))
    questions = [{"position": [[*cell, x] for cell, x in one.items()]} for one in positions]
    hints = reader.evaluate(ASK, [list(MAKERS).index(name), questions])
    steps = [judge_hint(puzzle, *x) for x in zip(positions, hints, strict=True) if "step" in x[1]]
    assert sum(step.technique != "search" for step in steps) >= 12
    for step in steps:
        assert all(solution[mark[:2]] == mark[2] for mark in step.place)
        assert all(solution[mark[:2]] != mark[2] for mark in step.remove)


def test_right_notes_are_used_and_wrong_ones_are_named(reader):
    right, wrong = reader.evaluate(ASK, [0, [{"pencil_marks": [[0, 0, x]]} for x in (2, 3)]])
    assert right["text"] == "Only the 2 is left for r1c1. So r1c1 is 2."
    assert wrong["text"] == "No solution has any of your notes in r1c1."


def test_a_mistake_is_told_a_part_at_a_time(reader):
    enter(reader, 1, 1, "3h")
    expect(reader.locator("#advice-text")).to_contain_text("what you put in r1c1")
    assert marked(reader, "lit") == {(1, 1)}
    press(reader, "ArrowRight")
    expect(reader.locator("#advice-text p").last).to_have_text("Nothing fits the 2÷ cage at r1c1.")
    assert marked(reader, "lit") == {(1, 1), (1, 2)}
