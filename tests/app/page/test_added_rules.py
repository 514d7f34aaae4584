"""Added rules are listed beside the board, and count in every part of a game."""

import json
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

import starcage
from starcage import Cage, Calcudoku, Different, Sum, Table
from starcage._web.outlines import outline
from support.ruled import keeps, ruled
from support.visiting import (
    button,
    cell,
    enter,
    follow_hints,
    follow_link,
    has_won,
    marked,
    play,
    press,
    says,
    verdict_is,
)

MARKUP = "<img src=x>"
OPEN = "1\n" + ".....\n" * 5
DIAGONAL = Sum([(i, i) for i in range(5)], 0, name=MARKUP)
JUDGE = """async (cases) => {
    const { addedRules } = await import("starcage/added.js");
    return JSON.parse(cases).map(([puzzle, entries]) =>
        addedRules(puzzle).conflicts((cell) => entries[cell]).length > 0);
}"""


def without_clues(size):
    return Calcudoku(size, [Cage([x], "?", None) for x in product(range(size), repeat=2)])


def rule(page, words):
    return page.locator(".rule-list:visible").get_by_role("button", name=words)


def test_a_rule_is_called_broken_only_if_no_filling_keeps_it(page):
    rng, cases, truths = Random(1), [], []
    for kind, seed in product(["stardoku", "calcudoku"], range(25)):
        whole = ruled(kind, seed)
        for one in whole._added:
            puzzle, blocked = whole._with_added([one]), getattr(whole, "blocked", ())
            entries = {x: 0 if x in blocked else rng.choice(puzzle.domain) for x in puzzle.cells}
            empty = [x for x in one.cells[: rng.randint(0, 2)] if x not in blocked]
            fillings = product(puzzle.domain, repeat=len(empty))
            tried = (entries | dict(zip(empty, values, strict=True)) for values in fillings)
            truths.append((not any(keeps(one, x) for x in tried), not empty))
            cases.append([outline(puzzle), [None if x in empty else entries[x] for x in entries]])
    page.goto("/#workshop")
    judged = page.evaluate(JUDGE, json.dumps(cases))
    assert len(set(judged)) == 2
    for is_called_broken, (is_broken, is_full) in zip(judged, truths, strict=True):
        assert is_called_broken == is_broken or (is_broken and not is_full)


@pytest.mark.parametrize("is_published", [False, True])
def test_a_rule_is_listed_marked_and_enforced(page, tmp_path, is_published):
    puzzle = starcage.parse(OPEN).with_rules(DIAGONAL, Sum([(0, 1), (1, 3)], at_least=2))
    if is_published:
        starcage.render(puzzle, tmp_path / "a.html")
        page.goto((tmp_path / "a.html").as_uri())
    else:
        play(page, str(puzzle))
    rule(page, f"Rule “{MARKUP}”").click()
    assert marked(page, "ruled") == {(i, i) for i in range(1, 6)}
    press(page, "ArrowDown")
    assert marked(page, "ruled") == {(1, 2), (2, 4)}
    cell(page, 2, 2).click(button="right")
    expect(page.locator("#game-trouble")).to_contain_text(f"rule “{MARKUP}” is broken")
    press(page, "Delete")
    follow_hints(page)
    button(page, "NL").click()
    expect(rule(page, "Regel 2")).to_contain_text("r1k2")


def test_a_full_board_names_the_rule_that_its_empty_cells_break(page):
    play(page, str(starcage.parse(OPEN).with_rules(Sum([(0, 1), (0, 2)], 1))))
    for row, column in enumerate([4, 1, 3, 5, 2], 1):
        cell(page, row, column).click(button="right")
    expect(page.locator("#game-trouble")).to_contain_text("Check: rule 1.")


def test_notes_leave_out_what_a_rule_forbids(page):
    rules = Sum([(0, 0), (1, 1)], at_most=4), Table([(0, 0), (2, 2)], [(1, 1), (2, 3), (2, 4)])
    play(page, str(without_clues(4).with_rules(*rules, Different([(0, 0), (3, 3)]))))
    button(page, "Fill notes").click()
    says(cell(page, 3, 3), "notes 1 3 4")
    enter(page, 1, 1, "2")
    for place, notes in (2, "1 2"), (3, "3 4"), (4, "1 3 4"):
        says(cell(page, place, place), f"notes {notes}")
    rule(page, "Rule 2").click()
    expect(page.locator("#game-rules pre")).to_have_text("r1c1 r3c3 1 1 2 3 2 4")


def test_hundreds_with_one_name_fold_up_and_narrow_to_a_cell(page):
    board = starcage.parse("1\n" + ("." * 10 + "\n") * 10)
    moves = [
        Sum([a, b], at_most=1, name="knight")
        for a, b in product(board.cells, repeat=2)
        if a < b and abs((a[0] - b[0]) * (a[1] - b[1])) == 2
    ]
    play(page, str(board.with_rules(*moves)))
    expect(rule(page, "knight")).to_have_count(1)
    expect(rule(page, "knight")).to_contain_text("288 rules")
    page.locator("#game-rules").get_by_label("Only those of the selected cell").check()
    rule(page, "2 rules").click()
    assert marked(page, "ruled") == {(1, 1), (2, 3), (3, 2)}
    for place in (1, 1), (2, 3):
        cell(page, *place).click(button="right")
    expect(page.locator("#game-trouble")).to_contain_text("“knight” at r1c1 and r2c3 is broken")


def test_a_rule_on_a_letter_holds_in_all_its_cells(page):
    play(page, "AB CB\nsum B = 6\nsum A C = 4\nsum A <= 2")
    enter(page, 2, 2, "5")
    expect(page.locator("#game-trouble")).to_contain_text("rule 1 is broken")
    for row, column, digit in (2, 2, "6"), (1, 1, "1"), (2, 1, "3"):
        enter(page, row, column, digit)
    has_won(page)


def test_the_workshop_names_a_rule_in_conflict_and_removes_it_only_when_asked(page):
    puzzle = without_clues(3).with_rules(Sum([(0, 0)], 1), Sum([(0, 1)], 1, name="the slip"))
    follow_link(page, str(puzzle))
    verdict_is(page, "No solution")
    expect(page.locator("#verdict-text")).to_contain_text("rule “the slip”")
    page.locator("#size").select_option("4")
    expect(page.locator("#notice")).to_contain_text("can't keep: 2 added rules")
    page.locator("#draft-undo").click()
    rule(page, "the slip").click()
    button(page, "Remove this rule").click()
    verdict_is(page, "Several solutions")
    left = starcage.parse(page.get_by_label("Paste a puzzle").input_value())
    assert left == without_clues(3).with_rules(Sum([(0, 0)], 1))
    button(page, "Clear").click()
    page.reload()
    expect(rule(page, "Rule 1")).to_be_visible()
