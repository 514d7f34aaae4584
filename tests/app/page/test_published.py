"""A file from `render`, opened from disk."""

import json

import pytest
from playwright.sync_api import expect

from support.cli import run
from support.serving import CAGES, LOOSE_CAGES, STARS
from support.visiting import button, cell, enter, follow_hints, press, says

MARKUP = "</script><img src=x onerror=alert(1)><!-- $& $head \\1"
PUZZLES = {MARKUP: CAGES, "stars": STARS, "words": "EEN VIER NEGEN", "loose": LOOSE_CAGES}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    path = tmp_path_factory.mktemp("published") / "puzzles.html"
    lines = "\n".join(json.dumps({"id": id, "puzzle": text}) for id, text in PUZZLES.items())
    assert run("render", "-", "-o", path, "--title", MARKUP, stdin=lines).returncode == 0
    return path.as_uri()


@pytest.fixture
def reader(new_page, published):
    page = new_page(offline=True)
    page.goto(published)
    return page


def test_titles_and_ids_stay_text_and_hints_lead_each_kind_to_the_end(reader, published):
    expect(reader.locator(".book-title")).to_have_text(MARKUP)
    expect(reader.get_by_role("option").first).to_have_text(f"1. {MARKUP}")
    assert reader.locator("img").count() == 0
    for number in range(3):
        reader.get_by_role("combobox").select_option(index=number)
        expect(reader).to_have_url(f"{published}#{number + 1}")
        expect(reader.locator("#ending")).to_be_hidden()
        assert follow_hints(reader)


def test_mistakes_are_named_and_the_game_is_saved(reader):
    enter(reader, 1, 1, "3")
    enter(reader, 4, 4, "2")
    button(reader, "NL").click()
    reader.reload()
    says(cell(reader, 1, 1), "fout")
    press(reader, "h")
    expect(reader.locator("#advice-text")).to_contain_text("in r1k1 zette")
    press(reader, "h h")
    expect(reader.locator("#advice-text")).to_contain_text("Kijk naar")


def test_any_solution_of_a_loose_board_wins_and_a_mix_does_not(reader, published):
    reader.goto(f"{published}#4")
    for rows, ending in ("213 132 132", "#game-trouble"), ("213 321 132", "#ending"):
        for row, digits in enumerate(rows.split(), 1):
            cell(reader, row, 1).click()
            press(reader, " ArrowRight ".join(f"Delete {digit}" for digit in digits))
        expect(reader.locator(ending)).to_be_visible()
    expect(reader.locator("#ending-text")).to_contain_text("Mistakes: 0")


def test_a_puzzle_that_cannot_be_judged_is_left_out(tmp_path):
    path, rows = tmp_path / "a.html", "\n".join(label * 8 for label in "ABCDEFGH")
    done = run("render", STARS, "1\nAB\nAB", f"1\n{rows}", "-o", path)
    assert done.returncode == 1
    assert "no solution" in done.stderr and "500 solutions or more" in done.stderr
    assert path.read_text("utf-8").count('"solutions":') == 1
    assert run("render", STARS, "--solution", "-o", path).returncode == 2
