"""The page of a search tree, opened from its file, and held to the search's events."""

import pytest
from playwright.sync_api import expect

import starcage
from support.cli import records, run

STRIPES = "1\n" + "\n".join(letter * 5 for letter in "ABCDE")
MARKUP = "</script><b>$title</b>"


@pytest.fixture
def traced(tab, tmp_path):
    def open_tree(text, *options, fragment="", **view):
        source, path = tmp_path / "puzzle.txt", tmp_path / "tree.html"
        source.write_text(text, "utf-8")
        done = run("trace", source, "--engine", "backtrack", "--json", "-o", path, *options)
        assert tmp_path.name not in path.read_text("utf-8")
        page = tab(**view)
        page.goto(path.as_uri() + fragment)
        return page, records(done)

    return open_tree


def test_keys_the_pointer_and_the_address_choose_nodes(traced):
    page, events = traced(STRIPES, "--all", "--node-limit", 20, fragment="#2")
    nodes = [event for event in events if event["event"] == "node"]
    solutions = [event["node"] for event in events if event["event"] == "solution"]

    def is_at(number):
        node = nodes[number]
        expect(page.locator("#heading")).to_have_text(f"Node {number}, at level {node['level']}")
        assert page.inner_text("#step") == node["text"]
        assert page.locator("#marks .changed").count() == len(node["changes"])

    is_at(2)
    sibling = next(x["node"] for x in nodes[3:] if x["parent"] == nodes[2]["parent"])
    moves = [("ArrowRight", sibling), ("ArrowUp", nodes[2]["parent"]), ("End", 19), ("p", 18)]
    for key, number in *moves, ("Home", 0), ("ArrowDown", 1), ("s", solutions[0]):
        page.keyboard.press(key)
        is_at(number)
    assert page.locator("#marks polygon").count() == 5
    expect(page).to_have_url(page.url.partition("#")[0] + f"#{solutions[0]}")
    page.fill("#number", "19")
    page.keyboard.press("Enter")
    expect(page.locator("#last")).to_contain_text("cut off")
    assert "limit of 20 nodes" in page.inner_text("#extent")
    page.click("#tree", position={"x": 52, "y": 24})
    is_at(0)


def test_a_failure_is_lit_and_told_in_dutch_on_a_phone_with_names_as_text(traced):
    puzzle = starcage.parse("AB C").with_rules(starcage.Sum([(0, 0), (1, 0)], 19, name=MARKUP))
    page, events = traced(str(puzzle), "--language", "nl", width=360, height=700)
    failure = next(x["failure"] for x in events if x.get("failure"))
    expect(page.locator("#heading")).to_contain_text("Knoop 0")
    page.get_by_role("button", name="Volgend conflict").click()
    expect(page.locator("#failure")).to_have_text(failure["text"])
    assert MARKUP in failure["text"] and page.locator("b").count() == 0
    assert page.locator("#marks .failed.frame").count() == len(failure["cells"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_search_without_nodes_says_so(traced):
    page, _ = traced(STRIPES, "--time-limit", 0)
    expect(page.locator("#heading")).to_have_text("The search ended before its first node.")
