import pytest
from playwright.sync_api import expect

import starcage
from support.corpus import ROOT
from support.serving import CAGES, STARS
from support.visiting import button, follow_link, missing, play, press, verdict_is

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def violations(page):
    page.evaluate(AXE.read_text("utf-8"))
    # A cell's name has its clue in brackets, which this rule does not read.
    options = {"preload": False, "rules": {"label-content-name-mismatch": {"enabled": False}}}
    found = page.evaluate("options => axe.run(options)", options)["violations"]
    return [(one["id"], node["html"], node["any"]) for one in found for node in one["nodes"]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_page, scheme, tmp_path):
    if not AXE.exists():
        missing("the accessibility check needs axe-core: run npm ci")
    page = new_page(color_scheme=scheme)
    for puzzle in STARS, "EEN VIER NEGEN", CAGES:
        play(page, puzzle)
        press(page, "h")
        button(page, "Next").click()
        assert violations(page) == []
    follow_link(page, CAGES.replace("6+", "7+"))
    verdict_is(page, "No solution")
    assert violations(page) == []
    button(page, "Explain").click()
    expect(page.locator("#steps")).to_be_visible()
    assert violations(page) == []
    starcage.render(starcage.parse(STARS), tmp_path / "a.html")
    page.goto((tmp_path / "a.html").as_uri())
    assert violations(page) == []
