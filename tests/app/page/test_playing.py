import re

from playwright.sync_api import expect

import starcage
from support.serving import CAGES, CAGES_SOLVED, LOOSE_CAGES, STARS
from support.visiting import (
    button,
    cell,
    drag,
    enter,
    follow_hints,
    follow_link,
    has_won,
    marked,
    play,
    play_draft,
    press,
    says,
    stored,
)


def solution_of(page, name):
    """Found anew from the board, and not taken from the saved game."""
    expect(page.locator("#game-board")).to_be_visible()
    result = starcage.solve(starcage.parse(stored(page, name)["puzzle"]["text"]), "backtrack")
    assert result.verdict == "unique"
    return result.solutions[0].to_json()


def type_rows(page, rows):
    """To and fro."""
    cell(page, 1, 1).focus()
    for number, row in enumerate(rows):
        arrow, digits = ("ArrowLeft", row[::-1]) if number % 2 else ("ArrowRight", row)
        press(page, f" {arrow} ".join(map(str, digits)) + " ArrowDown")


def test_the_opening_calcudoku_can_be_won_with_the_keyboard_alone(page):
    page.goto("/")
    solution = solution_of(page, "game.calcudoku.6")
    expect(page.locator(".choices [aria-pressed=true]:visible")).to_have_text(
        ["EN", "6×6", "Medium"]
    )
    expect(page.locator("#sizes button")).to_have_text([f"{n}×{n}" for n in range(4, 10)])
    button(page, "Expert").focus()
    press(page, "Tab")
    expect(cell(page, 1, 1)).to_be_focused()
    type_rows(page, solution)
    has_won(page)
    expect(page.locator("#ending-text")).to_have_text("Mistakes: 0 · Hints: 0")


def test_a_selection_lights_its_lines_its_cage_and_its_digit(page):
    play(page, CAGES)
    enter(page, 1, 1, "2")
    enter(page, 1, 2, "1")
    enter(page, 2, 3, "2")
    assert marked(page, "near") == {(2, n) for n in range(1, 5)} | {(n, 3) for n in range(1, 5)}
    assert marked(page, "kin") == {(1, 3), (2, 3)}
    assert marked(page, "same") == {(1, 1), (2, 3)}
    expect(cell(page, 2, 3)).to_have_accessible_name("Row 2, column 3, cage B (6×), 2")


def test_a_wrong_digit_is_marked_and_counted_once_unless_marking_is_off(page):
    play(page, CAGES)
    cell(page, 1, 1).click()
    for _ in range(6):  # A key that is held.
        page.keyboard.down("3")
    page.keyboard.up("3")
    says(cell(page, 1, 1), "3")
    says(cell(page, 1, 1), "mistake")
    page.get_by_label("Mark mistakes").uncheck()
    assert marked(page, "wrong") == set()
    expect(page.locator("#score")).to_be_empty()
    page.get_by_label("Mark mistakes").check()
    button(page, "Undo").click()
    says(cell(page, 1, 1), "empty")
    expect(page.locator("#score")).to_have_text("Mistakes: 1")


def test_a_full_board_that_is_wrong_names_the_broken_rules(page):
    play(page, CAGES)
    page.get_by_label("Mark mistakes").uncheck()
    type_rows(page, [*CAGES_SOLVED[:3], [4, 2, 1, 2]])
    expect(page.locator("#game-trouble")).to_contain_text("row 4, column 2, and cage H (3)")
    button(page, "NL").click()
    expect(page.locator("#game-trouble")).to_contain_text("rij 4, kolom 2 en kooi H (3)")


def test_a_digit_is_erased_in_four_ways_and_notes_keep_their_places(page):
    play(page, CAGES)
    cell(page, 1, 1).click()
    ways = [button(page, "Erase").click, button(page, "2").click]
    for erase in [*ways, lambda: press(page, "Backspace"), lambda: press(page, "Delete")]:
        button(page, "2").click()
        says(cell(page, 1, 1), "2")
        erase()
        says(cell(page, 1, 1), "empty")
    press(page, "n 4")
    four = cell(page, 1, 1).get_by_text("4", exact=True)
    alone = four.bounding_box()
    press(page, "1 2 3")
    assert four.bounding_box() == alone


