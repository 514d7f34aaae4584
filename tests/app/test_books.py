"""Books: their chapters, levels, pages and paper, read back with PDFium."""

import json
import re
from io import BytesIO, StringIO
from itertools import chain

import pytest

import starcage
from starcage import Cage, Calcudoku, PuzzleError, Stardoku, Words
from starcage._drawing.booklet import Booklet
from starcage._drawing.panels import Caption, Edition, Panel
from starcage._drawing.shapes import Text
from support.cli import run

pdfium = pytest.importorskip("pypdfium2")

UNIQUE = Stardoku(1, ["AABBCC", "AABCCC", "AABCCC", "DDBBEE", "DDBBEF", "DDBBFF"])
SENTENCE = Words("EEN VIER NEGEN")


def striped(size):
    return Stardoku(1, [[str(row)] * size for row in range(size)])


def dominoes(size):
    pairs = ([(r, c), (r + 1, c)] for r in range(0, size, 2) for c in range(size))
    return Calcudoku(size, [Cage(pair, "*", 120) for pair in pairs])


def printed(puzzles, **options):
    starcage.render(puzzles, file := BytesIO(), **{"answers": False} | options)
    return pdfium.PdfDocument(file.getvalue())


def texts(document):
    return [page.get_textpage().get_text_range() for page in document]


def laid_out(panels, **options):
    """The texts on each page, without the cost of a PDF."""
    pages = Booklet(panels, Edition(**options)).pages()
    return [[shape for shape in page.shapes if isinstance(shape, Text)] for page in pages]


def captions(page):
    return [text.text for text in page if re.match(r"\d+\. ", text.text)]


def test_a_puzzle_without_a_level_gets_that_for_which_it_was_made():
    levels = "expert", "easy", "hard", "medium"
    puzzles = [starcage.generate("stardoku", 7, level=level, seed=1) for level in levels]
    named = [{"title": f"made-{level}"} for level in (*levels, "ambiguous")]
    _, _, *pages = texts(printed([*puzzles, striped(5)], book=True, captions=named))
    assert [(page.splitlines()[0], *re.findall(r"made-(\w+)", page)) for page in pages] == [
        *((level.title(), level) for level in ("easy", "medium", "hard", "expert")),
        ("More puzzles", "ambiguous"),
    ]


def test_no_level_is_guessed_at_the_time_limit(tmp_path):
    path = tmp_path / "x.pdf"
    done = run("render", UNIQUE, "--book", "--no-answers", "--time-limit", 0, "-o", path)
    assert done.returncode == 3 and "before its level was known" in done.stderr
    assert not re.search("Easy|Medium|Hard|Expert", "".join(texts(pdfium.PdfDocument(path))))


@pytest.mark.parametrize(
    ("by", "names"),
    [
        (None, ["Easy", "Level 9", "Level 10", "Tough", "Evil", "More puzzles"]),
        ("size", ["4×4", "6×6", "10×10", "Square words"]),
        ("kind", ["Calcudoku", "Stardoku", "Square words"]),
        ("none", ["Puzzles"]),
    ],
)
def test_the_contents_name_the_page_on_which_each_chapter_starts(by, names):
    puzzles = [striped(10), dominoes(6), SENTENCE, striped(6), dominoes(4), *[UNIQUE] * 3]
    levels = "Tough", "10", "EASY", "", "Evil", "tough", "9", "easy"
    panels = [Panel(x, Caption(level=level)) for x, level in zip(puzzles, levels, strict=True)]
    pages = laid_out(panels, is_book=True, chapters=by)
    lines = [text.text for text in pages[1]]
    lines = lines[1 : lines.index("Rules")]
    assert lines[::2] == names
    openings = {page[0].text: str(n) for n, page in enumerate(pages[2:], 3) if page[0].bold}
    assert openings == dict(zip(lines[::2], lines[1::2], strict=True))
    numbers = [caption.split(".")[0] for page in pages for caption in captions(page)]
    assert numbers == list("12345678")


@pytest.mark.parametrize("paper", ["a4", "a5", "6x9in"])
def test_a_mixed_book_has_full_pages_and_legible_type(paper):
    puzzles = [*map(striped, (5, 6, 8, 10, 14, 21)), *map(dominoes, (4, 6, 6, 8, 12))]
    panels = [Panel(x, Caption(level=level)) for x in puzzles for level in ("easy", "hard")]
    _, _, *pages = Booklet(panels, Edition(paper=paper, is_book=True)).pages()
    for page in pages:
        shapes = page.shapes[2:-1]
        ys = [y for x in shapes if not isinstance(x, Text) for _, y in chain(*x.pieces)]
        assert max(ys) - min(ys) > 0.5 * page.height
        assert min(x.size for x in shapes if isinstance(x, Text)) >= 6


