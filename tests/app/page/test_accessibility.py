from playwright.sync_api import expect

import starcage
from support.corpus import ROOT
from support.serving import CAGES, STARS
from support.visiting import button, follow_link, missing, play, press, verdict_is

RULES = "".join(f'sum r1c1 <= {n} "one name"\n' for n in range(7)) + "table r1c1 r1c2 = 0 1"
AXE = ROOT / "node_modules/axe-core/axe.min.js"
# A cell's name has its clue in brackets, which this rule does not read.
ALL_RULES = {"rules": {"label-content-name-mismatch": {"enabled": False}}}
# Only colours differ in the dark.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
RUN = """async (options) => {
    const found = await axe.run({ ...options, preload: false, resultTypes: ["violations"] });
    return found.violations.flatMap(({ id, nodes }) =>
        nodes.map((one) => [id, one.html, one.any]));
}"""


def violations(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text("utf-8"))
    found = []
    for scheme, options in ("dark", COLOUR_RULES), ("light", ALL_RULES):
        page.emulate_media(color_scheme=scheme)
        found += page.evaluate(RUN, options)
    return found


def test_axe_finds_nothing_in_light_or_dark(new_page, tmp_path):
    if not AXE.exists():
        missing("the accessibility check needs axe-core: run npm ci")
    page = new_page()
    for puzzle in STARS, "EEN VIER NEGEN", CAGES:
        play(page, puzzle)
        press(page, "h")
        button(page, "Next").click()
        assert violations(page) == []
    play(page, f"{STARS}\n{RULES}")
    page.locator("#game-rules").get_by_role("button", name="Rule 8").click()
    assert violations(page) == []
    follow_link(page, CAGES.replace("6+", "7+"))
    page.get_by_text("Variant", exact=True).click()
    verdict_is(page, "No solution")
    assert violations(page) == []
    button(page, "Explain").click()
    expect(page.locator("#steps")).to_be_visible()
    assert violations(page) == []
    starcage.render(starcage.parse(STARS), tmp_path / "a.html")
    page.goto((tmp_path / "a.html").as_uri())
    assert violations(page) == []
