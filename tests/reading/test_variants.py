"""Variants and added rules, as they are written and read."""

import json
import re
from itertools import product
from random import Random

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, PuzzleError, Stardoku, Sum, Table, Words
from starcage_reading import read_entries, read_position, reading_options
from support.cli import records, run
from support.corpus import corpus
from support.families import CAGE_FORMS, CAGES, LETTERS, REGIONS, ROWS, cage_lines
from support.ruled import MAKERS, ruled, solutions_of

RULED = [ruled(kind, seed) for seed in range(25) for kind in MAKERS]
BARE = "\n".join(LETTERS)
SENTENCE = Words("MERRY XMAS")
CORNERS = [(0, 0), (1, 1)]
WIDE = Calcudoku(
    (2, 3),
    [Cage([(0, 0), (1, 0)], "*", -1), Cage([(0, 1), (0, 2), (1, 1), (1, 2)], "+", 0)],
    digits=[-1, 0, 1],
)


def entries(text, **options):
    return list(read_entries(text, reading_options(**options)))


def puzzles(text, **options):
    return [entry.puzzle or entry.error for entry in entries(text, **options)]


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_variant_reads_back_with_the_names_of_its_rules(format):
    for puzzle in RULED:
        again = starcage.parse(starcage.convert(puzzle, format))
        assert (again, str(again)) == (puzzle, str(puzzle))


@pytest.mark.parametrize("format", ["sbn", "puzzlink", "keen", "janko"])
def test_no_other_format_drops_a_rule(format):
    for puzzle in [*RULED, *(x.with_rules(Different(CORNERS)) for x in (REGIONS, CAGES))]:
        try:
            text = starcage.convert(puzzle, format)
        except PuzzleError:
            continue
        assert starcage.parse(text) == puzzle


def test_the_published_variants_have_their_recorded_counts():
    for record in corpus("rules") + corpus("killer")[:5]:
        assert starcage.count(starcage.parse(json.dumps(record))).count == record["count"]


@pytest.mark.parametrize("above_rules", ["\n", "\n\n", "\n# a comment\n"])
@pytest.mark.parametrize("kind", MAKERS)
def test_rules_stay_with_their_puzzle_in_a_collection(kind, above_rules):
    own = [x for x in RULED if x.kind == kind and len(x.cells) > 3 * (kind != "words")]
    starts = r"\n(?=stars|regions|digits|boxes|no repeats|given|sum|table|different)"
    text = "\n\n".join(re.sub(starts, above_rules, str(puzzle)) for puzzle in own)
    assert puzzles(text) == own


def test_a_collection_of_all_kinds_is_converted_through_a_pipe():
    lines = "".join(starcage.convert(puzzle, "json") + "\n" for puzzle in RULED)
    text = run("convert", "-", "--to", "text", stdin=lines).stdout
    again = records(run("convert", "-", "--to", "json", stdin=text))
    assert [record["puzzle"] for record in again] == [*map(str, RULED)]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("SUM R1C1  R2C2=1", Sum(CORNERS, 1)),
        ("Sum r1c1, r2c2 ≤ 1", Sum(CORNERS, at_most=1)),
        ("sum r1c1 + r2c2 ≥ 1", Sum(CORNERS, at_least=1)),
        ("sum\t2 × r1c1 − r2c2 = −1", Sum(CORNERS, -1, weights=[2, -1])),
        ("sum r1c1 - 3*r2c2 <= 2 >= -1", Sum(CORNERS, at_least=-1, at_most=2, weights=[1, -3])),
        ("sum 2*r1c1:r2c1 r1c1 = 2", Sum([(0, 0), (1, 0)], 2, weights=[3, 2])),
        ("different r2c2:r1c1", Different(product(range(2), repeat=2))),
        ('different r1c1 r2c2 "a = [1], r3c3"', Different(CORNERS)),
        ("Table r1c1 r2c2 = 1 1; 1 1", Table(CORNERS, [(1, 1)])),
    ],
)
def test_a_rule_may_be_typed_in_many_ways_below_any_board(line, rule):
    forms = [(REGIONS, starcage.convert(REGIONS, x)) for x in ("text", "sbn", "puzzlink", "json")]
    forms += [(REGIONS, f"board = {ROWS}"), (CAGES, starcage.convert(CAGES, "keen"))]
    forms += [(CAGES, text) for text in CAGE_FORMS.values()]
    for board, text in forms:
        assert puzzles(f"{text}\n{line}") == [board.with_rules(rule)], text