def test_only_a_right_digit_clears_notes_and_undo_brings_them_back(page):
    play(page, CAGES)
    button(page, "Notes").click()
    for place in (1, 3), (3, 1), (2, 3):
        enter(page, *place, "32")
    press(page, "n")
    enter(page, 1, 1, "3")
    says(cell(page, 1, 3), "notes 2 3")
    press(page, "2")
    says(cell(page, 1, 3), "notes 3")
    says(cell(page, 3, 1), "notes 3")
    says(cell(page, 2, 3), "notes 2 3")
    press(page, "Control+z")
    says(cell(page, 1, 1), "3")
    says(cell(page, 3, 1), "notes 2 3")
    button(page, "Redo").click()
    says(cell(page, 1, 1), "2")
    says(cell(page, 3, 1), "notes 3")


def test_a_cage_lists_its_combinations_and_they_fill_the_notes(page):
    play(page, CAGES)
    enter(page, 2, 1, "3")
    expect(page.locator("#combinations li")).to_have_text(["1 2", "2 3", "3 4"])
    expect(page.locator("#combinations s")).to_have_text(["1 2"])
    button(page, "Fill notes").click()
    says(cell(page, 2, 2), "notes 2 4")
    says(cell(page, 2, 3), "notes 2")
    press(page, "Control+z")
    assert page.locator("#game-board .notes").count() == 0


def test_a_hint_names_a_mistake_first_and_then_reasons_to_the_end(page):
    play(page, CAGES)
    enter(page, 4, 4, "3")
    button(page, "Hint").click()
    expect(page.locator("#advice-text")).to_contain_text("r4c4")
    button(page, "Take back").click()
    says(cell(page, 4, 4), "empty")
    assert all(hint["lit"] and hint["offered"] for hint in follow_hints(page))
    expect(page.locator("#ending-text")).to_contain_text("Mistakes: 1")


