"""Digits that take several keys. The clock stands still, so that no test races a pause."""

import pytest
from playwright.sync_api import expect

from support.visiting import button, cell, enter, marked, play, press, says


def board_of(digits):
    """Each cell is a cage, and each row is the one above it, shifted by one."""
    size = len(digits)
    labels = [[str(row * size + column + 1) for column in range(size)] for row in range(size)]
    lines = [" ".join(row) for row in labels] + [""]
    for row in range(size):
        lines += [f"{labels[row][at]} {digits[(row + at) % size]}+" for at in range(size)]
    return "\n".join([*lines, f"digits {','.join(map(str, digits))}"])


@pytest.fixture
def page(new_page):
    page = new_page()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


def test_a_1_is_entered_at_once_and_grows_into_12_as_one_move(page):
    play(page, board_of(range(1, 13)))
    enter(page, 1, 1, "1")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    press(page, "n ArrowRight 2 n")
    says(cell(page, 1, 1), "1")
    says(cell(page, 1, 2), "notes 2")

    enter(page, 1, 12, "1")
    says(cell(page, 1, 12), "1")
    assert marked(page, "wrong") == marked(page, "conflict") == set()
    press(page, "2")
    says(cell(page, 1, 12), "12")
    expect(page.locator("#score")).to_have_text("Mistakes: 0")
    press(page, "Control+z")
    says(cell(page, 1, 12), "empty")
    press(page, "Control+y 1 2")  # The same again erases it.
    says(cell(page, 1, 12), "empty")

    # A 1 that stays is judged, after a pause or with the next action.
    press(page, "1")
    page.clock.run_for(1000)
    says(cell(page, 1, 12), "mistake")
    press(page, "2")
    says(cell(page, 1, 12), "2")
    press(page, "1")
    button(page, "Hint").click()
    expect(page.locator("#score")).to_have_text("Mistakes: 3")
    page.clock.run_for(5000)
    expect(page.locator("#advice-text")).to_contain_text("r1c12")

    # The notes that a right 1 has cleared come back if it was the start of another digit.
    enter(page, 3, 12, "n1n")
    enter(page, 2, 12, "1")
    expect(cell(page, 3, 12).locator(".notes")).to_have_count(0)
    press(page, "0")
    says(cell(page, 3, 12), "notes 1")


@pytest.mark.parametrize(
    ("digits", "notes"),
    [
        (range(1, 13), {"123": "1 2 3", "9110": "1 9 10", "+12+111": "1 11 12"}),
        ([0, 1, 10], {"10": "0 1", "+100": "0 10"}),
        ([-12, -1, 2, 3, 300], {"-1-12": "−12 −1", "-13": "−1 3", "3003": "3 300", "-32": "2"}),
    ],
)
def test_every_digit_can_be_noted_with_the_keyboard(page, digits, notes):
    play(page, board_of(digits))
    expect(page.locator("#keys-text")).to_contain_text("+12")
    press(page, "n")
    for column, (keys, noted) in enumerate(notes.items(), 1):
        enter(page, 1, column, keys)
        says(cell(page, 1, column), f"notes {noted}")