def test_a_sum_is_a_cage_until_the_cages_cover_the_board():
    text = "product r1c1 r1c2 = 2\nsum r2c1 r2c2 = 3\nsum r1c1 = 1"
    cages = [Cage([(0, 0), (0, 1)], "*", 2), Cage([(1, 0), (1, 1)], "+", 3)]
    assert starcage.parse(text) == Calcudoku(2, cages).with_rules(Sum([(0, 0)], 1))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sum r1c1 r2c2", "not whole"),
        ("sum r1c1 r2c2 < 2", "'< 2' does not fit"),
        ("sum r1c1 r2c2 = 1 = 2", "does not fit"),
        ("sum r1c1 r2c2 = one", "does not fit"),
        ("sum r1c1 r2 = 1", "'r2' does not fit"),
        ("sum r1c1-r1c3 = 1", "a difference or a block"),
        ("sum r1c1 r99c1 = 1", "r99c1, which the puzzle does not have"),
        ("sum r1c1:r9999c9999 = 1", "does not have"),
        ("sum = 1", "not whole"),
        ("sum A1 B2 = 1", "'A1' does not fit"),
        ('sum r1c1 = 1 "open', "does not fit"),
        ("different r1c1 r1c1", "twice"),
        ("different 2*r1c1 r1c2", "does not fit"),
        ("different (1,1) (2,2)", "does not fit"),
        ("table r1c1 r1c2 = 1 1, 1", "row 2 of the table has 1 value"),
        ("table r1c1 = 77", "the value 77"),
        ("boxes 3", "'boxes'"),
        ("stars A=2", "'stars'"),
    ],
)
@pytest.mark.parametrize("puzzle", [REGIONS, CAGES, SENTENCE])
def test_a_faulty_rule_gets_one_error_on_its_line_and_costs_no_neighbour(puzzle, line, cause):
    before = f"{puzzle}\n\n{puzzle}\n"
    first, faulty, last = puzzles(f"{before}{line}\n\n{puzzle}")
    assert first == last == puzzle
    assert faulty.startswith(f"line {before.count(chr(10)) + 1}: ")
    assert cause in faulty


@pytest.mark.parametrize(
    "line", ["digts -2..1", "digits primes", "box 2x2", "no repeets", "table 1 2, 2 1", "different"]
)
def test_a_mistyped_rule_is_not_taken_for_prose(line):
    assert "line 14: " in puzzles(f"{CAGES}\n{line}")[0]


@pytest.mark.parametrize("form", [starcage.convert(REGIONS, "sbn"), "".join(LETTERS)])
def test_a_board_on_one_line_is_no_rectangle_of_one_row(form):
    expected = Stardoku(1, ROWS, region_stars=2)
    assert puzzles(f"{form}\nstars region=2", stars=1) == [expected]
    assert puzzles(f"{form}\n{form}\nstars region=2", stars=1) == [REGIONS, expected]


def test_a_solution_below_a_rectangle_is_skipped():
    assert puzzles(f"{WIDE}\n\n-1 0 1\n1 -1 0") == [WIDE]


def test_a_letter_stands_for_its_cell():
    assert puzzles("MERRY XMAS\nsum m Y = 8\nTO ALL") == [
        SENTENCE.with_rules(Sum([(0, 0), (0, 4)], 8)),
        Words("TO ALL"),
    ]
    assert puzzles("MERRY XMAS\nsum M Z = 8") == ["line 2: the sentence has no letter Z."]


def test_prose_that_starts_like_a_rule_is_none():
    sentences = ["SUM TO ALL", "NO REPEATS", "DIFFERENT A B", "table set", "Sum a lot"]
    assert puzzles("\n".join(sentences)) == [Words(x.upper()) for x in sentences]
    for title in "Table 3", "Sum of its parts", "Different strokes", "Regions":
        assert puzzles(f"{title}\n{BARE}\n\n{title}\n{BARE}") == [REGIONS] * 2


@pytest.mark.parametrize("line", ["no repeats", "NO REPEATS", "No  repeats."])
def test_no_repeats_is_a_rule_below_cages(line):
    assert puzzles(f"{CAGES}\n{line}\n\n{CAGES}") == [CAGES._changed(repeats=False), CAGES]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1\n" + "\n".join(LETTERS[:-1]), "stars row="),
        ("1\nAABB\nAABB\nAABB\nAABB", "stars region="),
        (f"{REGIONS}\nregions\n" + "AAABBB\n" * 6, "stars region="),
        (str(WIDE).partition("\ndigits")[0], "digits 1-3"),
    ],
)
def test_a_board_that_may_lack_a_row_or_a_label_names_the_line_to_add(text, line):
    (error,) = puzzles(text)
    assert line in error


def test_a_grid_without_regions_is_no_comment_and_no_solution():
    rows = ["# . . .", ". . . .", ". . # .", "# # . ."]
    board, text = Stardoku(1, [row.split() for row in rows]), "\n".join(rows)
    assert puzzles(f"# a comment\n{text}\n\n{text}", stars=1) == [board, board]
    assert puzzles(f"{REGIONS}\n\n{text}", stars=1) == [REGIONS, board]


