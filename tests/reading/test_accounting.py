"""Each key and line beside a board is obeyed, is harmless, or is an error that names it."""

import json
import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import starcage
from starcage import PuzzleError, Stardoku, Words
from starcage_reading import parse_entry, read_entries, reading_options
from support.cli import records, run
from support.collections import LINES, PARAGRAPHS, VALUES, rows
from support.corpus import corpus
from support.families import CAGES, LETTERS, REGIONS, ROWS, SOLVED, cage_lines

BOARDS = {"stardoku": REGIONS, "calcudoku": CAGES}
STARS = [[0, 2], [1, 0], [2, 3], [3, 5], [4, 1], [5, 4]]
DOTS = ["..*...", *["......"] * 5]
LATIN = [list(map(int, row.split())) for row in SOLVED.split("\n")]


def varied(board, ending):
    return starcage.parse(f"{board}\n{ending}")


HOLED = Stardoku(1, [[None, *ROWS[0][1:]], *ROWS[1:]])
RULE_KEYS = {
    "stardoku": [
        ({"givens": "r1c3=*"}, varied(REGIONS, "given r1c3=*")),
        ({"givens": [[0, 2, 1], [1, 1, 0]]}, varied(REGIONS, "given r1c3=* r2c2=x")),
        ({"prefilled": [{"row": 6, "col": 5}]}, varied(REGIONS, "given r6c5=*")),
        ({"options": {"fixedStars": DOTS}}, varied(REGIONS, "given r1c3=*")),
        ({"blocked": [[0, 0]]}, HOLED),
        ({"holes": ["r1c1"]}, HOLED),
        ({"givens": [[2, 3]]}, "from 0 or from 1"),
        ({"givens": 2}, "'givens' is not understood"),
        ({"stars": "two"}, "'stars' is not understood"),
        ({"stars": 1, "starsPerColumn": 2}, "as 1 and as 2"),
        ({"toroidal": True}, "'toroidal' names a rule"),
        ({"rules": {"antiKnight": 1}}, "'antiKnight' names a rule"),
        ({"variant": "Diagonal"}, "'Diagonal' names a rule"),
        ({"shaded": [[1, 1], [2, 2]]}, "'shaded' holds cells"),
        ({"start": DOTS}, "'start' holds a grid"),
        ({"digits": [1, 2]}, "does not fit a puzzle of the kind stardoku"),
    ],
    "calcudoku": [
        ({"givens": "r1c1=2"}, varied(CAGES, "given r1c1=2")),
        ({"givens": [[2, 0, 0, 0], *[[0] * 4] * 3]}, varied(CAGES, "given r1c1=2")),
        ({"digits": [0, 1, 2, 3]}, varied(CAGES, "digits 0-3")),
        ({"first_digit": 0}, varied(CAGES, "digits 0-3")),
        ({"options": {"digitSetting": "FIRST_DIGIT_ZERO"}}, varied(CAGES, "digits 0-3")),
        ({"digits": [1, 2, 3, 5]}, varied(CAGES, "digits 1,2,3,5")),
        ({"digitSetting": "EVEN_NUMBERS"}, "'digitSetting' is not understood"),
        ({"boxes": "2x2"}, CAGES._changed(boxes=(2, 2))),
        ({"allowRepeats": False}, CAGES._changed(repeats=False)),
        ({"thermometers": [[[0, 0], [0, 1]]]}, "'thermometers' names a rule"),
        ({"blocked": [[0, 0]]}, "does not fit a puzzle of the kind calcudoku"),
    ],
}
RULE_LINES = {
    "stardoku": [
        ("given r1c3=*", varied(REGIONS, "given r1c3=*")),
        ("blocked: r1c1", HOLED),
        ("toroidal: true", "names a rule"),
        ("sum r1c1 r2c2 = 1", REGIONS.with_rules(starcage.Sum([(0, 0), (1, 1)], 1))),
    ],
    "calcudoku": [
        ("digits 0-3", varied(CAGES, "digits 0-3")),
        ("given r1c1=2", varied(CAGES, "given r1c1=2")),
        ("no repeats", CAGES._changed(repeats=False)),
        ("digts 0-3", "looks like a rule"),
    ],
}
HARMLESS = {
    "id": "toroidal-3",
    "author": "J. Knight",
    "date": "2026-01-01",
    "level": {"stars": 4},
    "colours": [[1, 2, 3], [3, 2, 1]],
    "userMarks": [[0, 0], [1, 1]],
    "toroidal": False,
    "givens": [],
    "rules": "Stars never touch, not even on a diagonal.",
    "shape": [6, 6],
}