@pytest.mark.parametrize(("per_page", "counts"), [(1, [1] * 7), (3, [3, 3, 1]), (6, [6, 1])])
def test_a_page_has_as_many_puzzles_as_were_asked(per_page, counts):
    pages = laid_out([Panel(dominoes(6))] * 7, per_page=per_page)
    assert [len(captions(page)) for page in pages] == counts


def test_a_large_board_takes_the_room_that_it_needs():
    panels = [*[Panel(UNIQUE)] * 4, Panel(striped(25)), *[Panel(UNIQUE)] * 4]
    pages = laid_out(panels, per_page=4, paper="a5")
    assert len(captions(pages[0])) == 4 > len(captions(pages[1]))


def test_the_binding_margin_and_the_page_number_change_sides():
    document = printed([UNIQUE] * 2, book=True, per_page=1, paper="6x9in")
    for number, page in [*enumerate(document, 1)][1:]:
        assert page.get_size() == (432, 648)
        ink = page.render().to_numpy().min(axis=2) < 230
        [across], [down] = ink.any(axis=0).nonzero(), ink.any(axis=1).nonzero()
        left, right = across[0], 431 - across[-1]
        inner, outer = (left, right) if number % 2 else (right, left)
        assert inner - outer == pytest.approx(7 / 25.4 * 72, abs=2)
        assert min(outer, down[0], 647 - down[-1]) >= 18
        [folio] = ink[down[-1] - 4].nonzero()
        assert folio.min() > 380 if number % 2 else folio.max() < 50


@pytest.mark.parametrize("paper", ["148x210mm", "14,8 × 21 CM", "148mmx8.268in"])
def test_paper_is_a_width_and_a_height(paper):
    [page] = Booklet([Panel(UNIQUE)], Edition(paper=paper)).pages()
    assert (page.width, page.height) == pytest.approx((419.53, 595.28), abs=0.05)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        *(({"paper": x}, "as in 6x9in") for x in ("6x9", "-6x9in", "infx9in", "", None)),
        *(({"paper": x}, "100 to 1200 mm") for x in ("0x9in", "6x9mm", "148x210in")),
        *(({"per_page": x}, "1 to 24") for x in (0, -1, 10**9)),
        ({"per_page": 2.5}, "whole number"),
        ({"per_page": 6, "paper": "a5"}, "ask for at most 2"),
        ({"chapters": "colour"}, "level, size, kind or none"),
        ({"chapters": "size", "format": "html"}, "only a .pdf"),
        ({"format": "gif"}, "no format 'gif'"),
    ],
)
def test_a_bad_value_is_refused_and_nothing_is_written(options, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        starcage.render([dominoes(10)] * 6, file := BytesIO(), answers=False, **options)
    assert not file.getvalue()


def test_every_font_is_embedded_as_truetype():
    starcage.render(UNIQUE, file := BytesIO(), book=True)
    pdf = file.getvalue()
    assert pdf.count(b"/FontFile2") == pdf.count(b"/Type /FontDescriptor") > 0
    assert b"/Type3" not in pdf


def test_an_open_file_gets_what_its_path_would(tmp_path):
    starcage.render(UNIQUE, tmp_path / "named.png")
    with (tmp_path / "open.png").open("wb") as file:
        starcage.render(UNIQUE, file)
        assert not file.closed
    starcage.render(UNIQUE, memory := BytesIO(), format="png")
    expected = (tmp_path / "named.png").read_bytes()
    assert (tmp_path / "open.png").read_bytes() == memory.getvalue() == expected
    starcage.render(UNIQUE, memory := BytesIO())
    assert memory.getvalue().startswith(b"<svg")
    with pytest.raises(TypeError, match="'wb'"):
        starcage.render(UNIQUE, StringIO())


def test_neither_a_file_nor_the_generator_names_a_puzzle(tmp_path):
    ids = "old.txt", "week:3", "stardoku-5x10-hard-1", "calcudoku-6-easy-draft-cage3-wrong0.1-7"
    lines = (json.dumps({"id": id, "puzzle": str(UNIQUE)}) for id in (*ids, "Week 3/4"))
    (tmp_path / "kept.jsonl").write_text("\n".join(lines))
    (tmp_path / "mine").write_text(str(UNIQUE))
    run("render", tmp_path / "kept.jsonl", tmp_path / "mine", "-o", tmp_path / "x.pdf")
    text = "".join(texts(pdfium.PdfDocument(tmp_path / "x.pdf")))
    assert "Week 3/4" in text and "6. Stardoku" in text and "Hard" in text
    assert not re.search(r"\bold|week|stardoku-|draft|Easy|kept|mine", text)
