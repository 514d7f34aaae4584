"""Pictures on their way into the workshop."""

from base64 import b64encode

from PIL import Image
from playwright.sync_api import expect

import starcage
from support.pictures import drawn, encoded
from support.serving import CAGES, STARS
from support.visiting import button, enter, marked, play, press, verdict_is

FOUR, QUEENS = starcage.parse(CAGES), starcage.parse(STARS)
SEND = """([base64, way]) => {
  const data = new DataTransfer();
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  data.items.add(new File([bytes], "board.png", {type: "image/png"}));
  const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
  document.body.dispatchEvent(new (way === "paste" ? ClipboardEvent : DragEvent)(way, options));
}"""


def send(page, data, way):
    page.evaluate(SEND, [b64encode(data).decode(), way])


def choose(page, picture):
    page.goto("/#workshop")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a picture").click()
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": encoded(picture)})


def on_the_desk(page):
    expect(page.locator("#picture-state")).to_contain_text("Read from a picture")
    verdict_is(page, "One solution")
    return starcage.parse(page.locator("#source").input_value())


def test_a_dropped_picture_lands_in_the_workshop_from_any_view(page):
    page.goto("/#stardoku/5")
    send(page, encoded(drawn(QUEENS)), "drop")
    assert on_the_desk(page) == QUEENS


def test_a_doubtful_clue_is_marked_until_it_is_changed(page):
    choose(page, Image.blend(drawn(FOUR), drawn(FOUR, clues={(2, 1): "8+"}), 0.5))
    assert on_the_desk(page) == FOUR
    assert marked(page, "doubtful") == {(3, 2)}
    enter(page, 3, 2, "5+")
    press(page, "Enter")
    expect(page.locator(".cell.doubtful")).to_have_count(0)


def test_each_board_of_a_picture_has_a_button(page):
    both = Image.new("RGB", (600, 300), "white")
    both.paste(drawn(FOUR), (10, 10))
    both.paste(drawn(QUEENS), (320, 10))
    choose(page, both)
    assert on_the_desk(page) == FOUR
    page.locator("#picture-boards button").nth(1).click()
    assert on_the_desk(page) == QUEENS


def test_a_picture_without_a_board_leaves_the_drawing(page):
    choose(page, Image.new("RGB", (300, 300), "white"))
    expect(page.locator("#source-failure")).to_contain_text("no board was found")
    expect(page.locator("#draft-board .cell")).to_have_count(36)


def test_a_screenshot_of_a_game_is_pasted_and_read_back(page):
    play(page, CAGES)
    enter(page, 1, 1, "2")
    send(page, page.screenshot(), "paste")
    expect(page.locator("#source-notes")).to_contain_text("the marks in 1 cell")
    assert on_the_desk(page) == FOUR
