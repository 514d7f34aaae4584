"""Drawings of variants and added rules, read back as a solver on paper would."""

import re
from itertools import chain, combinations, product
from random import Random
from xml.etree import ElementTree

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, Stardoku, Sum, Table, Words
from starcage._drawing import findings, rule_list, terminal
from starcage._drawing.booklet import Booklet
from starcage._drawing.figure import Overlay
from starcage._drawing.panels import Caption, Edition, Panel
from starcage._drawing.paper import PAPERS
from starcage._drawing.puzzles import figure
from starcage._drawing.shapes import DASHES, INK, TINT, Path, Text, text_width
from starcage._drawing.sheets import sheet
from starcage_common.messages import speaking
from starcage_models.core import descriptions
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.result import Verdict
from support.cli import run
from support.ruled import ruled

TWO_SETS = Stardoku(
    1,
    ["AABBB", "AABBB", "CCCDD", "CCEDD", "EEEEE"],
    second_grid=["ABBBB", "AABCC", "DABCC", "DDDDC", "EEEEE"],
)
OPEN = Stardoku(1, ["." * 6] * 6)


def blank(height, width, **variant):
    cage = Cage(product(range(height), range(width)), "?", None)
    return Calcudoku((height, width), [cage], **variant)


def words_of(drawing):
    return " ".join(shape.text for shape in drawing.shapes if isinstance(shape, Text))


def cells_in(text):
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", text)]


def said(puzzle, rule):
    return str(descriptions.in_full(puzzle, rule))


def assert_fits(drawing):
    """Everything is on the paper, and no two texts meet."""
    boxes = []
    for shape in drawing.shapes:
        if isinstance(shape, Text):
            width = text_width(shape.text, shape.size, shape.bold)
            left = shape.x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            boxes.append((left, shape.y - 0.72 * shape.size, left + width, shape.y, shape.text))
            points = boxes[-1][:2], boxes[-1][2:4]
        else:
            points = chain(*shape.pieces)
        assert all(0 <= x <= drawing.width and 0 <= y <= drawing.height for x, y in points)
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (a, b)


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku", "words"])
@pytest.mark.parametrize("language", ["en", "nl"])
def test_a_picture_says_the_whole_variant_under_any_title(kind, language):
    with speaking(language):
        for puzzle in (ruled(kind, seed) for seed in range(12)):
            drawing = sheet(puzzle, "My own", "", "")
            assert_fits(drawing)
            shown = words_of(drawing).lower()
            assert "…" not in shown
            assert all(part.lower() in shown for part in puzzle.title.split(", "))
            assert all(said(puzzle, rule).lower() in shown for rule in puzzle._added)


def test_long_digits_stay_in_their_cells():
    puzzle = blank(2, 4, digits=(-999, -2, 29, 300), boxes=(2, 2))
    [solution] = starcage.solve(puzzle).solutions[:1]
    assert_fits(sheet(solution, "", "", ""))
    lines = terminal.figure(puzzle, terminal.Screen(), solution, puzzle.cells).splitlines()
    assert len({*map(len, lines)}) == 1
    shown = re.findall(r">(\S+?)<", "".join(lines).replace("−", "-"))
    assert tuple(map(int, shown)) == solution.values


def test_dashes_run_just_inside_the_second_regions():
    board, *_ = figure(TWO_SETS, 500, Overlay())
    [dashes] = (x for x in board.shapes if isinstance(x, Path) and x.colour == DASHES)
    middles = [((a[0] + b[0]) / 200, (a[1] + b[1]) / 200) for a, b in dashes.pieces]
    region = {cell: cells for cells in TWO_SETS.second_regions for cell in cells}
    for (r, c), (down, right) in product(TWO_SETS.cells, [(0, 1), (1, 0), (0, -1), (-1, 0)]):
        x, y = c + 0.5 + 0.39 * right, r + 0.5 + 0.39 * down
        is_dashed = any(abs(x - a) + abs(y - b) < 0.25 for a, b in middles)
        assert is_dashed == ((r + down, c + right) not in region[r, c])


