import pytest
from playwright.sync_api import expect

import starcage
from support.serving import CAGES
from support.visiting import (
    button,
    cell,
    enter,
    follow_hints,
    follow_link,
    marked,
    play,
    press,
    says,
    stored,
)

HARD_CAGES = """\
A A B C C
A A B C D
E F F C D
E G G H I
J J K I I

A 15+\nB 6+\nC 9+\nD 1-\nE 5+\nF 5*\nG 1-\nH 5\nI 11+\nJ 12*\nK 1"""


def counted(cells):
    return {(row + 1, column + 1) for row, column, *_ in cells}


def test_a_supposition_is_told_a_part_at_a_time(page, hard_spot):
    puzzle, step = hard_spot
    play(page, str(puzzle))
    press(page, "h")
    current = page.locator("#advice-text p").last
    expect(current).to_have_text(step.nudge)
    assert not marked(page, "lit") | marked(page, "offered") | marked(page, "supposed")
    supposed = set()
    for part in step.parts:
        press(page, "Enter")
        expect(current).to_have_text(part.text)
        expect(current).to_be_in_viewport(ratio=0.9)
        supposed |= counted([*part.place, *part.remove])
        assert marked(page, "lit") == counted(part.cells)
        assert marked(page, "supposed") == supposed
    press(page, "ArrowRight")
    expect(current).to_have_text(step.conclusion)
    assert not marked(page, "supposed")
    assert marked(page, "offered") == counted([*step.place, *step.remove])
    # Whether the text overflows by itself depends on the fonts.
    squeeze = "box => (box.style.maxHeight = '3em', box.scrollTop = 9999, box.scrollTop)"
    scrolled = page.locator("#advice-text").evaluate(squeeze)
    press(page, "ArrowUp")
    assert page.locator("#advice-text").evaluate("box => box.scrollTop") < scrolled
    press(page, "Escape h")
    expect(page.locator("#advice-text")).to_have_text(step.nudge)


def test_the_same_hint_counts_once_also_after_a_reload(page):
    play(page, CAGES)
    for after in button(page, "Close").click, page.reload, button(page, "Do this step").click:
        button(page, "Hint").click()
        expect(page.locator("#advice")).to_be_visible()
        after()
    assert stored(page, "game.calcudoku.own")["hints"] == 1
    press(page, "h")
    expect(page.locator("#advice")).to_be_visible()
    assert stored(page, "game.calcudoku.own")["hints"] == 2


def test_a_step_removes_every_note_that_it_showed_struck_out(page):
    play(page, HARD_CAGES)
    button(page, "Fill notes").click()
    expect(page.locator("#game-board .notes")).to_have_count(25)
    hints = follow_hints(page)
    assert [note for hint in hints for note in hint["struck"] if note in hint["notes_after"]] == []
    assert sum(len(hint["struck"]) for hint in hints) > 20
    assert hints[0]["notes_after"]


@pytest.mark.parametrize("name", ["Do this step", "Close"])
def test_a_double_click_on_a_hint_lands_on_nothing_else(tab, name):
    page = tab(390, 640)  # The hint covers the keys.
    play(page, CAGES)
    cell(page, 2, 2).click()
    page.evaluate("scrollTo(0, 0)")
    press(page, "h")
    page.evaluate("addEventListener('click', () => window.clicks = (window.clicks ?? 0) + 1)")
    button(page, name).dblclick()
    assert page.evaluate("clicks") == 1


def test_a_hint_starts_from_the_notes_and_strikes_them_out(page):
    play(page, "A A B\nC C C\nD D D\n\nA 3+\nB ?\nC 6+\nD 6+")
    enter(page, 1, 1, "n123nh")
    button(page, "Next").click()
    expect(page.locator("#advice-text")).to_contain_text("r1c1 is not 3")
    press(page, "h")
    says(cell(page, 1, 1), "notes 1 2")


def test_an_explanation_goes_a_part_or_a_step_at_a_time(page):
    follow_link(page, CAGES)
    first, second, *rest = starcage.explain(starcage.parse(CAGES)).steps
    button(page, "Explain").click()
    expect(page.locator("#step-text")).to_have_text(first.nudge)
    assert not marked(page, "offered")
    press(page, "Enter")  # The focus has gone to Next.
    expect(page.locator("#step-text")).to_contain_text(first.conclusion)
    button(page, "Whole step").click()
    expect(page.locator("#step-title")).to_have_text(f"Step 2 of {len(rest) + 2}")
    assert marked(page, "offered") == counted(second.place)
    press(page, "ArrowLeft ArrowLeft")
    expect(page.locator("#step-text")).to_contain_text(first.conclusion)
    page.get_by_role("slider").press("End")
    expect(page.locator("#draft-board .digit")).to_have_text(list("2134342112434312"))


def test_the_rules_explain_a_hidden_operator_where_there_is_one(page):
    play(page, CAGES)
    expect(page.locator("#rules-text")).not_to_contain_text("no sign")
    play(page, "A A B\nC C C\nD D D\n\nA 3\nB 3\nC 6+\nD 6+")
    expect(page.locator("#rules-text")).to_contain_text("A clue with no sign")
