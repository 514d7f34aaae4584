"""Pictures that the tests draw are read back as the puzzles that they were drawn from."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import starcage
from starcage import Cage, Calcudoku, PuzzleError, Stardoku
from starcage_reading import reading_options
from starcage_reading.entries import read_picture
from support.corpus import shared_file
from support.pictures import STYLES, Style, drawn, encoded, on_screen, photographed
from support.puzzles import board, latin
from support.serving import CAGES, LOOSE_CAGES

QUEENS = starcage.generate("stardoku", size=7, stars=1, seed=1)
BATTLE = starcage.generate("stardoku", size=10, stars=2, seed=2)
SIX = starcage.generate("calcudoku", size=6, seed=3)
FOUR = starcage.parse(CAGES)
both_kinds = pytest.mark.parametrize("puzzle", [QUEENS, FOUR], ids=lambda puzzle: puzzle.kind)


def seen(picture, **said):
    options = reading_options(**said)
    data = picture if isinstance(picture, bytes) else encoded(picture, compress_level=1)
    return list(read_picture(data, options))


def reading_of(picture, **said):
    (found,) = seen(picture, **said)
    assert not isinstance(found, PuzzleError), found
    return found


def refusal(picture, **said):
    (found,) = seen(picture, **said)
    assert isinstance(found, PuzzleError), found
    return str(found)


def half_played(puzzle):
    solution, rng = starcage.solve(puzzle).solutions[0], random.Random(0)
    return {cell: solution[cell] for cell in puzzle.cells if rng.random() < 0.5}


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku"])
@pytest.mark.parametrize("style", STYLES)
def test_every_style_with_its_marks_on_a_whole_screen(kind, style):
    puzzle = QUEENS if kind == "stardoku" else SIX if style == "dark" else FOUR
    style, position = replace(STYLES[style], cell=72), half_played(puzzle)
    pencil = {
        cell: [1, 3, 5] for cell in puzzle.cells[::3] if puzzle.clues and cell not in position
    }
    picture = on_screen(drawn(puzzle, style, position, pencil, (2, 3)), style.ground, style.ink)
    found = reading_of(encoded(picture, "JPEG", quality=85))
    assert (found.puzzle, found.position) == (puzzle, position)


@pytest.mark.parametrize("puzzle", [BATTLE, FOUR], ids=lambda puzzle: puzzle.kind)
@pytest.mark.parametrize("seed", range(3))
def test_photos(puzzle, seed):
    photo = photographed(drawn(puzzle, Style(cell=72 if puzzle is BATTLE else 100)), seed)
    assert reading_of(encoded(photo, "JPEG")).puzzle == puzzle


@both_kinds
def test_a_clean_picture_raises_no_doubt(puzzle):
    found = reading_of(drawn(puzzle))
    assert (found.doubtful_clues, found.doubtful_walls, found.position) == ((), (), {})
    assert [note for note in found.notes if "star count" not in note] == []


def test_a_border_that_is_cropped_away():
    picture = drawn(QUEENS, STYLES["pastel"])
    assert reading_of(ImageOps.crop(picture, 20)).puzzle == QUEENS


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_clues_show_which_way_is_up(degrees):
    assert reading_of(drawn(FOUR).rotate(degrees)).puzzle == FOUR


def test_colours_join_the_pieces_of_a_region():
    split = board(1, "AABBB ACCCB DDEAB DEEEB DDEEE")
    assert reading_of(drawn(split, STYLES["colours only"]), stars=1).puzzle == split


def test_boards_come_in_reading_order():
    puzzles, page = [FOUR, QUEENS, BATTLE, latin(4)], Image.new("RGB", (1300, 1300), "white")
    for puzzle, place in zip(puzzles, [(20, 90), (660, 20), (20, 680), (700, 640)], strict=True):
        page.paste(drawn(puzzle), place)
    assert [found.puzzle for found in seen(page)] == puzzles


def test_several_solutions_are_no_reason_to_change_a_reading():
    for loose in starcage.parse(LOOSE_CAGES), latin(5):
        assert reading_of(drawn(loose)).puzzle == loose


def test_a_board_with_a_region_too_many_is_not_forced_to_fit():
    cages = [Cage(cells, "?", None) for cells in QUEENS.regions]
    largest = max(cages, key=lambda cage: len(cage.cells))
    parts = [Cage(part, "?", None) for part in (largest.cells[:1], largest.cells[1:])]
    eight = Calcudoku(7, [cage for cage in cages if cage is not largest] + parts)
    assert re.search(
        r"shows \d regions", refusal(drawn(eight, clues=dict.fromkeys(eight.clues, "")))
    )


@pytest.mark.parametrize("puzzle", [QUEENS, SIX], ids=lambda puzzle: puzzle.kind)
@pytest.mark.parametrize("lost", [(1, 0), (0, 1.5), (1, 1), (2.5, 2.5)])
def test_a_part_of_a_board_is_no_puzzle(puzzle, lost):
    picture = drawn(puzzle)
    kept = np.subtract(picture.size, np.add(lost, 0.3) * 56)
    (found,) = seen(picture.crop((0, 0, *kept)))
    assert isinstance(found, PuzzleError), found


def sudoku():
    boxes = Stardoku(1, [[(row // 3, column // 3) for column in range(9)] for row in range(9)])
    picture, font = drawn(boxes), ImageFont.load_default(36)
    for row, column in boxes.cells[::4]:
        place, digit = np.add([column, row], 0.8) * 56, (row * 3 + row // 3 + column) % 9 + 1
        ImageDraw.Draw(picture).text(place.tolist(), str(digit), "black", font, "mm")
    return picture


def prose():
    page = Image.new("RGB", (900, 700), "white")
    lines = "Every row, column and region holds two stars, and none touch.\n" * 20
    ImageDraw.Draw(page).text((20, 20), lines, "black", ImageFont.load_default(28))
    return page


def squares(greys):
    return Image.fromarray(np.pad(np.kron(greys, np.ones((50, 50))), 30).astype("u1"))


@pytest.mark.parametrize(
    "make",
    [
        sudoku,
        prose,
        lambda: squares(np.indices((8, 8)).sum(0) % 2 * 150 + 80),
        lambda: drawn(latin(6), Style(wall_width=0), clues=dict.fromkeys(latin(6).clues, "")),
        lambda: Image.fromarray(np.random.default_rng(0).integers(0, 256, (500, 500, 3), "u1")),
        lambda: Image.new("RGB", (400, 300), "white"),
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (9000, 2)),
    ],
    ids=["sudoku", "prose", "chessboard", "squared paper", "noise", "blank", "a dot", "a thread"],
)
def test_what_is_no_board(make):
    assert "Show the whole board" in refusal(make())


def test_the_kind_and_the_stars_can_be_given():
    assert reading_of(drawn(BATTLE), stars=1).puzzle.stars == 1
    assert "of the kind calcudoku" in refusal(drawn(BATTLE), kind="calcudoku")


OWN = [
    QUEENS,
    BATTLE,
    starcage.generate("calcudoku", size=10, seed=1),
    starcage.generate("calcudoku", size=4, seed=1, hide_operators=True),
    starcage.generate("calcudoku", size=4, seed=1, first_digit=0),
    board(1, "AABBB A@CCB DDCCB DEE@B DDEEE"),
]


@pytest.mark.parametrize("puzzle", OWN, ids=lambda puzzle: puzzle.title)
def test_our_own_pictures(puzzle, tmp_path):
    starcage.render(puzzle, tmp_path / "own.png")
    assert starcage.load(tmp_path / "own.png") == [puzzle]


def test_our_own_booklet_without_its_answers(tmp_path):
    puzzles = [QUEENS, FOUR, OWN[-1]]
    starcage.render(puzzles, tmp_path / "own.pdf")
    assert starcage.load(tmp_path / "own.pdf") == puzzles


@pytest.mark.parametrize("per_page", [2, 6])
def test_boards_a_cell_apart_stay_apart_and_a_cover_is_none(per_page, tmp_path):
    puzzles = [starcage.generate("calcudoku", size=4, seed=seed) for seed in range(per_page)]
    starcage.render(puzzles, tmp_path / "own.pdf", per_page=per_page, book=True, title="Vol 1. A")
    assert starcage.load(tmp_path / "own.pdf") == puzzles


REAL = {
    "queens": [1, 5, 9, 13],
    "mathdoku": [2, 5, 6],
    "printed": [1, 3],
    "handwritten": [1, 3],
    "pdf": [1],
    "photo": [1],
    "star-battle": [2, 4],
}
"""Of each source, mostly the smaller boards. benchmarks/studies/pictures.py reads them all."""


@pytest.mark.parametrize("name", [f"{source}-{n}" for source in REAL for n in REAL[source]])
def test_real_pictures(name):
    records = map(json.loads, shared_file("pictures/index.jsonl").read_text("utf-8").splitlines())
    record = next(record for record in records if record["file"].startswith(f"{name}."))
    found = starcage.load(shared_file(f"pictures/{record['file']}"))
    assert found == [starcage.parse(record["puzzle"])]