def holds(entry, expected):
    if isinstance(expected, str):
        return re.search(expected, entry.error or "")
    return entry.puzzle == expected


def as_record(kind, form):
    value = VALUES[kind][form](BOARDS[kind])
    return value if isinstance(value, dict) else {"board": value}


@pytest.mark.parametrize(
    ("kind", "keys", "expected"), [(kind, *case) for kind in RULE_KEYS for case in RULE_KEYS[kind]]
)
@given(data=st.data(), dump=st.sampled_from([json.dumps, yaml.safe_dump, "LEVELS = {!r}".format]))
def test_a_key_that_changes_the_rules_is_obeyed_or_named(kind, keys, expected, data, dump):
    record = as_record(kind, data.draw(st.sampled_from(list(VALUES[kind]))))
    first, entry, last = read_entries(
        dump([record, record | keys, record]) + "\n", reading_options()
    )
    assert holds(entry, expected), entry.error
    assert first.puzzle == last.puzzle == BOARDS[kind]


@pytest.mark.parametrize(
    ("kind", "line", "expected"), [(kind, *x) for kind in RULE_LINES for x in RULE_LINES[kind]]
)
def test_a_line_that_changes_the_rules_is_obeyed_or_named(kind, line, expected):
    for name, write in (PARAGRAPHS[kind] | LINES[kind]).items():
        text = write(BOARDS[kind])
        entry, last = read_entries(f"{text}\n{line}\n\n{text}", reading_options())
        assert holds(entry, expected), (name, entry.error)
        assert last.puzzle == BOARDS[kind], name


@pytest.mark.parametrize("kind", BOARDS)
def test_what_describes_a_puzzle_is_harmless(kind):
    solution = {"stardoku": {"queens": STARS}, "calcudoku": {"filled": LATIN}}[kind]
    for form in VALUES[kind]:
        text = json.dumps(as_record(kind, form) | HARMLESS | solution)
        assert starcage.parse(text) == BOARDS[kind]


@pytest.mark.parametrize(
    ("record", "puzzle"),
    [
        ({"puzzle": "\n".join(LETTERS), "stars": "2"}, Stardoku(2, LETTERS)),
        ({"puzzle": "TO BE:cube", "property": "prime"}, Words("TO BE", ["prime", "cube"])),
        ({"puzzle": "TO", "leading_zeros": True}, Words("TO", leading_zeros=True)),
        ({"stars": 2, "levels": [{"grid": ROWS, "stars": 1}]}, REGIONS),
        ({"regions": ROWS, "numQueens": 6}, REGIONS),
    ],
)
def test_a_key_holds_wherever_the_board_stands(record, puzzle):
    assert starcage.parse(json.dumps(record)) == puzzle


def test_a_property_that_is_in_the_text_is_not_written_beside_it_again():
    line = json.dumps({"puzzle": "TO:square BE", "property": "prime"})
    converted = run("convert", "-", "--to", "json", stdin=line).stdout
    assert starcage.parse(converted) == Words("TO BE", ["square", "prime"])


@pytest.mark.parametrize("key", ["op", "type", "k2"])
def test_operators_as_numbers_are_not_taken_for_hidden_ones(key):
    codes = ["+-*/".find(cage.operator) for cage in CAGES.cages]
    cages = [
        {key: n, "value": x.target, "cells": x.cells}
        for n, x in zip(codes, CAGES.cages, strict=True)
    ]
    apart = {"grid": rows(CAGES), "targets": [x.target for x in CAGES.cages], key + "s": codes}
    for record in {"cages": cages}, apart:
        with pytest.raises(PuzzleError, match=r"operators, in a code|not a clue"):
            starcage.parse(json.dumps(record))