def test_boxes_are_a_chequer_in_a_tall_frame():
    board, *_ = figure(blank(6, 4, boxes=(3, 2)), 600, Overlay())
    tint, frame = (next(x for x in board.shapes if x.colour == y) for y in (TINT, INK))
    tinted = {(round(y / 100), round(x / 100)) for (x, y), *_ in tint.pieces}
    assert tinted == {*product((0, 1, 2), (2, 3)), *product((3, 4, 5), (0, 1))}
    assert max(frame.pieces[-1]) == (400, 600)


def test_a_terminal_shows_boxes_in_ascii():
    left, right = ([(r, c) for r in range(2) for c in side] for side in ((0, 1), (2, 3)))
    below = Cage(product((2, 3), range(4)), "+", 20)
    puzzle = Calcudoku(4, [Cage(left, "+", 10), Cage(right, "+", 10), below], boxes=(2, 2))
    lines = terminal.draw(puzzle, terminal.Screen(unicode=False)).splitlines()
    assert [lines[n] for n in (1, 6, 7)] == [
        "|10+    #10+    |",
        "+=======+=======+",
        "|20+    :       |",
    ]
    assert "=== along a wall, and ... inside a cage" in lines[-1]


@pytest.mark.parametrize("colour", [False, True])
def test_a_terminal_shows_both_sets_of_regions(colour):
    shown = re.sub(r"\x1b\[.*?m", "", terminal.draw(TWO_SETS, terminal.Screen(colour)))
    first, second = shown.split("The second set")
    assert "".join(re.findall("[A-E]", first)) == "AABBBAABBBCCCDDCCEDDEEEEE"
    assert "".join(re.findall("([A-E])'", second)) == "ABBBBAABCCDABCCDDDDCEEEEE"


def groups_told(board, text):
    """The sets of cells that an entry on one family speaks of."""
    first, *sentences = text.split(". ")
    groups = {frozenset(cells_in(first))}
    for sentence in sentences:
        for part in re.split(r";|, (?=\d|or)", sentence):
            if "any two cells" in sentence:
                down, across = (re.search(rf"(\d+) {x}", part) for x in ("row", "column"))
                apart = [int(x[1]) if x else 0 for x in (down, across)]
                pairs = combinations(board.cells, 2)
                found = [(a, b) for a, b in pairs if [abs(a[i] - b[i]) for i in (0, 1)] == apart]
            elif "slide" in sentence:
                moves = product(range(-9, 9), repeat=2)
                found = [[(r + y, c + x) for r, c in cells_in(part)] for y, x in moves]
            else:
                found = [cells_in(part)]
            groups |= {frozenset(cells) for cells in found if {*cells} <= {*board.cells}}
    return groups


@pytest.mark.parametrize("seed", range(30))
def test_a_family_of_rules_is_told_exactly(seed):
    rng, board = Random(seed), blank(5, 6)
    size, groups = rng.choice([2, 2, 3]), set()
    for _ in range(4):
        shape, other_way = rng.sample(list(product(range(3), range(4))), size), rng.choice([1, -1])
        for y, x, way in product(range(-4, 9), range(-4, 9), {1, other_way}):
            if (cells := {(r + y, way * c + x) for r, c in shape}) <= {*board.cells}:
                groups.add(frozenset(cells))
    kept = rng.sample(sorted(map(sorted, groups)), len(groups) - rng.choice([0, 1, 2]))
    puzzle = board.with_rules(*(Different(x, name=["a move", None][seed % 2]) for x in kept))
    [entry] = rule_list.entries(puzzle, 10_000)
    assert groups_told(board, entry) == {*map(frozenset, kept)}


def test_a_rule_with_a_direction_keeps_it():
    pairs = [((r, c + 1), (r, c)) for r in range(4) for c in range(3)]
    puzzle = blank(4, 4).with_rules(*(Sum(x, at_least=-1, weights=(1, -1)) for x in pairs))
    assert rule_list.entries(puzzle, 1000) == [
        "Rules 1 to 12: r1c2 − r1c1 is at least −1. "
        "The same holds for these, wherever on the board you slide them: r1c2 and r1c1."
    ]


def test_a_table_is_called_a_gap_only_if_it_has_every_place():
    rows = [[int(c in (start, start + 3)) for c in range(6)] for start in range(3)]
    assert said(OPEN, Table(OPEN.columns[1], rows)) == "column 2 has 2 stars with 2 cells between"
    assert said(OPEN, Table(OPEN.rows[0], rows[1:])) == (
        "among the cells of row 1, the stars are in exactly r1c2 and r1c5; or r1c3 and r1c6"
    )


