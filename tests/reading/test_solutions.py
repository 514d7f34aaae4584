"""Solutions and positions, as people write them."""

import pytest

import starcage
from starcage import PuzzleError
from starcage_reading import read_position, read_solution, read_text

STARS = starcage.parse("1\nAABB\nACCB\nDDCB\nDDDD")
CAGES = starcage.parse("3:_a_3a_aa,a3d3s1m2a3")
WORDS = starcage.parse("TO ALL")


@pytest.mark.parametrize(
    "text",
    [
        ".*..\n...*\n*...\n..*.",
        "\ufeffSolution:\r\n\r\n  . ★ . .\r\n  . . . ★\r\n  ★ . . .\r\n  . . ★ .\r\n",
        "4 4 1\n- x - -\n- - - x\nx - - -\n- - x -",
        "x*xx\nxxx*\n*xxx\nxx*x",
        "0;1;0;0\n0;0;0;1\n1;0;0;0\n0;0;1;0",
        ".*../...*/*.../..*.",
        "0100000110000010",
        '[\n ".*..",\n "...*",\n "*...",\n "..*."\n]',
        '{"id": "a", "solutions": [[".*..", "...*", "*...", "..*."]]}',
    ],
)
def test_stars_are_read_in_any_notation(text):
    assert str(read_solution(STARS, read_text(text))) == ".*..\n...*\n*...\n..*."


@pytest.mark.parametrize(
    "text",
    [
        "2 3 1\n1 2 3\n3 1 2",
        "231\n123\n312",
        "3 3\n2,3,1\n1,2,3\n3,1,2",
        "231 123 312",
        "2.0,3.0,1.0\n1.0,2.0,3.0\n3.0,1.0,2.0",
        "|2|3|1|\n|--|--|--|\n|1|2|3|\n|3|1|2|",
        '{"solution": [[2, 3, 1], [1, 2, 3], [3, 1, 2]]}',
    ],
)
def test_digits_are_read_with_or_without_separators(text):
    assert read_solution(CAGES, read_text(text)).to_json() == [[2, 3, 1], [1, 2, 3], [3, 1, 2]]


@pytest.mark.parametrize(
    "text", ["81 400", "81, 400!", "TO ALL\n81\n400", "81400", '"81 400"', '{"solution": "81 400"}']
)
def test_a_sentence_is_read_in_digits(text):
    assert str(read_solution(WORDS, text)) == "81 400"


def test_check_names_the_broken_rules():
    assert starcage.check(WORDS, "81 400") == []
    assert [v.rule for v in starcage.check(WORDS, "82 400")] == ["word"]
    assert "row" in [v.rule for v in starcage.check(CAGES, "931\n123\n312")]


@pytest.mark.parametrize(
    ("puzzle", "text", "filled"),
    [
        (STARS, "x*..\n....\n....\n...x", {(0, 0): 0, (0, 1): 1, (3, 3): 0}),
        (STARS, "x...\n....\n....\n....", {(0, 0): 0}),
        (STARS, "", {}),
        (CAGES, "2 . .\n. 0 .\n. . 3", {(0, 0): 2, (2, 2): 3}),
        (WORDS, "8. A.0", {(0, 0): 8, (1, 2): 0}),
    ],
)
def test_a_position_holds_only_the_filled_cells(puzzle, text, filled):
    assert read_position(puzzle, text) == filled


@pytest.mark.parametrize(
    ("read", "puzzle", "text", "cause"),
    [
        (read_solution, STARS, "", "there is no solution"),
        (read_solution, STARS, ".*..\n...*\n*...", "3 rows, but the board has 4"),
        (read_solution, STARS, ".*..\n...*\n*...\n..*.\n....", "5 rows"),
        (read_solution, STARS, ".*..\n..*\n*...\n..*.", "line 2: this row has 3 cells, not 4"),
        (read_solution, STARS, ".*..\n...*\n%...\n..*.", "line 3: '%' means nothing here"),
        (read_solution, STARS, '{"solutions": []}', 'holds no "solution"'),
        (read_solution, CAGES, "231\n1.3\n312", "line 2: '.' means nothing here"),
        (read_solution, WORDS, "81", "1 number, but the sentence has 2 words"),
        (read_solution, WORDS, "814 00", "TO takes 2 digits"),
        (read_position, STARS, "-x--\n----\n----\n----", "a star or a cross"),
        (read_position, CAGES, "4..\n...\n...", "r1c1 holds 4, but the digits are 1 to 3"),
    ],
)
def test_what_does_not_fit_the_puzzle_is_refused(read, puzzle, text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(puzzle, text)


def test_a_missing_file_is_not_read_as_a_solution():
    with pytest.raises(PuzzleError, match=r"answer\.txt: there is no such file"):
        read_text("answer.txt")
