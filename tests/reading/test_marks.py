"""Marks in a picture are givens or a player's, as the picture shows or the user says."""

import pytest

import starcage
from starcage import Cage, Calcudoku, Stardoku
from starcage_reading import reading_options
from starcage_reading.entries import read_picture
from starcage_reading.pictures.marks import UnclearMarks
from starcage_reading.pictures.reading import DoubtfulPicture
from support.cli import records, run
from support.pictures import Style, drawn, encoded
from support.serving import CAGES

PRINT = Style(cell=72)
FOUR = starcage.parse(CAGES)
# The halves of 1234 / 2143 / 3412 / 4321. In each, the two digits may swap.
SUMS = [[3, 7], [3, 7], [7, 3], [7, 3]]
HALVES = Calcudoku(
    4, [Cage([(r, 2 * c), (r, 2 * c + 1)], "+", SUMS[r][c]) for r in range(4) for c in (0, 1)]
)
DIGITS = {(0, 0): 1, (0, 3): 4, (2, 1): 4, (3, 2): 2}
ROWS = Stardoku(1, [letter * 5 for letter in "ABCDE"])
STARS = {(0, 0): 1, (1, 2): 1, (2, 4): 1, (4, 1): 0}
LOOSE = pytest.mark.parametrize(
    ("bare", "marks"), [(HALVES, DIGITS), (ROWS, STARS)], ids=["1", "*"]
)


def seen(picture, **said):
    (found,) = read_picture(encoded(picture, compress_level=1), reading_options(**said))
    return found


def written(marks, colour):
    """For `over`."""

    def write(canvas):
        for (row, column), digit in marks.items():
            canvas.text(column + 0.5, row + 0.62, str(digit), 0.5, colour, "mm")

    return [write]


@LOOSE
def test_marks_that_change_the_verdict_are_asked_about(bare, marks):
    given, picture = bare._changed(givens=marks), drawn(bare, PRINT, marks)
    assert (starcage.solve(bare).verdict, starcage.solve(given).verdict) == ("multiple", "unique")
    fault = seen(picture)
    assert isinstance(fault, UnclearMarks) and "--marks given" in str(fault)
    assert (fault.reading.puzzle, fault.reading.position) == (bare, marks)
    assert seen(picture, marks="given").puzzle == given
    assert seen(picture, marks="player").puzzle == bare


@pytest.mark.parametrize("colour", ["#2040b0", "#888"])
def test_pen_and_pencil_are_a_players(colour):
    found = seen(drawn(HALVES, PRINT, over=written(DIGITS, colour)))
    assert (found.puzzle, found.position) == (HALVES, DIGITS)


def test_a_players_pen_beside_printed_givens():
    picture = drawn(HALVES, PRINT, DIGITS, over=written({(1, 1): 3}, "#2040b0"))
    found = seen(picture, marks="given")
    assert (found.puzzle.givens, found.position) == (DIGITS, {(1, 1): 3})


def test_a_mistake_may_be_a_misprint_unless_a_player_has_been_at_work():
    wrong = {(3, 3): 3}
    assert isinstance(seen(drawn(FOUR, PRINT, wrong)), UnclearMarks)
    assert seen(drawn(FOUR, PRINT, wrong, pencil={(1, 1): [4, 6, 7]})).puzzle == FOUR


def test_a_hint_takes_unclear_marks_for_the_players(tmp_path):
    drawn(FOUR, PRINT, {(3, 3): 3}).save(path := tmp_path / "played.png")
    assert records(run("hint", path, "--json"))[0]["mistakes"] == [[3, 3]]
    drawn(ROWS, PRINT, STARS).save(path)
    assert run("hint", path).returncode == 0
    assert "--marks" in run("hint", path, "r1c1").stderr  # That position would replace them.


def test_an_illegible_given_is_neither_dropped_nor_guessed():
    def blot(canvas):
        canvas.polygon(1.5, 1.6, [(-0.2, -0.1), (0.1, -0.2), (0.2, 0.1), (0, 0.2), (-0.15, 0.15)])

    fault = seen(drawn(HALVES, PRINT, DIGITS, over=[blot]), marks="given")
    assert isinstance(fault, DoubtfulPicture) and "r2c2" in str(fault)
    assert (fault.reading.puzzle.givens, fault.reading.doubtful_clues) == (DIGITS, ((1, 1),))


def test_givens_count_for_the_choice_of_the_stars():
    bare = Stardoku(2, [letter * 8 for letter in "ABCDEFGH"])  # It has two solutions.
    marks = {(0, 1): 1, (0, 3): 1}
    assert seen(drawn(bare, position=marks), marks="given").puzzle == bare._changed(givens=marks)


@LOOSE
def test_our_own_drawing_of_givens_reads_back(bare, marks, tmp_path):
    starcage.render(given := bare._changed(givens=marks), tmp_path / "own.png")
    assert starcage.load(tmp_path / "own.png") == [given]


def test_our_own_book_gives_each_puzzle_once(tmp_path):
    puzzles = [HALVES._changed(givens=DIGITS), ROWS._changed(givens=STARS)]
    starcage.render(puzzles, tmp_path / "own.pdf", book=True, language="nl")
    assert starcage.load(tmp_path / "own.pdf") == puzzles


@pytest.mark.parametrize("puzzle", [HALVES._changed(givens=DIGITS), ROWS], ids=["bold", "several"])
def test_our_own_drawing_of_a_solution_adds_no_givens(puzzle, tmp_path):
    run("render", "-", "--solution", "-o", tmp_path / "own.png", stdin=str(puzzle))
    assert starcage.load(tmp_path / "own.png") == [puzzle]
