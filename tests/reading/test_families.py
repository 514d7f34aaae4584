"""The forms in which other authors keep their puzzles. Each is written from a known board."""

import json
import re

import pytest

import starcage
from starcage_reading import parse_entry, read_entries, reading_options
from support.corpus import shared_file
from support.families import CAGE_FORMS, CAGES, REGION_FORMS, REGIONS, ROWS, cage_lines, pairs


def entries(text):
    return list(read_entries(text + "\n", reading_options()))


@pytest.mark.parametrize("name", CAGE_FORMS)
def test_each_form_of_a_calcudoku_gives_its_cages(name):
    assert [entry.puzzle or entry.error for entry in entries(CAGE_FORMS[name])] == [CAGES]


@pytest.mark.parametrize("name", REGION_FORMS)
def test_each_form_of_a_stardoku_gives_its_regions(name):
    assert [entry.puzzle or entry.error for entry in entries(REGION_FORMS[name])] == [REGIONS]


@pytest.mark.parametrize("name", CAGE_FORMS | REGION_FORMS)
def test_a_form_that_lost_a_line_never_gives_another_board(name):
    lines = (CAGE_FORMS | REGION_FORMS)[name].split("\n")
    for lost in range(len(lines)):
        for entry in entries("\n".join(lines[:lost] + lines[lost + 1 :])):
            lost_its_operator = "hide it" in " ".join(entry.notes)
            assert entry.puzzle in (None, CAGES, REGIONS) or lost_its_operator, lost


def test_the_shared_examples_are_read_or_refused():
    for line in shared_file("forms.jsonl").read_text("utf-8").splitlines():
        form = json.loads(line)
        found = parse_entry(form["input"], reading_options()).puzzle
        expected = starcage.parse(form["same_as"]) if "same_as" in form else None
        assert found == expected or (found is None and form.get("optional")), form["id"]


def test_a_region_in_two_pieces_is_read_under_any_key():
    rows = [[*row] for row in ROWS]
    rows[0][0], rows[5][5], rows[0][5], rows[5][0] = 5, 0, 3, 2
    for key in "colorRegions", "patches":
        assert starcage.parse(json.dumps({"stars": 1, key: rows})) == starcage.Stardoku(1, rows)


def test_a_document_may_hold_several_puzzles():
    text = f"easy = {ROWS}\nhard = {[row[::-1] for row in ROWS]}\nagain = {CAGE_FORMS['JSON']}"
    assert [(entry.id, entry.puzzle.kind) for entry in entries(text)] == [
        ("puzzle:1", "stardoku"),
        ("puzzle:2", "stardoku"),
        ("puzzle:3", "calcudoku"),
    ]


@pytest.mark.parametrize("key", ["stars", "starsPerRow", "num_stars", "k"])
def test_a_star_count_beside_the_regions_is_taken(key):
    assert starcage.parse(json.dumps({key: 2, "board": {"regions": ROWS}})).stars == 2


def test_a_setting_may_hide_the_operators():
    text = json.dumps({"options": {"showOperators": False}, **json.loads(CAGE_FORMS["JSON"])})
    assert {cage.operator for cage in starcage.parse(text).cages} == {""}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("import os\nprint(os.name)\nx = [1, 2]\ny = {}\nend", "looks like data or code"),
        ("name: week\nlevels:\n- easy: 1\n- hard: 2\nnotes:\n- none", "looks like data or code"),
        ("12 7\n3 9 4 1 18\n5\n77 2 6\n1 1 2 3 5 8 13", "looks like rows of numbers"),
        ('{"cages": []}', "a square array of labels, or a list of cages"),
        (cage_lines("{op} {t} {cells}", pairs).replace("+ 9", "~ 9"), "'~' is not an operator"),
        (cage_lines("{op} {t} {cells}", pairs).replace(" 1,1", ""), r"\(1,1\) is in no cage"),
        (CAGE_FORMS["JSON"].replace('"+"', "1"), "not an operator|needs a"),
        ("AA\nBB\n\nA -1+\nB 3+\ndigits -1..1", "3 digits, but the board needs 2"),
        ("AAB\nCCB\n\nA 3+\nB 3+\nC 3+", "not square"),
        ("1\n0##0\n0000\n#00#\n0000", "without regions"),
        ("https://puzz.link/p?starbattle/v:/5/5/1/00000000", "variant rules"),
        ("https://www.puzzle-star-battle.com/?size=5", "screenshot"),
        ("linkedin.com/games/queens", "screenshot"),
        (
            "key: &a0 [1]\n" + "".join(f"key{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)),
            "past the limit",
        ),
        ("key: " + "[" * 100_000, "nested too deeply"),
    ],
    ids=range(15),
)
def test_what_is_not_read_gets_one_error_that_says_why(text, cause):
    (entry,) = entries(text)
    assert re.search(cause, entry.error)


def test_nothing_in_a_document_is_executed(tmp_path):
    mark = tmp_path / "ran"
    for text in (
        f"key: !!python/object/apply:os.mkdir ['{mark}']\n- a",
        f"x = [open('{mark}', 'w')]",
    ):
        entries(text)
    assert not mark.exists()


def test_a_board_counts_once_in_a_record_but_each_time_in_a_list():
    assert len(entries(json.dumps({"regions": ROWS, "colours": ROWS}))) == 1
    assert len(entries(json.dumps({"levels": [{"regions": ROWS}] * 3}))) == 3


@pytest.mark.parametrize("sentence", ["AABBACCBDDCBDDDD", "AABB ACCB DDCB DDDD"])
def test_a_sentence_that_looks_like_a_board_reads_back(sentence):
    assert starcage.parse(sentence).kind == "stardoku"
    assert starcage.parse(str(starcage.Words(sentence))) == starcage.Words(sentence)
