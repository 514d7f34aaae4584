"""From a picture's reading to a hint or a verdict. The readings are made up, as OCR is slow."""

from playwright.sync_api import expect

import starcage
from starcage._web.outlines import outline
from support.serving import CAGES, LOOSE_CAGES, STARS
from support.visiting import button, cell, enter, marked, press, says, verdict_is

COVERED = CAGES.replace("G 6+", "G ?")


def board(text, **keys):
    empty = {"position": [], "notes": [], "doubtful_clues": [], "doubtful_walls": []}
    return {"puzzle": outline(starcage.parse(text)), **empty, **keys}


def send(page, *boards, as_given=None):
    page.route("**/api/picture?*", lambda route: route.fulfill(json={"boards": boards}))
    page.route("**/*marks=given*", lambda route: route.fulfill(json={"boards": [as_given]}))
    page.goto("/#workshop")
    file = {"name": "a.png", "mimeType": "image/png", "buffer": b"a"}
    page.locator("#picture-file").set_input_files(file)
    expect(page.locator("#picture-state")).to_contain_text("Read from a picture")


def on_the_desk(page):
    return starcage.parse(page.locator("#source").input_value())


def test_a_half_played_board_keeps_its_marks_for_a_hint_and_for_play(page):
    send(page, board(CAGES, position=[[0, 3, 4], [3, 1, 3]]))
    verdict_is(page, "One solution")
    assert marked(page, "cell:has(.digit)") == {(1, 4), (4, 2)}
    page.locator("#explain").get_by_text("Hint").click()
    button(page, "Whole step").click()
    step = starcage.hint(starcage.parse(CAGES), {(0, 3): 4, (3, 1): 3}).step
    assert marked(page, "offered") == {(row + 1, column + 1) for row, column, _ in step.place}
    assert marked(page, "cell:has(.digit)") == {(1, 4), (4, 2), *marked(page, "offered")}
    button(page, "Play").click()
    expect(page.locator("#game-board")).to_be_visible()
    assert marked(page, "cell:has(.digit)") == {(1, 4), (4, 2)}
    enter(page, 1, 1, "2")
    page.go_back()
    button(page, "Play").click()
    expect(page.locator("#game-board")).to_be_visible()
    says(cell(page, 1, 1), "2")


def test_a_wrong_mark_is_named_and_the_marks_can_go(page):
    send(page, board(STARS, position=[[0, 0, 0], [3, 0, 1]]))
    page.locator("#explain").click()
    expect(page.locator("#steps")).to_be_visible()
    assert marked(page, "wrong") == {(4, 1)}
    says(cell(page, 1, 1), "cross")
    page.locator("#steps-close").click()
    button(page, "Remove the marks").click()
    expect(button(page, "Explain")).to_be_enabled()


def test_a_doubtful_picture_has_no_verdict_until_all_is_mended(page):
    asked = []
    page.route("**/api/{solve,diagnose}", lambda route: (asked.append(route), route.fallback()))
    send(page, board(COVERED, doubt="reading", doubtful_clues=[[0, 0], [2, 1]]))
    expect(page.locator("#doubt-text")).to_contain_text("No clue could be read at r3c2.")
    enter(page, 3, 2, "6+")
    page.reload()
    verdict_is(page, "No verdict yet")
    assert marked(page, "doubtful") == {(1, 1)}
    for name in "Play", "Explain", "Copy link":
        expect(button(page, name)).to_be_disabled()
    assert not asked
    enter(page, 1, 1, "3+")
    verdict_is(page, "One solution")
    press(page, "Control+z")
    verdict_is(page, "No verdict yet")
    button(page, "The reading is right").click()
    verdict_is(page, "One solution")
    assert on_the_desk(page) == starcage.parse(CAGES)


def test_mending_in_the_text_leaves_the_other_doubts(page):
    walls = [[[0, 0], [0, 1]]]
    send(page, board(COVERED, doubt="reading", doubtful_clues=[[2, 1]], doubtful_walls=walls))
    page.locator("#source").fill(CAGES)
    says(cell(page, 3, 2), "cage G (6+)")
    verdict_is(page, "No verdict yet")
    assert (marked(page, "doubtful"), marked(page, "doubtfulRight")) == (set(), {(1, 1)})
    page.locator("#source").fill(STARS)
    verdict_is(page, "One solution")


def test_the_page_asks_whose_the_marks_are(page):
    printed, pencilled = [[0, 0, 1], [1, 0, 2]], [[0, 2, 3]]
    as_given = board(f"{LOOSE_CAGES}\ngiven r1c1=1 r2c1=2", position=pencilled)
    send(page, board(LOOSE_CAGES, doubt="marks", position=printed + pencilled), as_given=as_given)
    page.reload()
    verdict_is(page, "No verdict yet")
    button(page, "They are a player's").click()
    expect(page.locator("#verdict-title")).to_have_text("Several solutions")
    press(page, "Control+z")
    button(page, "They are given").click()
    verdict_is(page, "One solution")
    assert marked(page, "given") == {(1, 1), (2, 1)}
    assert marked(page, "cell:has(.digit)") == {(1, 1), (2, 1), (1, 3)}


def test_corrections_outlast_another_star_count_and_another_board(page):
    send(page, board(STARS, lacks_stars=True), board(CAGES))
    page.get_by_label("Stars in each row").fill("1")
    enter(page, 1, 1, "a")
    page.get_by_label("Stars in each row").fill("2")
    for number in 1, 0:
        page.locator("#picture-boards button").nth(number).click()
    expect(page.get_by_role("grid")).to_have_accessible_name("Stardoku 4×4, 2 stars")
    says(cell(page, 1, 1), "region A")