@pytest.mark.parametrize("bullet", "-*")
def test_a_bullet_is_no_operator(bullet):
    text = cage_lines(bullet + " {t}{sign} {cells}", lambda r, c: f"r{r + 1}c{c + 1}")
    assert starcage.parse(text) == CAGES


def test_a_sign_that_was_lost_in_saving_is_an_error():
    text = cage_lines("{t}{sign} {cells}", lambda r, c: f"r{r + 1}c{c + 1}")
    with pytest.raises(PuzzleError, match=r"line 2: '\?' is not an operator"):
        starcage.parse(text.replace("1-", "1?"))


def test_a_saved_game_with_a_record_for_each_cell_is_one_puzzle():
    cells = [
        {"cellNumber": 4 * r + c, "row": r, "column": c, "value": LATIN[r][c], "userValue": r % 2}
        for r, c in CAGES.cells
    ]
    actions = {"+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY", "/": "DIVIDE"}
    cages = [
        {
            "action": f"ACTION_{actions.get(cage.operator, 'NONE')}",
            "type": "SQUARE",
            "result": cage.target,
            "cellNumbers": [4 * r + c for r, c in cage.cells],
        }
        for cage in CAGES.cages
    ]
    assert starcage.parse(json.dumps({"cells": cells, "cages": cages})) == CAGES


def test_a_star_count_between_two_boards_goes_with_the_one_that_it_touches():
    bare = "\n".join(LETTERS)

    def stars(text):
        return [x.puzzle and x.puzzle.stars for x in read_entries(text, reading_options())]

    assert stars(f"{bare}\n2 stars\n\n{bare}") == [2, 1]
    assert stars(f"{bare}\n\n2 stars\n{bare}") == [1, 2]
    assert stars(f"{bare}\n\n2 stars\n\n{bare}") == [None, None]
    assert stars(f"1 star\n\n{bare}\n\n2 stars\n\n{bare}") == [1, 2]


def test_a_title_above_a_collection_speaks_of_all_its_boards():
    entries = read_entries(f"Toroidal boards\n\n{REGIONS}\n\n{REGIONS}", reading_options())
    assert ["'Toroidal' names a rule" in entry.error for entry in entries] == [True, True]
    entries = read_entries(f"Toroidal\n{REGIONS}\n\nPlain one\n{REGIONS}", reading_options())
    assert [entry.puzzle for entry in entries] == [None, REGIONS]


def test_a_grid_of_marks_below_a_board_is_its_givens_only_if_it_says_so():
    marks = "\n".join(DOTS)
    assert starcage.parse(f"{REGIONS}\n\nGivens:\n{marks}") == varied(REGIONS, "given r1c3=*")
    with pytest.raises(PuzzleError, match="line 9: this holds a grid of this board's size"):
        starcage.parse(f"{REGIONS}\n\n{marks}")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (f"Toroidal Star Battle\n{REGIONS}", "toroidal"),
        (json.dumps({"regions": ROWS, "anti_knight": True}), "antiKnight"),
        (json.dumps({"regions": ROWS, "regions2": [row[::-1] for row in ROWS]}), "regions2"),
        (f"{REGIONS}\ngiven r1c3=?", "given"),
    ],
)
def test_ignore_goes_on_without_a_key_or_a_word(text, word):
    assert parse_entry(text, reading_options()).error
    assert starcage.parse(text, ignore=word) == REGIONS
    (record,) = records(run("solve", "-", "--json", "--ignore", "x", "--ignore", word, stdin=text))
    assert record["verdict"] == "unique"
    assert "was ignored" in " ".join(record["notes"])


def test_no_published_variant_is_read_as_a_plain_puzzle():
    for record in corpus("rules") + corpus("killer") + corpus("gaps"):
        entry = parse_entry(json.dumps(record), reading_options())
        assert entry.error if "puzzle" not in record else not entry.puzzle._is_plain, record["id"]
