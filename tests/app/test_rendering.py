"""Pictures and booklets, read back with an XML parser, as pixels, and with poppler."""

import re
import shutil
import subprocess
import sys
from itertools import product
from xml.etree import ElementTree

import pytest

import starcage
from starcage import Cage, Calcudoku, PuzzleError, Stardoku, Words
from support.cli import run

UNIQUE = Stardoku(1, ["AABBCC", "AABCCC", "AABCCC", "DDBBEE", "DDBBEF", "DDBBFF"])
SPLIT_AND_BLOCKED = Stardoku(1, [["A", "B", "A"], ["B", "B", None], ["C", "C", "C"]])
TWO_WAYS = Calcudoku(2, [Cage([(0, 0), (0, 1)], "+", 3), Cage([(1, 0), (1, 1)], "*", 2)])
HOSTILE = "<b>&amp; $x^$ \x00\x1b[2J \ud800 中"


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind("{*}text")]


def drawn(subject, folder, **options):
    starcage.render(subject, folder / "picture.svg", **options)
    return (folder / "picture.svg").read_bytes()


def poppler(tool, *arguments):
    if not shutil.which(tool):
        pytest.skip("poppler-utils is absent")
    return subprocess.run([tool, *arguments], capture_output=True, text=True, check=True).stdout


def pdf_pages(path):
    return poppler("pdftotext", "-layout", path, "-").split("\f")[:-1]


def greys(subject, folder):
    """A function from a place on the board, in cells, to its brightness in the PNG."""
    image = pytest.importorskip("matplotlib.image")
    starcage.render(subject, folder / "picture.png")
    pixels = image.imread(folder / "picture.png")[:, :, :3].mean(axis=2)
    dark = pixels < 0.1
    [across], [down] = (dark.mean(axis=1) > 0.5).nonzero(), (dark.mean(axis=0) > 0.5).nonzero()
    side = (down[-1] - down[0]) / getattr(subject, "puzzle", subject).size
    return lambda r, c: pixels[round(across[0] + r * side), round(down[0] + c * side)]


def test_the_picture_has_stars_and_walls_where_the_solution_has_them(tmp_path):
    [solution] = starcage.solve(UNIQUE).solutions
    grey = greys(solution, tmp_path)
    for row, column in UNIQUE.cells:
        assert (grey(row + 0.5, column + 0.5) < 0.1) == solution[row, column]
    for row, column in product(range(6), range(1, 6)):
        wall = UNIQUE.layout[6 * row + column] != UNIQUE.layout[6 * row + column - 1]
        assert (grey(row + 0.5, column) < 0.1) == wall


def test_a_blocked_cell_is_dark(tmp_path):
    grey = greys(SPLIT_AND_BLOCKED, tmp_path)
    assert [(r, c) for r, c in SPLIT_AND_BLOCKED.cells if grey(r + 0.5, c + 0.5) < 0.5] == [(1, 2)]


def test_a_diagnosis_shades_the_open_cells_visibly_in_grey(tmp_path):
    puzzle = Stardoku(1, ["ABBBB", "BBBBB", "CCCCC", "DDDDD", "EEEEE"])
    found = starcage.diagnose(puzzle, repair=False)
    image = greys(found, tmp_path)
    shaded = [(r, c) for r, c in found.puzzle.cells if image(r + 0.2, c + 0.2) < 0.9]
    assert shaded and shaded == list(found.open_cells)


def test_the_pieces_of_a_split_region_share_a_label():
    shown = texts(SPLIT_AND_BLOCKED._repr_svg_())
    assert shown.count("a") == 2
    assert "form one region" in " ".join(shown)


def test_a_clue_too_long_for_its_cage_is_given_whole_below_the_board(tmp_path):
    puzzle = Calcudoku(1, [Cage([(0, 0)], "", 7**200)])
    assert f"(1)={7**200}" in "".join(texts(drawn(puzzle, tmp_path)))


def test_a_title_stays_text_in_svg(tmp_path):
    assert r"<b>&amp; $x^$ \x00\x1b[2J \ud800 中" in texts(drawn(UNIQUE, tmp_path, title=HOSTILE))


def test_svg_needs_no_extra():
    script = "import sys, starcage; starcage.Words('TO')._repr_svg_(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "starcage._drawing.svg" in loaded
    assert {"matplotlib", "ortools"}.isdisjoint(loaded)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("paper", "size"), [("a4", "595.28 x 841.89"), ("Letter", "612 x 792")])
def test_a_booklet_has_its_puzzles_in_order_and_honest_answers_at_the_back(paper, size, tmp_path):
    path = tmp_path / "booklet.pdf"
    puzzles = [UNIQUE, TWO_WAYS, Words("EEN VIER NEGEN"), SPLIT_AND_BLOCKED]
    starcage.render(puzzles, path, title=HOSTILE, paper=paper)
    *front, back = pdf_pages(path)
    headings = re.findall(r"\d\. (Stardoku|Calcudoku|Square words)", "".join(front))
    assert headings == ["Stardoku", "Calcudoku", "Square words", "Stardoku"]
    assert "$x^$" in front[0] and "Answers" not in "".join(front)
    assert back.count("One of several solutions") == back.count("There is no solution") == 1
    assert "4413249" in back.replace(" ", "")
    assert size in poppler("pdfinfo", path)