def test_the_trial_for_a_star_count_includes_the_rules():
    board = starcage.generate("stardoku", size=9, stars=2, seed=1)
    bare = str(board).partition("\n")[2]
    (entry,) = entries(f"{bare}\nsum r1c1:r1c9 = 2")
    assert entry.puzzle == board.with_rules(Sum(board.rows[0], 2))


def test_a_count_that_is_left_out_is_the_one_that_the_user_gives():
    (puzzle,) = puzzles(f"{REGIONS}\nstars region=1", stars=2)
    assert (puzzle.row_stars, puzzle.column_stars, puzzle.region_stars) == (2, 2, 1)


def test_thousands_of_rules_and_a_long_table_read_back(tmp_path):
    board = Calcudoku(25, [Cage([cell], "?", None) for cell in product(range(25), repeat=2)])
    moves = product(board.cells, [(1, 2), (2, 1), (1, -2), (2, -1)])
    pairs = ([(r, c), (r + down, c + right)] for (r, c), (down, right) in moves)
    knights = [Different(x, name="a knight") for x in pairs if x[1][0] < 25 and 0 <= x[1][1] < 25]
    rng = Random(0)
    table = Table(board.rows[0], [rng.choices(range(10, 26), k=25) for _ in range(14_000)])
    puzzle, path = board.with_rules(*knights, table), tmp_path / "long.txt"
    path.write_text(f"{puzzle}\n\n{starcage.convert(puzzle, 'json')}\n")
    assert starcage.load(path) == [puzzle, puzzle]


def test_blocks_that_overlap_count_for_the_limit(monkeypatch):
    monkeypatch.setattr("starcage_models.core.limits.RULES_SIZE", 100)
    (error,) = puzzles(str(REGIONS) + "\nsum r1c1:r6c6 r1c1:r6c6 = 12" * 2)
    assert error.startswith("line 9: the added rules are too large")


def saved_game(puzzle, setting):
    """As Gauguin writes one."""
    actions = {"+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY", "/": "DIVIDE", "": "NONE"}
    height, width = puzzle.height, puzzle.width
    solution = starcage.solve(puzzle).solutions[0]
    options = {"showOperators": True, "digitSetting": setting, "numeralSystem": "Decimal"}
    cells = [
        {"cellNumber": n, "row": r, "column": c, "value": solution[r, c], "possibles": [1, 2]}
        for n, (r, c) in enumerate(puzzle.cells)
    ]
    cages = [
        {
            "id": number,
            "action": f"ACTION_{actions[cage.operator]}",
            "result": cage.target,
            "cellNumbers": [width * r + c for r, c in cage.cells],
        }
        for number, cage in enumerate(puzzle.cages)
    ]
    variant = {"gridSize": {"width": width, "height": height}, "options": options}
    return json.dumps({"version": 3, "variant": variant, "cells": cells, "cages": cages})


@pytest.mark.parametrize("shape", [(4, 4), (6, 6), (4, 3), (3, 4), (4, 9), (8, 2)])
@pytest.mark.parametrize(
    ("setting", "digits"),
    [
        ("FIRST_DIGIT_ONE", range(1, 10)),
        ("FIRST_DIGIT_ZERO", range(9)),
        ("FIRST_DIGIT_MINUS_TWO", range(-2, 7)),
        ("FIRST_DIGIT_MINUS_FIVE", range(-5, 4)),
        ("PRIME_NUMBERS", [1, 2, 3, 5, 7, 11, 13, 17, 19]),
        ("FIBONACCI_SEQUENCE", [1, 2, 3, 5, 8, 13, 21, 34, 55]),
        ("PADOVAN_SEQUENCE", [1, 2, 3, 4, 5, 7, 9, 12, 16]),
    ],
)
def test_a_saved_game_of_gauguin_opens(shape, setting, digits):
    digits, cages = digits[: max(shape)], []
    for r, c in product(range(shape[0]), range(0, shape[1], 2)):
        cells = [(r, c), (r, c + 1)][: shape[1] - c]
        a, b = (digits[(r + column) % len(digits)] for column in (c, c + 1))
        clue = [("+", a + b), ("*", a * b), ("-", abs(a - b))][r % 3] if cells[1:] else ("", a)
        cages.append(Cage(cells, *clue))
    puzzle = Calcudoku(shape, cages, digits=digits)
    assert starcage.parse(saved_game(puzzle, setting)) == puzzle


