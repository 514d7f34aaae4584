"""Notices and failures follow a change of language."""

from playwright.sync_api import expect

from starcage_common.messages import section
from support.visiting import button, store

DUTCH = section("page", "nl")


def test_a_notice_and_a_failure_follow_the_language(page):
    store(page, {"starcage.game.calcudoku.6": "{"})
    page.route("**/api/generate", lambda route: route.abort())
    page.goto("/")
    expect(page.locator("#load-failure")).to_be_visible()
    button(page, "NL").click()
    expect(page.locator("#notice-text")).to_have_text(DUTCH["damaged"])
    expect(page.locator("#notice-action")).to_have_text(DUTCH["download"])
    expect(page.locator("#load-failure p")).to_have_text(DUTCH["failures.offline"])


def test_the_refusal_of_a_link_follows_the_language(page):
    page.goto("/#play?puzzle=AA")
    expect(page.locator("#load-failure")).to_be_visible()
    button(page, "NL").click()
    expect(page.locator("#load-failure p")).to_have_text(DUTCH["unplayable"])