@pytest.mark.parametrize("number", [7, 20, 30, 35])
def test_a_long_table_is_listed_by_its_rows_or_by_those_that_it_lacks(number):
    every = set(product(range(1, 7), repeat=2))
    rows = Random(number).sample(sorted(every), number)
    text = said(blank(6, 6), Table([(0, 0), (3, 3)], rows)).partition("order")[2]
    listed = {(int(a), int(b)) for a, b in re.findall(r"(\d) (\d)", text)}
    assert (every - listed if "anything but" in text else listed) == {*rows}


def test_a_shortened_list_says_so():
    rules = [Sum(pair, at_most=n) for n, pair in enumerate(combinations(OPEN.cells, 2), 1)]
    for count, is_shortened in (20, False), (400, True):
        shown = terminal.draw(OPEN.with_rules(*rules[:count]), terminal.Screen())
        assert ("is shortened" in shown, f"Rule {count}:" not in shown) == (is_shortened,) * 2


def test_a_name_stays_text():
    puzzle = Words("TO").with_rules(Sum([(0, 0), (0, 1)], 9, name="<b>&amp; {x}"))
    texts = [x.text for x in ElementTree.fromstring(puzzle._repr_svg_()).iterfind("{*}text")]
    assert "Rule “<b>&amp; {x}”: T + O is 9." in texts


@pytest.mark.parametrize("paper", PAPERS)
def test_a_booklet_of_variants_fits_its_paper_and_has_true_instructions(paper):
    sums = (Sum(pair, at_most=n) for n, pair in enumerate(combinations(OPEN.cells[:13], 2), 1))
    strips = blank(25, 2), blank(2, 25), Stardoku(1, ["."] * 64, column_stars=64)
    puzzles = [*strips, blank(4, 4), blank(4, 4, repeats=False), OPEN.with_rules(*sums)]
    pages = [*Booklet([Panel(x, Caption("Mine")) for x in puzzles], Edition(paper=paper)).pages()]
    for page in pages:
        assert_fits(page)
    shown = " ".join(map(words_of, pages))
    assert shown.count("Calcudoku:") == 1 and "A number may repeat in a cage." not in shown
    assert "once each" not in shown and "No repeats in a cage." in shown
    assert re.findall(r"Rule (\d+):", shown) == [str(n) for n in range(1, 79)]


def test_a_conflict_says_what_its_boxes_and_rules_are():
    rules = Different([(0, 0), (1, 2)], name="knight"), Sum([(0, 0), (0, 1)], 3)
    puzzle = blank(4, 4, boxes=(2, 2)).with_rules(*rules)
    found = Diagnosis(puzzle, Verdict.NONE, conflict=(puzzle._boxes[1], *puzzle._added_units))
    conflict, *notes = findings.sentences(found)
    assert "box 2; rules “knight”, 2." in conflict
    assert notes == [
        "- Box 2 runs from r1c3 to r2c4.",
        "- Rule “knight” says that r1c1 and r2c3 differ.",
        "- Rule 2 says that r1c1 + r1c2 is 3.",
    ]


def test_many_rules_that_can_be_dropped_are_told_in_few_words():
    pairs = list(combinations(OPEN.cells[:6], 2))
    names = [None] * 6 + ["near", "far"] * 2 + ["near"] * 5
    puzzle = OPEN.with_rules(*(Different(x, name=y) for x, y in zip(pairs, names, strict=True)))
    spare = puzzle._added_units[:4] + puzzle._added_units[5:9] + puzzle._added_units[10:]
    *_, sentence = findings.sentences(Diagnosis(puzzle, Verdict.UNIQUE, droppable=spare))
    assert sentence.endswith(
        "rules 1 to 4, rule 6, rule “far” on r1c2 and r1c5, "
        "rule “near” in any of 7 places (not listed here)."
    )


@pytest.mark.parametrize("command", ["solve", "solve --all", "sample --number 3"])
def test_many_solutions_share_one_list_of_rules(command):
    puzzle = OPEN.with_rules(Sum([(i, i) for i in range(6)], 0, name="the diagonal"))
    shown = run(*command.split(), str(puzzle)).stdout
    assert shown.count("┌") > 1 and shown.count("Rule “the diagonal”: r1c1, r2c2") == 1