def test_a_list_of_cages_may_be_a_rectangle_with_negative_targets():
    text = "-1* r1c1 r2c1\n0+ r1c2 r1c3 r2c2 r2c3"
    assert starcage.parse(f"{text}\ndigits -1..1") == WIDE
    assert "digits 1-3" in puzzles(text)[0]
    assert (
        starcage.parse(cage_lines("{sign}{t} {cells}", lambda r, c: f"r{r + 1}c{c + 1}")) == CAGES
    )


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (
            {"rules": ["Stars don't touch.", "sum r1c1 r2c2 = 1"]},
            REGIONS.with_rules(Sum(CORNERS, 1)),
        ),
        ({"secondRegions": ROWS[::-1]}, Stardoku(1, ROWS, second_grid=ROWS[::-1])),
        ({"rules": [{"type": "sum", "cells": CORNERS, "total": 1}]}, "'rules' is not understood"),
        ({"empty": [[n, n] for n in range(6)]}, "'empty' holds cells"),
        ({"also": "sum r1c1:r1c6 = 1"}, "'also' holds a rule"),
        ({"region_stars": 2}, "as 1 and as 2"),
        ({"killer": True}, "'no repeats'"),
        ({"repeats": False}, "does not fit"),
        ({"height": 4, "width": 9}, "says 4×9"),
    ],
)
def test_a_key_for_a_variant_is_obeyed_or_named(keys, expected):
    for board in {"puzzle": str(REGIONS)}, {"stars": 1, "grid": ROWS}:
        (found,) = puzzles(json.dumps(board | keys))
        assert expected in found if isinstance(expected, str) else found == expected


def test_keys_may_give_a_count_for_each_unit():
    grid = [[*range(10)]] * 5
    record = {"grid": grid, "starsPerRow": 2, "starsPerColumn": 1, "starsPerRegion": 1}
    assert starcage.parse(json.dumps(record)) == Stardoku(1, grid, row_stars=2)


def test_a_title_or_a_comment_may_name_a_rule_that_is_spelled_out():
    assert starcage.parse(f"Killer\n{CAGES}\nboxes 2x2\nno repeats").boxes == (2, 2)
    assert entries(f"{REGIONS}\n# the diagonal\nsum r1c1 r2c2 = 0")[0].puzzle
    assert entries(f'Diagonals\n{REGIONS}\nsum r1c1 r2c2 = 0 "the diagonal"')[0].puzzle
    assert "names a rule" in puzzles(f"Toroidal\n{REGIONS}\nsum r1c1 r2c2 = 0")[0]


def test_every_solution_reads_back_and_passes_the_check():
    for puzzle in RULED:
        for values in solutions_of(puzzle)[:1]:
            solution = starcage.Solution(puzzle, puzzle._packed(values))
            text = str(solution)
            for form in text, text.replace("\n", "/"), json.dumps({"solution": solution.to_json()}):
                assert starcage.check(puzzle, form) == []


def test_a_minus_is_a_blank_only_where_it_stands_alone():
    filled = {(0, 0): -1, (0, 2): 0, (1, 0): 1}
    for text in "-1 - 0\n1 - -", "−1.0/1..", "r1c1=-1 r1c3=0 r2c1=1":
        assert read_position(WIDE, text) == filled
    assert read_position(WIDE, "r1c1={−1,0}") == {(0, 0): {-1, 0}}


def test_the_check_names_a_broken_rule():
    puzzle = WIDE.with_rules(Sum([(0, 0)], 1, name="mine"))
    (violation,) = starcage.check(puzzle, "-101/1-10")
    assert "mine" in violation.message


def banded(height, width, regions):
    return [[chr(65 + column * regions // width) for column in range(width)]] * height


@pytest.mark.parametrize(
    "puzzle",
    [
        starcage.Stardoku(2, ["..##" * 4] * 16),
        starcage.Stardoku(2, ["..##" * 4] * 8, column_stars=1),
        starcage.Stardoku(2, banded(8, 16, 4), column_stars=1, region_stars=4),
        starcage.Stardoku(2, banded(7, 14, 4), column_stars=1),
        starcage.Stardoku(2, banded(1, 16, 4), column_stars=1),
        starcage.Stardoku(1, banded(16, 16, 4), region_stars=4),
        starcage.Stardoku(2, ["233", "210", "110"], column_stars=1),
    ],
    ids=range(7),
)
def test_a_row_is_taken_neither_for_a_board_on_one_line_nor_for_a_header(puzzle):
    assert puzzles(f"{puzzle}\n\n{puzzle}") == [puzzle, puzzle]


def test_a_tiny_board_with_numbers_for_labels_is_no_clue_of_the_one_before():
    text = "1 1\n2 2\n\n1 3+\n2 2*"
    assert puzzles(f"{text}\n\n{text}") == [starcage.parse(text)] * 2
