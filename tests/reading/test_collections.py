"""One answer for each board, in order, whatever is wrong with the others."""

import json
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starcage
from starcage_reading import read_entries, reading_options, splitting, writing
from support.collections import (
    DOCUMENTS,
    LINES,
    PARAGRAPHS,
    VALUES,
    with_a_faulty_value,
    with_a_slip,
)
from support.corpus import shared_file

SIZES = {"stardoku": (5, 6, 8), "calcudoku": (4, 5, 6)}
TEXTS = [
    pytest.param(kind, write, joint, id=f"{kind}: {name}")
    for forms, joint in ((PARAGRAPHS, "\n\n"), (LINES, "\n"))
    for kind in forms
    for name, write in forms[kind].items()
]
DATA = [
    pytest.param(kind, write, id=f"{kind}: {name}")
    for kind in VALUES
    for name, write in VALUES[kind].items()
]
SEEDS = st.integers(0, 10**6).map(Random)

# Two boards with the same labels, so that the clues of each fit the other's grid.
GRIDS = "A B B\nA C D\nE C D", "A A B\nC D B\nC D E"
CLUES = "A 3+\nB 3/\nC 1-\nD 2/\nE 3", "A 3+\nB 4+\nC 5+\nD 4+\nE 2"
FIRST, SECOND = (starcage.parse(f"{x}\n\n{y}") for x, y in zip(GRIDS, CLUES, strict=True))
STARS = starcage.parse("1\nAABB\nACCB\nCCDB\nDDDD")


@cache
def boards_of(kind):
    return [starcage.generate(kind, size, seed=seed) for size in SIZES[kind] for seed in range(3)]


def puzzles(text):
    return [entry.puzzle for entry in read_entries(text + "\n", reading_options())]


def but(items, place):
    return items[:place] + items[place + 1 :]


@pytest.mark.parametrize(("kind", "write", "joint"), TEXTS)
@settings(max_examples=15)
@given(random=SEEDS)
def test_a_slip_in_a_text_costs_only_its_own_board(kind, write, joint, random):
    boards, place = random.sample(boards_of(kind), 3), random.randrange(3)
    texts = list(map(write, boards))
    assert puzzles(joint.join(texts)) == boards
    texts[place] = with_a_slip(texts[place], random)
    found = puzzles(joint.join(texts))
    if texts[place].count("\n\n") > write(boards[place]).count("\n\n") and len(found) == 4:
        assert found.pop(place) is None  # A blank line may leave two faulty halves.
    assert but(found, place) == but(boards, place)


@pytest.mark.parametrize(("kind", "write"), DATA)
@settings(max_examples=15)
@given(random=SEEDS, document=st.sampled_from(list(DOCUMENTS)))
def test_a_faulty_value_in_data_costs_only_its_own_board(kind, write, random, document):
    boards, place = random.sample(boards_of(kind), 3), random.randrange(3)
    items = list(map(write, boards))
    assert puzzles(DOCUMENTS[document](items)) == boards
    items[place] = with_a_faulty_value(items[place], random)
    assert but(puzzles(DOCUMENTS[document](items)), place) == but(boards, place)


@pytest.mark.parametrize(("kind", "write", "joint"), TEXTS)
def test_what_is_converted_reads_back_as_the_same_puzzles(kind, write, joint):
    boards = boards_of(kind)[::3]
    entries = list(read_entries(joint.join(map(write, boards)), reading_options()))
    for format in writing.written_formats(kind):
        named = writing.takes_id_lines(format)
        texts = (
            writing.write_entry(x.id, x.puzzle, x.record, format, named=named) for x in entries
        )
        assert puzzles("\n".join(texts)) == boards


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ("g0 c0 g1 c1 g0 c0", [FIRST, SECOND, FIRST]),
        ("c0 g0 c1 g1", [FIRST, SECOND]),
        ("g0 c0 c1 g1", [FIRST, SECOND]),
        ("g0 c0 g1 g0 c0", [FIRST, None, FIRST]),
        ("g0 c0 c1 g0 c0", [FIRST, None, FIRST]),
        ("g0 c0 g1", [FIRST, None]),
        ("c0 g0 g1 c0 g0", [FIRST, None, FIRST]),
        ("s c0 g0", [STARS, FIRST]),
        ("c0 g1 c1", [None, None]),  # Either grid may be the one that is missing.
    ],
)
def test_clues_stay_with_their_grid_when_a_whole_block_is_lost(parts, expected):
    blocks = {"s": str(STARS)} | dict(zip(["g0", "g1", "c0", "c1"], GRIDS + CLUES, strict=True))
    assert puzzles("\n\n".join(map(blocks.get, parts.split()))) == expected


@pytest.mark.parametrize("order", [1, -1])
def test_a_long_collection_is_cut_between_its_puzzles(monkeypatch, order):
    monkeypatch.setattr(splitting, "BATCH", 50)
    texts = ["\n\n".join(pair[::order]) for pair in zip(GRIDS, CLUES, strict=True)]
    assert puzzles("\n\n".join(texts * 20)) == [FIRST, SECOND] * 20
    sentences = ["TO ALL", "ONE", "TWO", "SIX", "MERRY XMAS", ""] * 30
    assert puzzles("\n".join(sentences)) == [starcage.Words(x) for x in sentences if x]


@pytest.mark.parametrize("first", ["none", "to be drawn", "**AABBACCBCCDBDDDD**"])
def test_a_spreadsheet_with_a_title_and_a_faulty_first_board(first):
    text = f"Weekly report,,\n,,\nID,Stars,Board\na,1,{first}\nb,1,AABBACCBCCDBDDDD\n"
    found = [(entry.id, entry.puzzle) for entry in read_entries(text, reading_options())]
    assert found == [("a", None), ("b", STARS)]


@pytest.mark.parametrize(
    "puzzle",
    [
        starcage.Words("HOLES", ["prime"]),
        starcage.Words("STARS", leading_zeros=True),
        starcage.Words("ROW AABBACCBCCDBDDDD"),
    ],
    ids=str,
)
def test_a_sentence_reads_back_though_it_looks_like_a_key_or_a_board(puzzle):
    assert puzzles(str(puzzle)) == [puzzle]


def test_a_row_of_a_faulty_square_is_no_board():
    rows = [[(3 * column + row) % 16 for column in range(16)] for row in range(15)]
    found = puzzles(json.dumps({"stars": 1, "regions": [*rows, STARS.layout]}))
    assert [board.size for board in found] == [16]


def test_the_shared_misreads_are_read_rightly():
    for line in shared_file("misreads.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        expected = [text and starcage.parse(text) for text in case["expected"]]
        assert puzzles(case["input"]) == expected, case["id"]
