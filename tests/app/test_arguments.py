"""What the public functions and constructors take."""

import json
from functools import partial

import numpy as np
import pytest

import starcage
from starcage import Cage, Calcudoku, PuzzleError, Stardoku
from starcage.assignment import Puzzel
from support.puzzles import striped

GRID = [[1, 0, 2, 2], [1, 1, 2, 2], [1, 1, 3, 2], [3, 3, 3, 3]]


@pytest.mark.parametrize(
    "function",
    [
        starcage.diagnose,
        starcage.explain,
        starcage.hint,
        starcage.model,
        partial(starcage.convert, to="text"),
        partial(starcage.check, solution="16"),
    ],
)
def test_what_is_no_puzzle_gets_an_error_that_says_what_to_pass(function):
    puzzle = starcage.parse("TO")
    wrong = {"starcage.parse": "TO", "model.puzzle": starcage.model(puzzle), "not list": [puzzle]}
    for advice, given in wrong.items():
        with pytest.raises(TypeError, match=advice):
            function(given)


@pytest.mark.parametrize("grid", [GRID, np.array(GRID), np.array(GRID, float), np.array(GRID, str)])
def test_labels_may_be_numbers_and_a_grid_an_array(grid):
    puzzle = Stardoku(np.int64(1), grid)
    assert starcage.parse(str(puzzle)) == puzzle == starcage.parse("1\nBACC\nBBCC\nBBDC\nDDDD")
    assert json.dumps(starcage.explain(puzzle).to_json())
    assert "<svg" in puzzle._repr_svg_()


def test_cages_may_be_made_of_arrays():
    labels = np.array([[0, 0], [1, 2]])
    clues = enumerate(np.array([3, 2, 1]))
    puzzle = Calcudoku(np.int64(2), [Cage(np.argwhere(labels == n), "+", t, n) for n, t in clues])
    assert starcage.parse(str(puzzle)) == puzzle
    assert json.dumps(starcage.diagnose(puzzle).to_json())


def test_a_board_that_can_be_built_can_be_read_back():
    assert starcage.parse(str(striped(64, 99))) == striped(64, 99)
    for size, stars in (65, 1), (4, 100):
        with pytest.raises(PuzzleError, match="limit"):
            striped(size, stars)


def test_the_assignment_has_no_limits(tmp_path):
    (tmp_path / "p.txt").write_text("\n".join(["100", *(chr(40 + n) * 70 for n in range(70))]))
    puzzel = Puzzel(tmp_path / "p.txt")
    assert (puzzel.sterren, puzzel.dimensie) == (100, 70)
