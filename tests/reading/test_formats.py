"""Each format on its own: what it reads, what it writes, and what it refuses."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starcage
from starcage import Cage, Calcudoku, Property, PuzzleError, Stardoku, Words
from starcage_models.core.grid import is_connected
from support.corpus import corpus, shared_file

BOARD = Stardoku(1, ["AABB", "ACCB", "DDCB", "DDDD"])
CAGES = Calcudoku(
    3,
    [
        Cage([(0, 0), (1, 0)], "+", 3),
        Cage([(0, 1), (0, 2)], "/", 3),
        Cage([(1, 1), (2, 1)], "-", 1),
        Cage([(1, 2), (2, 2)], "*", 2),
        Cage([(2, 0)], "", 3),
    ],
)
# The walls of BOARD: upright 010 101 011 000; flat by rows 0110 1100 0011,
# and by columns 010 110 101 001.
SBN = "441WLOMf"
LINK = "https://puzz.link/p?starbattle/4/4/1/am0dgo"
# The walls of CAGES: upright 10 11 11; flat by columns 01 10 10; closing 1.
KEEN = "3:_a_3a_aa,a3d3s1m2a3"


@pytest.mark.parametrize(
    "text",
    [
        "1\nAABB\nACCB\nDDCB\nDDDD",
        "1\n10 10 2 2\n10 3 3 2\n4 4 3 2\n4 4 4 4",
        "1122\n1332\n4432\n4444",
        "1,1,2,2\n1,3,3,2\n4,4,3,2\n4,4,4,4",
        "red red blue blue\nred tan tan blue\npink pink tan blue\npink pink pink pink",
        "aaAA\nabbA\nBBbA\nBBBB",
        "4 4 1\n1 1 2 2\n1 3 3 2\n4 4 3 2\n4 4 4 4",
        "1,1,2,2,1,3,3,2,4,4,3,2,4,4,4,4",
        "[[0,0,1,1],[0,2,2,1],[3,3,2,1],[3,3,3,3]]",
        "[\n['A','A','B','B'],\n['A','C','C','B'],\n['D','D','C','B'],\n['D','D','D','D',],\n];",
        '["AABB", "ACCB", "DDCB", "DDDD"]',
        "🟥🟥⬜\ufe0f⬜\n🟥🟩🟩⬜\n⬛\ufe0f⬛🟩⬜\ufe0f\n⬛⬛⬛⬛",
        SBN,
        "441eLOMf0120~history",
        LINK,
        "pzv.jp/p.html?starbattle_play/4/4/1/am0dgo/",
        f"Try this one: <{LINK}>.",
    ],
)
def test_every_form_of_a_stardoku_gives_the_same_board(text):
    assert starcage.parse(text) == BOARD


@pytest.mark.parametrize(
    "text",
    [
        "A B B\nA C D\nE C D\n\nA 3+\nB 3/\nC 1-\nD 2*\nE 3",
        "ABB\nACD\nECD\nA 3+\nB 3÷\nC 1−\nD 2×\nE 3=",
        "ABB\nACD\nECD\n\nClues:\na: 3+\nb: 3:\nc: 1–\nd: 2x\ne: 3",
        "A + 3\nB : 3\nC - 1\nD X 2\nE = 3\n\nA B B\nA C D\nE C D",
        "1 2 2\n1 3 4\n5 3 4\n\n1 3+\n2 3/\n3 1-\n4 2*\n5 3",
        "3 3\n3+ 3/ .\n- 1- 2*\n3 . .\n1 2 2\n1 3 4\n5 3 4",
        "# 3\n+ 3 A1 B1\n/ 3 A2 A3\n- 1 B2 C2\n* 2 B3 C3\n! 3 C1",
        "3\n3 + A1 A2\n3 / B1 C1\n1 - B2 B3\n2 * C2 C3\n3 = A3",
        KEEN,
        "3dhm:_a___a_aa,a3d3s1m2a3",
    ],
)
def test_every_form_of_a_calcudoku_gives_the_same_cages(text):
    assert starcage.parse(text) == CAGES


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("Merry Xmas, to all!", Words("MERRY XMAS TO ALL")),
        ("“It’s  on” – Noël.", Words("ITS ON NOËL")),
        ("two:prime four ten:CUBE", Words("TWO FOUR TEN", ["prime", "square", "cube"])),
        ("TO :leading-zeros", Words("TO", leading_zeros=True)),
        ("EELWORM", Words("EELWORM")),  # It starts as an SBN does.
    ],
)
def test_a_sentence_may_have_any_case_and_punctuation(text, puzzle):
    assert starcage.parse(text) == puzzle


def test_a_small_grid_of_numbers_is_not_taken_for_a_janko_header():
    puzzle = starcage.parse("2 2\n3 4\n\n2 3+\n3 1\n4 2")
    assert [cage.clue for cage in puzzle.cages] == ["3+", "1", "2"]
    assert len(starcage.parse("2 2\n1 2\n2 1\n1 2\n3 4").cages) == 4
    assert len(starcage.parse("2 2\n1 3\n2 .\n1 2\n3 3").cages) == 3


def test_options_overrule_the_text():
    assert starcage.parse(SBN, stars=2).stars == 2
    words = starcage.parse("TO BE:prime", property="cube", leading_zeros=True)
    assert words == Words("TO BE", ["cube", "prime"], leading_zeros=True)


@pytest.mark.parametrize(
    ("puzzle", "format", "text"),
    [
        (BOARD, "sbn", SBN),
        (BOARD, "puzzlink", LINK),
        (BOARD, "janko", "4 4 1\n1 1 2 2\n1 3 3 2\n4 4 3 2\n4 4 4 4"),
        (CAGES, "keen", KEEN),
        (CAGES, "janko", "3 3\n3+ 3/ .\n. 1- 2*\n3 . .\n1 2 2\n1 3 4\n5 3 4"),
        (Words("TO"), "json", '{"kind": "words", "puzzle": "TO"}'),
    ],
)
def test_a_writer_gives_the_text_that_its_format_defines(puzzle, format, text):
    assert starcage.convert(puzzle, format) == text


def test_keen_writes_25_gaps_as_a_symbol_without_a_wall():
    whole = Calcudoku(5, [Cage([(r, c) for r in range(5) for c in range(5)], "+", 75)])
    assert starcage.convert(whole, "keen") == "5:yo,a75"  # 25 + 15 gaps, and the closing wall.


@pytest.mark.parametrize(
    ("text", "format", "cause"),
    [
        ("1\nAB\nBA", "sbn", "region A, which is split"),
        ("1\nA@\nBB", "puzzlink", "blocked cell"),
        ("AA\nBB\n\nA 3\nB 3+", "keen", "hide the operator of cage A"),
        ("AA\nAB\n\nA 1-\nB 1", "keen", "two cells only"),
        (SBN, "keen", "use text, json, sbn, puzzlink, janko"),
        (SBN, "pdf", "not a format to write"),
    ],
)
def test_a_writer_refuses_what_its_format_cannot_hold(text, format, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.convert(starcage.parse(text), format)


def labels(count):
    """Among them, those that look like numbers, operators, clues and the start of an SBN."""
    alphabets = st.sampled_from([("1234We", 1), ("AaxX123", 2), ("0123456789", 2), ("#@ é,A", 3)])
    return alphabets.flatmap(
        lambda a: (
            st.lists(
                st.text(a[0], min_size=1, max_size=a[1]),
                min_size=count,
                max_size=count,
                unique=True,
            )
            if count <= len(a[0]) ** a[1] // 2
            else st.just([str(n) for n in range(count)])
        )
    )


@st.composite
def stardokus(draw):
    size = draw(st.integers(1, 6))
    names = draw(labels(size))
    extra = size * size - size
    rest = draw(st.lists(st.sampled_from([*names, None]), min_size=extra, max_size=extra))
    cells = draw(st.permutations(names + rest))
    if draw(st.booleans()):  # Connected, so that the wall formats take it.
        cells = [names[i // size] for i in range(size * size)]
        for index in draw(st.sets(st.integers(0, max(extra - 1, 0)), max_size=extra)):
            cells[index] = cells[index + size] if index % size else cells[index]
    return Stardoku(draw(st.integers(1, 12)), [cells[i * size :][:size] for i in range(size)])


@st.composite
def calcudokus(draw):
    size = draw(st.integers(1, 5))
    groups = {}
    for index in range(size * size):
        groups.setdefault(
            index - draw(st.integers(0, 1)) * draw(st.sampled_from([1, size])), []
        ).append(divmod(index, size))
    operators = st.sampled_from(draw(st.sampled_from([["+", "*"], ["+", "-", "*", "/", ""]])))
    targets = st.integers(0, 9) | st.integers(0, 10**30)
    named = zip(groups.values(), draw(labels(len(groups))), strict=True)
    return Calcudoku(size, [Cage(cells, draw(operators), draw(targets), x) for cells, x in named])


@st.composite
def sentences(draw):
    words = draw(st.lists(st.text("AEWSPÉЖ", min_size=1, max_size=8), min_size=1, max_size=5))
    return Words(words, [draw(st.sampled_from(Property)) for _ in words], draw(st.booleans()))


def formats_that_hold(puzzle):
    if puzzle.kind == "words" or not puzzle.labels:
        return {"text", "json"}
    has_walls = all(is_connected(unit.cells) for unit in puzzle.units)
    if puzzle.kind == "stardoku":
        fits, names = not puzzle.blocked, {"sbn", "puzzlink"}
    else:
        long_signs = {1: ("",), 2: ("+", "-", "*", "/")}
        fits = all(c.operator in long_signs.get(len(c.cells), ("+", "*")) for c in puzzle.cages)
        names = {"keen"}
    return {"text", "json", "janko"} | (names if has_walls and fits else set())


@settings(max_examples=150)
@given(stardokus() | calcudokus() | sentences())
def test_what_is_written_reads_back_as_the_same_puzzle(puzzle):
    for format in "text", "json", "sbn", "puzzlink", "keen", "janko":
        if format in formats_that_hold(puzzle):
            assert starcage.parse(starcage.convert(puzzle, format)) == puzzle
        else:
            with pytest.raises(PuzzleError):
                starcage.convert(puzzle, format)


@pytest.mark.parametrize("names", ["1X 1", "ABC 1X", "red blue", "1x 2x 3x 4x", "r1c1 r2c2 r3c3 B"])
def test_labels_that_look_like_something_else_read_back(names):
    grid = [[label] * len(names.split()) for label in names.split()]
    rows = Stardoku(1, grid)
    cages = [Cage(row, "+", 3, label) for row, label in zip(rows.rows, rows.labels, strict=True)]
    for puzzle in rows, Calcudoku(rows.size, cages):
        assert starcage.parse(str(puzzle)) == puzzle


@pytest.mark.parametrize("names", ["1x 2x 3x 4x", "r1c1 r2c2 r3c3 r4c4", "1 2 X 11 12"])
def test_a_stored_stardoku_whose_rows_look_like_cages_opens(names):
    grid = [names.split()] * len(names.split())
    assert starcage.parse("\n".join(["1", *map(" ".join, grid)])) == Stardoku(1, grid)


@pytest.mark.parametrize("format", ["text", "janko", "puzzlink"])
def test_the_largest_board_reads_back(format):
    board = Stardoku(15, [[str(column) for column in range(64)]] * 64)
    assert starcage.parse(starcage.convert(board, format)) == board


def test_every_worked_example_gives_its_recorded_result():
    for line in shared_file("inputs.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        if "error" in record:
            with pytest.raises(PuzzleError):
                starcage.parse(record["puzzle"])
        else:
            result = starcage.count(starcage.parse(record["puzzle"]), engine="backtrack")
            assert result.count == record["count"], record["id"]


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("stardoku-10", "sbn"),
        ("stardoku-21", "sbn"),
        ("stardoku-janko", None),
        ("queens", None),
        ("calcudoku-janko", None),
        ("calcudoku-keen", None),
    ],
)
def test_published_solutions_fit_the_puzzles_as_they_are_read(name, format):
    for record in corpus(name):
        puzzle = starcage.parse(json.dumps(record))
        if "solution" in record:
            assert starcage.check(puzzle, json.dumps(record["solution"])) == []
        if format:
            assert starcage.convert(puzzle, format) == record["puzzle"]
