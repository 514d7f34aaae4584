"""Real touches, on small screens."""

import pytest
from playwright.sync_api import expect

from support.serving import STARS
from support.visiting import (
    BOARD,
    button,
    cell,
    follow_link,
    has_won,
    marked,
    play,
    says,
    swipe,
    verdict_is,
)

SCREENS = {"upright": (390, 720), "narrow": (340, 600), "sideways": (844, 390)}
TOO_SMALL = """() => [...document.querySelectorAll("button, select, summary, nav a")]
    .filter(one => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44)
    .map(one => one.outerHTML)"""


@pytest.fixture(params=SCREENS)
def phone(tab, request):
    return tab(*SCREENS[request.param], has_touch=True, is_mobile=True)


def board(page):
    return page.locator(BOARD)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_hint_and_its_board_are_in_view_together_and_the_board_stays_put(phone, hard_spot):
    puzzle, step = hard_spot
    play(phone, str(puzzle))
    phone.evaluate("scrollTo(0, 1e4)")
    button(phone, "Hint").tap()
    for _ in step.parts:
        button(phone, "Next").tap()
        expect(board(phone)).to_be_in_viewport(ratio=0.99)
        expect(phone.locator("#advice-text p").last).to_be_in_viewport(ratio=0.9)
    before, (row, column) = board(phone).bounding_box(), step.remove[0][:2]
    place = middle(cell(phone, row + 1, column + 1))
    phone.touchscreen.tap(*place)
    phone.touchscreen.tap(*place)
    says(cell(phone, row + 1, column + 1), "star")
    expect(phone.locator("#advice")).to_be_hidden()
    assert board(phone).bounding_box() == before


def test_the_verdict_moves_no_button_and_an_explanation_shows_with_its_board(phone, hard_spot):
    def place():
        return phone.locator("#explain").evaluate("one => [one.offsetLeft, one.offsetTop]")

    phone.route("**/api/solve", lambda route: None)
    with phone.expect_request("**/api/solve"):
        follow_link(phone, str(hard_spot[0]))
    before = place()
    phone.unroute_all()  # Which lets the request go on.
    verdict_is(phone, "One solution")
    assert place() == before
    button(phone, "Explain").tap()
    button(phone, "Next").tap()
    expect(board(phone)).to_be_in_viewport(ratio=0.99)
    expect(phone.locator("#step-text p").last).to_be_in_viewport(ratio=0.9)


def test_a_sliding_tap_is_a_tap_and_a_conflict_and_a_win_are_in_view(phone):
    play(phone, STARS)
    box = cell(phone, 1, 2).bounding_box()
    x, y = box["x"] + box["width"] - 2, box["y"] + 20
    swipe(phone, (x, y), (x + 4, y))
    assert marked(phone, "cell:has(.cross)") == {(1, 2)}
    expect(phone.locator("#game-trouble")).to_have_text(
        "Conflict: region A has too little room left.", use_inner_text=True
    )
    expect(phone.locator("#game-trouble")).to_be_in_viewport(ratio=0.99)
    expect(cell(phone, 1, 2).locator(".tag")).to_have_text("A")
    swipe(phone, middle(cell(phone, 2, 4)), middle(cell(phone, 2, 3)))
    assert marked(phone, "cell:has(.cross)") == {(1, 2), (2, 3), (2, 4)}
    for place in (1, 2), (2, 4), (3, 1), (3, 1), (4, 3), (4, 3):
        phone.touchscreen.tap(*middle(cell(phone, *place)))
    has_won(phone)
    expect(phone.locator("#ending-title")).to_be_in_viewport(ratio=0.99)


def test_buttons_fit_a_finger_and_clues_can_be_read(phone):
    phone.goto("/#calcudoku/9")
    button(phone, "Hint").tap()
    expect(button(phone, "Next")).to_be_visible()
    assert phone.evaluate(TOO_SMALL) == []
    clues = board(phone).locator(".clue")
    lengths = [len(clue) for clue in clues.all_inner_texts()]
    expect(clues.nth(lengths.index(min(lengths)))).to_have_css("font-size", "11px")
    phone.goto("/#workshop")
    for kind in "Stardoku", "Calcudoku":
        button(phone, kind).tap()
        assert phone.evaluate(TOO_SMALL) == []
        assert (
            phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]
        )
