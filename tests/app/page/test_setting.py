"""Typing, finishing and exporting in the workshop, and what stays put meanwhile."""

from playwright.sync_api import expect

import starcage
from support.serving import STARS
from support.visiting import button, cell, drag, follow_link, press, verdict_is

SENTENCE = "EEN VIER NEGEN"
PLACES = """() => {
  window.places = {};
  const note = () => document.querySelectorAll("#workshop :is(button, summary)").forEach(one => {
    const { x, y } = one.getBoundingClientRect();
    if (one.checkVisibility()) (places[one.id + one.textContent] ??= new Set()).add(`${x} ${y}`);
  });
  new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
  note();
}"""


def has_letters(page, sentence):
    expect(page.locator("#draft-board .tag")).to_have_text([*sentence.replace(" ", "")])


def type_in(page, sentence):
    page.goto("/#workshop")
    page.locator("#source").click()
    page.keyboard.type(sentence)
    has_letters(page, sentence)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(page, "Control+v")


def test_a_draft_that_is_typed_over_stays_in_the_list_and_a_slip_does_not(page):
    type_in(page, SENTENCE + "X")
    press(page, "Backspace")
    has_letters(page, SENTENCE)
    page.keyboard.type(" ZES")
    has_letters(page, SENTENCE + "ZES")
    for left in "EEN VIER NEGEN Z", "EEN VIER NEGEN", "EEN VIER NEG":
        press(page, "Backspace Backspace")
        has_letters(page, left)
    press(page, "Control+a")
    page.keyboard.type("TO ALL")
    has_letters(page, "TO ALL")
    press(page, "Control+a")
    paste(page, "MERRY")
    has_letters(page, "MERRY")
    expect(page.locator("#drafts .draft")).to_contain_text(["TO ALL", f"{SENTENCE} ZES"])
    expect(page.locator("#drafts li")).to_have_count(2)


def test_a_pasted_part_is_inserted_and_a_pasted_puzzle_replaces(page):
    type_in(page, "EEN VIER")
    page.keyboard.type(" ")
    paste(page, "NEGEN")
    has_letters(page, SENTENCE)
    paste(page, "TO ALL")
    has_letters(page, "TO ALL")
    paste(page, STARS)
    expect(page.locator("#source")).to_have_value(STARS)
    verdict_is(page, "One solution")
    paste(page, "\ngiven r1c2=*")
    expect(page.locator("#draft-board .given")).to_have_count(1)


def test_finishing_keeps_the_givens(page):
    page.goto("/#workshop")
    drag(page, (1, 1), (1, 3))
    cell(page, 4, 2).click()
    page.locator("#given").select_option("1")
    button(page, "Finish this drawing").click()
    verdict_is(page, "One solution")
    assert starcage.parse(page.locator("#source").input_value()).givens == {(3, 1): 1}


def test_finishing_is_not_offered_where_it_cannot_work(page):
    page.goto("/#workshop")
    page.locator("#size").select_option("4")
    expect(page.locator("#finish-text")).to_contain_text("at least 5")
    expect(page.locator("#finish")).to_be_hidden()
    page.locator("#size").select_option("10")
    drag(page, (1, 1), (1, 2))
    expect(page.locator("#finish-text")).to_contain_text("region A has no room for 2 stars")
    button(page, "NL").click()
    expect(page.locator("#finish-text")).to_contain_text("in gebied A is nog geen plaats")
    drag(page, (1, 2), (1, 5))
    expect(page.locator("#finish")).to_be_visible()


def test_an_export_has_its_note_and_all_text_follows_the_language(page):
    follow_link(page, "AAAA\nBBBB\nCCCC\nDDDD")
    for control in "#copy-link", "#explain", "#export summary":
        page.locator(control).click()
    page.locator("#format").select_option("sbn")
    english = {}
    for name in "source-notes", "link-state", "repair-text", "step-text", "export-notes":
        expect(page.locator("#verdict")).to_have_attribute("aria-busy", "false")
        expect(part := page.locator(f"#{name}")).to_be_visible()
        english[part] = part.inner_text().split(": ")[-1]
    button(page, "NL").click()
    for part, words in english.items():
        expect(part).to_be_visible()
        expect(part).not_to_contain_text(words)


def test_no_button_moves_while_the_verdict_grows(tab):
    page = tab(width := 340)
    page.route("**/api/solve", lambda route: None)
    with page.expect_request("**/api/solve"):
        follow_link(page, "1\nAAAA\nBBBB\nCCCC\nDDDD")
    page.evaluate(PLACES)
    page.unroute_all()
    verdict_is(page, "Several solutions")
    assert page.evaluate("Object.keys(places).filter(name => places[name].size > 1)") == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