def test_nothing_runs_off_the_page(tmp_path):
    rows = Stardoku(6, [[str(row)] * 25 for row in range(25)])
    columns = Calcudoku(16, [Cage([(r, c) for r in range(16)], "*", 10**40) for c in range(16)])
    sentence = Words(["ABCDEFGHIJ" * 4] * 30)
    starcage.render([rows, columns, sentence], tmp_path / "x.pdf", title="W" * 500, answers=False)
    boxes = poppler("pdftotext", "-bbox", tmp_path / "x.pdf", "-")
    assert max(map(float, re.findall(r'xMax="([\d.]+)', boxes))) < 595 - 40
    assert max(map(float, re.findall(r'yMax="([\d.]+)', boxes))) < 842 - 20
    assert "".join(pdf_pages(tmp_path / "x.pdf")).count("J") == 120


@pytest.mark.parametrize(
    ("subject", "name", "options", "complaint"),
    [
        (UNIQUE, "x.gif", {}, "end it in .svg"),
        (UNIQUE, "x.pdf", {"paper": "a0"}, "a4 or letter"),
        ([UNIQUE, UNIQUE], "x.svg", {}, "write a .pdf"),
        ([], "x.pdf", {}, "nothing to draw"),
    ],
)
def test_a_refusal_leaves_the_old_file_alone(subject, name, options, complaint, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(PuzzleError, match=complaint):
        starcage.render(subject, tmp_path / name, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_bad_puzzle_gets_its_error_and_the_rest_are_printed(tmp_path):
    (tmp_path / "mixed.jsonl").write_text(
        '{"id": "first", "puzzle": "EEN VIER NEGEN"}\n'
        '{"id": "broken", "puzzle": "1\\nAB\\nA"}\n'
        '{"id": "last", "puzzle": "TO"}\n'
    )
    done = run("render", tmp_path / "mixed.jsonl", "-o", tmp_path / "x.pdf")
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 2 and "last: One of several solutions" in done.stderr
    assert re.findall("first|broken|last", pdf_pages(tmp_path / "x.pdf")[0]) == ["first", "last"]


def test_one_of_several_solutions_is_not_drawn_as_the_solution():
    done = run("render", "MERRY XMAS TO ALL", "--solution", "-o", "-")
    assert "One of several solutions." in texts(done.stdout)


def test_without_a_solution_there_is_no_picture_of_one(tmp_path):
    done = run("render", "AA", "--solution", "-o", tmp_path / "x.svg")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])


def test_a_book_has_a_cover_chapters_in_order_and_true_page_numbers(tmp_path):
    made = run("generate", "stardoku", "--size", "6,5", "--level", "hard,easy", "--number", 3)
    (tmp_path / "boards.txt").write_text(made.stdout)
    (tmp_path / "own.jsonl").write_text(
        '{"id": "x7", "title": "Kerst", "puzzle": "EEN VIER NEGEN"}'
    )
    inputs, path = (tmp_path / "boards.txt", tmp_path / "own.jsonl"), tmp_path / "book.pdf"
    options = "--book", "--paper", "a5", "--language", "nl", "--title", "Winter"
    assert run("render", *inputs, *options, "-o", path).returncode == 0
    cover, contents, *_ = pages = pdf_pages(path)
    assert "Winter" in cover and "13 puzzels" in cover and "Sterren raken" in contents
    listed = re.findall(r"^ *(\S.*?) {2,}(\d+)$", contents, re.M)
    assert [name for name, _ in listed] == ["Makkelijk", "Moeilijk", "Expert", "Oplossingen"]
    for name, page in listed:
        assert name in pages[int(page) - 1] and not pages[int(page) - 2].strip().startswith(name)
    assert "13. Kerst" in "".join(pages) and not re.search("stardoku-|x7", "".join(pages))
    assert "419.53 x 595.28" in poppler("pdfinfo", path)


@pytest.mark.parametrize("paper", ["a4", "a5", "letter"])
@pytest.mark.parametrize(("size", "number"), [(6, 13), (10, 13), (14, 5)])
def test_a_page_of_puzzles_is_filled_and_has_the_editors_rules(paper, size, number, tmp_path):
    pdfium = pytest.importorskip("pypdfium2")
    board = Stardoku(1, [[str(row)] * size for row in range(size)])
    path = tmp_path / "x.pdf"
    starcage.render([board] * number, path, paper=paper, answers=False, rules="Ask\nGranny.")
    first, second, *_ = pdfium.PdfDocument(path)
    rules = first.get_textpage().get_text_range()
    assert "Ask Granny." in rules and "touch" not in rules
    ink = second.render(scale=0.5).to_numpy().min(axis=(1, 2)) < 128
    assert ink.mean() > 0.6 and ink[len(ink) * 8 // 10 : len(ink) * 9 // 10].any()


def test_each_puzzle_gets_a_picture_with_its_place_in_the_input(tmp_path):
    done = run("render", "EEN VIER NEGEN", "AA", "TO", "--solution", "-o", tmp_path / "{n}.svg")
    assert (done.returncode, sorted(x.name for x in tmp_path.iterdir())) == (1, ["1.svg", "3.svg"])
