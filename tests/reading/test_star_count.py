"""The star count of a board that states none: each row of the table in docs/formats.md."""

import json
from functools import cache
from random import Random

import pytest

import starcage
from starcage import PuzzleError, ReadingNote, Stardoku
from starcage_reading import parse_entry, reading_options
from starcage_solvers.engines.budget import Budget
from support.cli import records, run
from support.collections import rows, table
from support.corpus import corpus
from support.puzzles import striped


def bare(board):
    return table(rows(board), ",")


def as_array(board):
    return json.dumps(rows(board))


@cache
def unique(size, stars):
    return starcage.generate("stardoku", size, stars=stars, seed=1)


def verdict(board, stars):
    return starcage.solve(Stardoku(stars, rows(board))).verdict


@pytest.mark.parametrize(
    ("size", "stars", "written"), [(8, 1, bare), (10, 2, bare), (17, 4, bare), (11, 1, as_array)]
)
def test_the_usual_count_is_taken_if_it_is_unique(size, stars, written):
    with pytest.warns(ReadingNote, match=f"assuming {stars} star.*exactly one solution"):
        assert starcage.parse(written(unique(size, stars))) == unique(size, stars)


def test_the_usual_count_is_taken_if_it_has_several_solutions_and_no_other_is_unique():
    with pytest.warns(ReadingNote, match="assuming 2 stars, as is usual"):
        assert starcage.parse(bare(striped(10, 1))).stars == 2
    assert starcage.parse(as_array(striped(10, 1))).stars == 1


@pytest.mark.parametrize(("size", "stars"), [(10, 1), (12, 2)])
def test_the_one_unique_count_is_taken_if_the_usual_one_has_no_solution_or_is_missing(size, stars):
    board = unique(size, stars)
    assert size == 12 or verdict(board, 2) == "none"
    with pytest.warns(ReadingNote, match=f"assuming {stars} star"):
        assert starcage.parse(bare(board)) == board


def test_a_board_that_no_count_solves_has_no_solution():
    grid = [[min(column, 11) if row == 0 else 11 for column in range(12)] for row in range(12)]
    assert starcage.solve(starcage.parse(table(grid))).verdict == "none"


@pytest.mark.parametrize(("size", "written"), [(9, bare), (10, as_array)])
def test_several_with_the_usual_count_and_one_with_another_is_an_error(size, written):
    text = written(board := unique(size, 2))
    with pytest.raises(PuzzleError, match=r"1 star it has several.*2 stars it has one.*--stars"):
        starcage.parse(text)
    assert starcage.parse(text, stars="auto") == board
    assert starcage.parse(f"Star Battle of the day, 2 stars\n{text}") == board


def test_no_usual_count_and_none_that_is_unique_is_an_error():
    for stars in None, "auto":
        with pytest.raises(PuzzleError, match="with 1 to 3 stars it has several solutions"):
            starcage.parse(bare(striped(12, 1)), stars=stars)


@pytest.mark.parametrize(
    "form", ["Queens 12\n{}", "# id: queens-12\n{}", '{{"id": "queens-12", "puzzle": {0!r}}}']
)
def test_a_title_or_an_id_that_says_queens_states_one_star(form):
    text = form.format(bare(unique(10, 2))).replace("'", '"')
    assert starcage.parse(text).stars == 1


@pytest.mark.kernel
def test_no_published_level_of_queens_gets_a_second_star():
    for record in corpus("queens"):
        assert starcage.parse(json.dumps(record)).stars == 1
        alone = parse_entry(record["puzzle"], reading_options())
        assert alone.puzzle.stars == 1 if alone.puzzle else record["id"] == "queens-level108"


def scattered():
    cells = [n % 64 for n in range(64 * 64)]
    Random(1).shuffle(cells)
    return table(cells[at : at + 64] for at in range(0, len(cells), 64))


def test_the_choice_ends_with_its_budget():
    looks = []
    budget = Budget(cancelled=lambda: looks.append(1) or len(looks) > 3)
    entry = parse_entry(scattered(), reading_options(budget=lambda: budget))
    assert "to 16 stars it is not settled" in entry.error


def test_the_time_limit_of_a_command_covers_the_choice():
    done = run("solve", "-", "--time-limit", 0, "--json", stdin=bare(unique(8, 1)))
    assert "with 1 to 2 stars it is not settled" in records(done)[0]["error"]
    done = run("solve", "-", "--stars", "auto", "--json", stdin=bare(unique(9, 2)))
    assert records(done)[0]["verdict"] == "unique"
