"""A picture is read right, or else refused with what was read: it never gets a wrong verdict."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import starcage
from starcage import Cage, Calcudoku, PuzzleError
from starcage_reading import reading_options
from starcage_reading.entries import read_picture
from starcage_reading.pictures.reading import DoubtfulPicture
from studies.damage import DAMAGES
from support.corpus import shared_file
from support.pictures import STYLES, Style, drawn, encoded, in_a_dim_book, photographed
from support.serving import CAGES

FOUR = starcage.parse(CAGES)
SIX = starcage.generate("calcudoku", size=6, seed=3)
QUEENS = starcage.generate("stardoku", size=7, stars=1, seed=1)
LARGE = Style(cell=100)


def seen(picture):
    (found,) = read_picture(encoded(picture, compress_level=1), reading_options(marks="player"))
    return found


def with_target(puzzle, changed, target):
    cages = [Cage(x.cells, x.operator, target) if x is changed else x for x in puzzle.cages]
    return Calcudoku(puzzle.size, cages)


def smudged(puzzle, cell, other):
    """Two clues are printed over each other, and neither can be made out."""
    both = Image.blend(drawn(puzzle, LARGE), drawn(puzzle, LARGE, clues={cell: other}), 0.5)
    return both.filter(ImageFilter.GaussianBlur(2.6))


@pytest.mark.parametrize("seed", range(3))
def test_a_dim_photo_of_a_curled_page(seed):
    assert seen(in_a_dim_book(drawn(SIX, Style(cell=130)), seed)).puzzle == SIX


def test_the_frames_of_the_selected_cell_and_its_cage_are_no_walls():
    cage = next(cage for cage in SIX.cages if len(cage.cells) == 2)

    def frames(canvas):
        canvas.outline(cage.cells, 0.035, "#59f")
        canvas.outline(cage.cells[:1], 0.045, "#fc4")

    assert seen(drawn(SIX, replace(STYLES["rounded"], cell=80), over=[frames])).puzzle == SIX


@pytest.mark.parametrize("photo", [None, 0, 1])
def test_a_clear_misprint_has_no_solution(photo):
    misprint = with_target(FOUR, next(x for x in FOUR.cages if x.clue == "1−"), 7)
    picture = drawn(misprint, LARGE)
    found = seen(picture if photo is None else photographed(picture, photo))
    assert found.puzzle == misprint
    assert "the puzzle that it shows has no solution" in found.notes[0]


def test_an_unclear_clue_is_the_one_that_gives_a_solution():
    assert seen(smudged(FOUR, (2, 1), "8+")).puzzle == FOUR


def test_readings_that_differ_in_their_solutions_get_no_verdict():
    rows = [[(row, column) for column in range(4)] for row in range(1, 4)]
    pairs = [Cage([(0, 0), (0, 1)], "+", 5), Cage([(0, 2), (0, 3)], "-", 1)]
    five = Calcudoku(4, [*pairs, *(Cage(row, "+", 10) for row in rows)])
    three = with_target(five, five.cages[0], 3)
    assert {*map(str, starcage.solutions(five))}.isdisjoint(map(str, starcage.solutions(three)))
    found = seen(smudged(five, (0, 0), "3+"))
    assert isinstance(found, DoubtfulPicture)
    assert (0, 0) in found.reading.doubtful_clues
    assert found.reading.puzzle in (five, three)


@pytest.mark.parametrize("colour", ["white", "red", "black"])
def test_a_covered_clue_is_named_and_the_rest_is_handed_over(colour):
    picture = drawn(FOUR)
    ImageDraw.Draw(picture).ellipse((76, 132, 110, 155), colour)
    found = seen(picture)
    assert isinstance(found, DoubtfulPicture)
    assert (2, 1) in found.reading.doubtful_clues
    assert [x.cells[0] for x in FOUR.cages if x not in found.reading.puzzle.cages] == [(2, 1)]


def test_a_gap_in_a_wall_is_named():
    style, group = STYLES["print"], dict(zip(QUEENS.cells, QUEENS.layout, strict=True))
    row, column = next(
        (r, c)
        for r, c in QUEENS.cells
        if r < 6 and c and group[r, c - 1] == group[r + 1, c - 1] != group[r, c] == group[r + 1, c]
    )
    picture = drawn(QUEENS)
    x, y = (np.add([column, row], 0.3) * style.cell).tolist()
    ImageDraw.Draw(picture).rectangle([x - 4, y + 4, x + 4, y + style.cell - 4], "white")
    ImageDraw.Draw(picture).line([x, y + 4, x, y + style.cell - 4], style.line)
    found = seen(picture)
    assert isinstance(found, DoubtfulPicture)  # Another side would close the region too.
    assert ((row, column - 1), (row, column)) in found.reading.doubtful_walls


@pytest.mark.parametrize("puzzle", [QUEENS, SIX], ids=lambda puzzle: puzzle.kind)
@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_turns_a_right_answer_into_a_refusal_and_never_into_a_wrong_one(puzzle, damage):
    picture = np.asarray(drawn(puzzle, Style(cell=80)))
    for level in 0.2, 0.6, 1:
        spoilt = DAMAGES[damage](picture, level, np.random.default_rng(0))
        for found in read_picture(encoded(Image.fromarray(spoilt)), reading_options()):
            assert isinstance(found, PuzzleError) or found.puzzle == puzzle


@pytest.mark.parametrize("cell", [(1, 1), (2, 4), (3, 3), (5, 2)])
def test_a_cell_under_glare_is_not_given_to_a_neighbour(cell):
    picture, side = drawn(QUEENS), STYLES["print"].cell
    y, x = (np.add(cell, 0.8) * side).tolist()
    ImageDraw.Draw(picture).circle([x, y], 0.8 * side, "white")
    assert isinstance(seen(picture), PuzzleError)


@pytest.mark.parametrize("name", ["book-2", "book-6", "book-8", "book-12", "book-16", "rounded-1"])
def test_real_photos(name):
    records = map(json.loads, shared_file("photos/index.jsonl").read_text("utf-8").splitlines())
    record = next(record for record in records if record["file"].startswith(f"{name}."))
    (found,) = starcage.load(shared_file(f"photos/{record['file']}"))
    assert (found.size, starcage.solve(found).verdict) == (record["size"], "unique")
    if "cages" in record:
        assert [*map(record["cages"].index, record["cages"])] == [
            *map(found.layout.index, found.layout)
        ]
    if "puzzle" in record:
        assert found == starcage.parse(record["puzzle"])


def test_a_shaken_photo_is_refused():
    with pytest.raises(PuzzleError):
        starcage.load(shared_file("photos/blurred-1.jpg"))
