import json

import pytest
from playwright.sync_api import expect

from support.corpus import ROOT
from support.serving import CAGES
from support.visiting import (
    button,
    cell,
    enter,
    marked,
    play,
    press,
    says,
    store,
    stored,
    verdict_is,
)

SAMPLE = (ROOT / "tests/stored" / "game-v1.json").read_text(encoding="utf-8")
KEY = "starcage.game.calcudoku.4"


def open_with(page, saved):
    store(page, {KEY: saved})
    page.goto("/#calcudoku/4")


def altered(**changes):
    return json.dumps(json.loads(SAMPLE) | changes)


def test_a_reload_in_mid_game_keeps_entries_notes_and_history(page):
    play(page, CAGES)
    enter(page, 1, 1, "3")
    enter(page, 2, 2, "n14")
    page.reload()
    says(cell(page, 1, 1), "mistake")
    says(cell(page, 2, 2), "notes 1 4")
    expect(page.locator("#score")).to_have_text("Mistakes: 1")
    press(page, "Control+z")
    says(cell(page, 2, 2), "notes 1")
    expect(button(page, "Notes")).to_have_attribute("aria-pressed", "true")


def test_each_size_keeps_its_own_game(page):
    page.goto("/")
    enter(page, 1, 1, "6")
    button(page, "4×4").click()
    expect(page.get_by_role("gridcell")).to_have_count(16)
    enter(page, 1, 1, "4")
    page.goto("/#calcudoku/6")
    says(cell(page, 1, 1), "6")
    button(page, "4×4").click()
    says(cell(page, 1, 1), "4")


def test_a_version_1_game_still_opens_and_is_saved_with_the_same_keys(page):
    open_with(page, SAMPLE)
    says(cell(page, 1, 1), "2")
    says(cell(page, 2, 2), "notes 1 4")
    assert marked(page, "wrong") == {(4, 4)}
    expect(button(page, "Expert")).to_have_attribute("aria-pressed", "true")
    press(page, "Control+y")
    says(cell(page, 1, 4), "4")
    press(page, "Control+z")
    saved, sample = stored(page, "game.calcudoku.4"), json.loads(SAMPLE)
    assert saved.pop("seconds") >= sample.pop("seconds")
    assert saved == sample


def test_all_that_a_browser_kept_still_opens(page):
    kept = json.loads((ROOT / "tests/stored/browser.json").read_text(encoding="utf-8"))
    store(page, {key: json.dumps(record) for key, record in kept.items()})
    page.goto("/#calcudoku/own")
    says(cell(page, 2, 2), "notes 1 4")
    expect(button(page, "Notes")).to_have_attribute("aria-pressed", "true")
    enter(page, 1, 1, "2")
    game = stored(page, "game.calcudoku.own")
    assert (game["cells"][0]["notes"], game["hints"], game["hinted"]) == ([2], 1, ["0,3,4"])
    page.goto("/#workshop")
    says(cell(page, 1, 1), "cage A (2÷)")
    verdict_is(page, "One solution")
    page.locator("#drafts .draft").click()
    says(cell(page, 1, 2), "region A")


@pytest.mark.parametrize(
    ("saved", "notice"),
    [
        (SAMPLE[:200], "damaged"),
        (altered(cells=[]), "damaged"),
        (altered(undo=[[{"cell": 99, "value": 1, "notes": []}]]), "damaged"),
        (altered(version=2), "newer"),
    ],
    ids=["cut off", "no cells", "a move off the board", "a newer version"],
)
def test_a_game_that_cannot_be_read_is_set_aside(page, saved, notice):
    open_with(page, saved)
    says(cell(page, 1, 1), "empty")
    expect(page.get_by_role("alert")).to_contain_text(notice)
    assert saved in page.evaluate("Object.values(localStorage)")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.path().read_text(encoding="utf-8") == saved


def test_a_second_tab_follows_the_game_which_goes_on_without_the_server(page):
    play(page, CAGES)
    other = page.context.new_page()
    other.goto(page.url)
    enter(other, 1, 1, "2")
    says(cell(page, 1, 1), "2")
    page.route("**/api/*", lambda route: route.abort())
    enter(page, 1, 2, "3")
    says(cell(page, 1, 2), "mistake")
    button(page, "Hint").click()
    expect(page.locator("#game-trouble")).to_contain_text("The server does not answer")