def test_the_page_and_its_hints_speak_the_browsers_language_until_switched(new_page):
    page = new_page(locale="nl-BE")
    play(page, CAGES)
    expect(button(page, "Oplossen")).to_be_visible()
    button(page, "Hint").click()
    expect(page.locator("#advice-text")).to_contain_text(re.compile("kooi", re.I))
    button(page, "EN").click()
    expect(page.locator("#advice-text")).to_contain_text(re.compile("cage", re.I))
    page.reload()
    expect(button(page, "Solve")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert page.locator("[data-text]:empty, [data-label]:not([aria-label])").count() == 0


def test_solve_asks_first_and_stops_the_clock(new_page):
    page = new_page()
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto("/#calcudoku/4")
    solution = solution_of(page, "game.calcudoku.4")
    page.clock.run_for(65_000)
    expect(page.get_by_role("timer")).to_have_text("1:05")
    button(page, "Solve").click()
    button(page, "Cancel").click()
    says(cell(page, 1, 1), "empty")
    button(page, "Solve").click()
    button(page.get_by_role("dialog"), "Solve").click()
    expect(page.locator("#game-board .digit")).to_have_text([str(d) for r in solution for d in r])
    page.clock.run_for(5_000)
    expect(page.get_by_role("timer")).to_have_text("1:05")


def test_new_game_and_the_levels_give_another_board(page):
    page.goto("/")
    enter(page, 1, 1, "1")
    first = stored(page, "game.calcudoku.6")
    button(page, "New game").click()
    button(page.get_by_role("dialog"), "New game").click()
    says(cell(page, 1, 1), "empty")
    assert stored(page, "game.calcudoku.6")["puzzle"] != first["puzzle"]
    button(page, "Easy").click()
    expect(button(page, "Easy")).to_have_attribute("aria-pressed", "true")
    assert not re.search("[−×÷]", "".join(page.locator("#game-board .clue").all_inner_texts()))


def test_every_solution_of_a_loose_board_is_fair_play(page):
    play(page, LOOSE_CAGES)
    enter(page, 1, 1, "3")
    says(cell(page, 1, 1), "mistake")
    kept_first = stored(page, "game.calcudoku.own")["solution"][0]
    other = (
        [[2, 1, 3], [1, 3, 2], [3, 2, 1]] if kept_first == 1 else [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
    )
    type_rows(page, other)
    has_won(page)
    expect(page.locator("#ending-text")).to_contain_text("Mistakes: 1")


def test_solve_keeps_the_entries_on_a_loose_board(page):
    play(page, LOOSE_CAGES)
    for rows in "213 321 132", "123 231 312":
        enter(page, 1, 1, rows[0])
        enter(page, 2, 1, rows[4])
        button(page, "Solve").click()
        button(page.get_by_role("dialog"), "Solve").click()
        expect(page.locator("#game-board .digit")).to_have_text(list(rows.replace(" ", "")))
        button(page, "Start over").click()


def test_digits_above_nine_are_typed_as_two(new_page):
    page = new_page()
    square = [[(row + column) % 10 + 1 for column in range(10)] for row in range(10)]
    cages = [starcage.Cage([(r, c)], "", square[r][c]) for r in range(10) for c in range(10)]
    page.clock.install(time=0)
    play(page, str(starcage.Calcudoku(10, cages)))
    page.clock.pause_at(3600)  # However slow the typing, the page waits for a second digit.
    enter(page, 1, 10, "10")
    enter(page, 1, 1, "1")
    enter(page, 1, 2, "2")
    expect(page.locator("#game-board .digit")).to_have_text(["1", "2", "10"])
    for cancel in "Backspace", "Control+z":
        enter(page, 2, 2, "1")
        press(page, cancel)
        page.clock.run_for(2000)
        expect(page.locator("#game-board .digit")).to_have_text(["1", "2", "10"])
    expect(page.locator("#score")).to_have_text("Mistakes: 0")


def test_an_address_is_taken_as_people_type_it_and_a_tab_keeps_its_size(page):
    for address in "/stardoku/5", "/#Stardoku", "/Stardoku/":
        page.goto(address)
        expect(page).to_have_title("Stardoku 5×5 · starcage")
        page.get_by_role("link", name="Calcudoku").click()
        expect(page).to_have_title("Calcudoku 6×6 · starcage")


def test_a_new_stardoku_can_be_won_by_tapping_on_a_phone(tab):
    page = tab(340, 700, has_touch=True, is_mobile=True)
    page.goto("/#stardoku/6")
    for row, marks in enumerate(solution_of(page, "game.stardoku.6"), 1):
        cell(page, row, marks.index("*") + 1).tap()
        says(cell(page, row, marks.index("*") + 1), "cross")
        cell(page, row, marks.index("*") + 1).tap()
    has_won(page)
    button(page, "NL").tap()  # The longer words.
    for view in "Stardoku", "Calcudoku", "Werkplaats":
        page.get_by_role("link", name=view).tap()
        expect(page.get_by_role("grid", name=view.replace("Werkplaats", ""))).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_a_drag_crosses_out_cells_as_one_move_and_spares_stars(page):
    play(page, STARS)
    cell(page, 1, 2).click(button="right")
    drag(page, (1, 1), (1, 4))
    assert marked(page, "cell:has(.cross)") == {(1, 1), (1, 3), (1, 4)}
    drag(page, (1, 4), (1, 3))
    assert marked(page, "cell:has(.cross)") == {(1, 1)}
    press(page, "Control+z Control+z")
    assert marked(page, "cell:has(.cross)") == set()
    press(page, "Control+y")
    page.reload()
    says(cell(page, 1, 2), "star")
    assert marked(page, "cell:has(.cross)") == {(1, 1), (1, 3), (1, 4)}


def test_stars_that_break_a_rule_are_shown_and_named(page):
    play(page, STARS)
    cell(page, 1, 2).focus()
    press(page, "s ArrowDown ArrowRight Space Space")
    assert marked(page, "conflict") == {(1, 2), (2, 3)}
    expect(page.locator("#game-trouble p")).to_have_text(
        "Conflict: touching stars in r1c2 and r2c3."
    )
    press(page, "Delete ArrowDown ArrowDown ArrowLeft")
    button(page, "Star").click()
    expect(page.locator("#game-trouble p")).to_have_text("Conflict: column 2 has too many stars.")


def test_hints_finish_a_stardoku_with_a_blocked_cell_and_a_split_region(page):
    play(page, "1\nDACC\nBBCC\nBB@C\nDDDD")
    cell(page, 3, 3).click()
    says(cell(page, 3, 3), "blocked")
    assert marked(page, "cell:has(.cross)") == set()
    expect(page.locator("#game-board .tag")).to_have_text(["D"] * 5)
    button(page, "Hint").click()
    button(page, "Do this step").click()
    follow_hints(page)
    assert marked(page, "cell:has(.star)") == {(1, 2), (2, 4), (3, 1), (4, 3)}


def test_a_sentence_is_played_letter_by_letter(page):
    play(page, "EEN VIER NEGEN")  # 441 3249 14641
    enter(page, 1, 1, "4")
    assert len(marked(page, "cell:has(.digit)")) == 5
    for place, digit in {(1, 3): "1", (2, 1): "3", (2, 2): "2", (2, 4): "9", (3, 3): "6"}.items():
        enter(page, *place, digit)
    has_won(page)


def test_a_question_closes_with_its_game(page):
    follow_link(page, CAGES)
    play_draft(page)
    page.locator("#reveal").click()
    page.go_back()
    expect(page.locator("#question")).to_be_hidden()
