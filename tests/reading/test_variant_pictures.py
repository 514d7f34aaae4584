"""A picture of a variant is refused, for its own cause, and never read as a plain puzzle."""

from dataclasses import replace

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, PuzzleError, Stardoku, Table
from starcage_reading import reading_options
from starcage_reading.entries import read_picture
from support import variant_pictures as extra
from support.pictures import STYLES, captioned, drawn, encoded, photographed
from support.puzzles import board

PRINT = STYLES["print"]
ROOMY = replace(PRINT, margin=1.1)
KILLER = replace(PRINT, inset=0.09, wall_width=0.02, dashed_walls=True, signs=" -x/")

STARS = board(1, "AAABBB ACCBBB ACCDDB EECDDD EEFFFD EEEFFF")
SECOND = board(1, "AABBBB AAACCB DDACCC DDDEEC FDEEEC FFFFEE")
WIDE = Stardoku(
    1, ["AAABBB", "ACCBBB", "ACCDDB", "CCCDDD"], row_stars=1, column_stars=1, region_stars=1
)


def sums(picture, digits=range(1, 5)):
    """Each row has the digits of the row above, moved one place."""
    rows, cages = picture.split(), {}
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            cages.setdefault(label, {})[r, c] = digits[(r + c) % len(digits)]
    listed = [Cage(list(x), "+", sum(x.values())) for x in cages.values()]
    return Calcudoku((len(rows), len(rows[0])), listed, digits=digits)


CAGES = "ABBC ADDC EDFF EGGG"
FOUR = sums(CAGES)
BOXES = extra.box_layout(FOUR, 2, 2)


def seen(picture, **said):
    data = picture if isinstance(picture, bytes) else encoded(picture, compress_level=1)
    found = read_picture(data, reading_options(**said))
    return [str(x) if isinstance(x, PuzzleError) else x.puzzle for x in found]


def is_refused(picture, cause):
    (found,) = seen(picture)
    return isinstance(found, str) and cause in found and "text form" in found


DRAWINGS = {
    "a rectangle": (lambda: drawn(WIDE, STYLES["outlined"]), "4 rows and 6 columns"),
    "no regions": (lambda: drawn(Stardoku(1, ["....."] * 5)), "without regions"),
    "colours against walls": (
        lambda: drawn(STARS, under=[extra.colours(SECOND.layout)]),
        "second way",
    ),
    "dashed regions": (
        lambda: drawn(STARS, over=[extra.walls(SECOND.layout, 0.03, "#26c", dashed=True)]),
        "second way",
    ),
    "gaps": (
        lambda: drawn(STARS, ROOMY, over=[extra.outside("3 12  ", " 2 1 1")]),
        "numbers stand beside",
    ),
    "a diagonal": (lambda: photographed(drawn(STARS, under=[extra.diagonals()]), 1), "diagonal"),
    "a tinted diagonal": (
        lambda: drawn(STARS, under=[extra.shaded([(n, n) for n in range(6)])]),
        "diagonal",
    ),
    "killer": (lambda: drawn(FOUR, KILLER, over=[extra.walls(BOXES, 0.07, "black")]), "boxes"),
    "tinted boxes": (
        lambda: drawn(FOUR, under=[extra.shaded(x for x in FOUR.cells if x[0] // 2 != x[1] // 2)]),
        "boxes",
    ),
    "dots": (lambda: drawn(FOUR, over=[extra.dots((1, 0.5), (2, 2.5), (3.5, 1))]), "one cell to"),
    "a negative clue": (lambda: drawn(FOUR, clues={(0, 0): "-3+"}), "r1c1 is negative"),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_what_is_drawn_for_a_variant_is_named(name):
    draw, cause = DRAWINGS[name]
    assert is_refused(draw(), cause)


@pytest.mark.parametrize(
    ("above", "below", "cause"),
    [
        ("Toroidal puzzle 12", "", "Toroidal"),
        ("", "Use the digits 1, 2, 3, 5", "1, 2, 3, 5"),
        ("Cijfers -2 t/m 1", "", "-2"),
    ],
)
def test_a_caption_that_names_a_variant(above, below, cause):
    assert is_refused(captioned(drawn(FOUR), above, below), cause)


def test_the_plain_rules_name_no_variant():
    picture = captioned(drawn(FOUR), "Puzzle 12: digits 1-4", "No repeats in a row or column.")
    assert seen(picture) == [FOUR]


def test_coordinates_and_large_marks_are_no_variant():
    crosses, coordinates = dict.fromkeys(STARS.cells, 0), extra.outside("123456", "ABCDEF")
    picture = drawn(STARS, replace(ROOMY, cross=0.42), crosses, over=[coordinates])
    assert seen(picture, stars=1) == [STARS]


def test_a_user_may_say_that_the_board_is_plain():
    picture = drawn(STARS, under=[extra.diagonals()])
    assert seen(picture, stars=1, ignore=["variant"]) == [STARS]


def test_a_heading_says_that_the_digits_start_at_zero(tmp_path):
    # From 1 it has solutions too.
    halves = [Cage([(r, c), (r, c + 1)], "-", 1) for r in range(4) for c in (0, 2)]
    puzzle = Calcudoku(4, halves, first_digit=0)
    starcage.render(puzzle, tmp_path / "own.png")
    assert starcage.load(tmp_path / "own.png") == [puzzle]


@pytest.mark.parametrize(
    ("puzzle", "language"),
    [(FOUR._changed(repeats=False), "nl"), (sums(CAGES, [1, 2, 3, 5]), "en")],
)
def test_our_own_picture_of_a_variant_under_another_title(puzzle, language, tmp_path):
    starcage.render(puzzle, tmp_path / "own.png", title="Sunday", language=language)
    assert is_refused((tmp_path / "own.png").read_bytes(), "the text beside the board")


def test_in_our_own_booklet_only_the_variants_are_refused(tmp_path):
    ruled = STARS.with_rules(Table([(0, 0), (3, 3)], [(0, 0), (0, 1), (1, 0)]))
    diagonal = FOUR.with_rules(Different([(0, 0), (1, 1)]))
    starcage.render([SECOND, ruled, diagonal, FOUR], tmp_path / "own.pdf", language="nl")
    first, *refused, last = seen((tmp_path / "own.pdf").read_bytes(), stars=1)
    assert (first, last) == (SECOND, FOUR)
    assert ["extra regel" in cause for cause in refused] == [True, True]
