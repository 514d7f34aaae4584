"""Nothing overlaps or overflows on a phone, also with large text."""

import pytest
from playwright.sync_api import expect

import starcage
from support.serving import CAGES, LOOSE_CAGES, STARS
from support.visiting import button, cell, enter, follow_link, play, press, verdict_is

SCREENS = [(320, 568), (360, 640), (390, 720), (568, 320), (844, 390)]
OVERLAPS = """() => [...document.querySelectorAll("#game-board .cell")].flatMap((cell) => {
    const [clue, room] = [cell.querySelector(".clue"), cell.getBoundingClientRect()];
    const top = clue?.getBoundingClientRect().bottom ?? room.top;
    return [...cell.querySelectorAll(".digit, .notes > :not(:empty)")].filter((one) => {
        const box = one.getBoundingClientRect();
        return box.top < top - 0.1 || box.bottom > room.bottom || box.right > room.right;
    }).map((one) => `${one.textContent} in ${cell.ariaLabel}`);
})"""
COVERED = """() => {
    const card = document.getElementById("game-trouble").getBoundingClientRect();
    return [...document.querySelectorAll("button, a, .cell")].filter((one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        return left < card.right && right > card.left && top < card.bottom && bottom > card.top;
    }).map((one) => one.outerHTML);
}"""
OVERFLOWING = """(width) => [...document.querySelectorAll("body *:not(svg *, .board *, .unseen)")]
    .filter((one) => {
        const { left, right } = one.getBoundingClientRect();
        const spills = one.matches("button, a, p, h2, h3") && one.scrollWidth > one.clientWidth + 1;
        return one.checkVisibility() && (left < 0 || right > width + 0.5 || spills);
    }).map((one) => one.cloneNode().outerHTML)"""


@pytest.fixture
def phone(tab):
    return tab(*SCREENS[0], has_touch=True, is_mobile=True)


def on_each_screen(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        yield width


@pytest.mark.parametrize("size", [4, 9, 12])
def test_a_clue_stays_clear_of_notes_and_digits(phone, size):
    cells = [(row, column) for row in range(size) for column in range(size)]
    cages = [starcage.Cage([place], "", sum(place) % size + 1) for place in cells]
    play(phone, str(starcage.Calcudoku(size, cages)))
    enter(phone, 1, size, str(size))
    enter(phone, 2, 1, "n" + "".join(f"+{n}" if n > 9 else str(n) for n in range(1, size + 1)))
    expect(cell(phone, 2, 1).locator(".notes")).to_contain_text(str(size))
    for _ in on_each_screen(phone):
        assert phone.evaluate(OVERLAPS) == []


def test_a_conflict_is_in_view_and_covers_no_button_and_no_cell(phone):
    play(phone, STARS)
    cell(phone, 1, 1).focus()
    press(phone, "s ArrowRight s ArrowDown s")
    for _ in on_each_screen(phone):
        expect(phone.locator("#game-trouble")).to_be_in_viewport(ratio=0.99)
        assert phone.evaluate(COVERED) == []


def test_text_of_twice_the_size_fits_the_screen(phone):
    def fits():
        for width in on_each_screen(phone):
            assert phone.evaluate(OVERFLOWING, width) == []
            assert phone.locator(".board:visible").bounding_box()["width"] > 200

    follow_link(phone, CAGES)
    verdict_is(phone, "One solution")
    button(phone, "NL").tap()  # The longer words.
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    phone.locator("#explain").tap()
    expect(phone.locator("#steps")).to_be_visible()
    fits()
    phone.locator("#steps-close").tap()
    for summary in phone.locator("#workshop summary:visible").all():
        summary.tap()
    fits()
    follow_link(phone, LOOSE_CAGES)
    expect(phone.locator("#repair")).to_be_visible()
    fits()
    for puzzle in "EEN VIER NEGEN", CAGES:
        play(phone, puzzle)
        phone.locator("#hint").tap()
        expect(phone.locator("#advice")).to_be_visible()
        fits()
