"""A short run in Firefox. Playwright drives only its own build, so Mozilla's driver does it."""

import shutil
import socket
from urllib.parse import urlencode

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

import starcage
from support.serving import CAGES, STARS, served
from support.visiting import missing


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        missing("this test needs Firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = {"app": "fxdesktop", "headless": True, "gecko_log": str(tmp_path / "log")}
    browser = Marionette(bin=path, port=port, prefs={"intl.accept_languages": "en"}, **options)
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()
        browser.instance = None


def shown(firefox, selector):
    def find(_):
        return next(
            (x for x in firefox.find_elements("css selector", selector) if x.is_displayed()), None
        )

    return Wait(firefox, timeout=60).until(find)


def test_both_kinds_are_played_and_a_published_file_too(firefox, tmp_path):
    with served() as server:
        firefox.navigate(f"{server.address}#workshop?{urlencode({'puzzle': CAGES})}")
        shown(firefox, "#verdict[data-state=unique]")
        shown(firefox, "#play-draft").click()
        shown(firefox, "#game-board .cell").click()
        firefox.get_active_element().send_keys("3h")
        assert "r1c1" in shown(firefox, "#advice-text").text
        firefox.refresh()
        assert shown(firefox, ".cell.wrong .digit").text == "3"
    starcage.render(starcage.parse(STARS), tmp_path / "a.html")
    firefox.navigate((tmp_path / "a.html").as_uri())
    for row, column in (1, 2), (2, 4), (3, 1), (4, 3):
        for _ in range(2):
            shown(firefox, f"[role=row]:nth-child({row}) .cell:nth-child({column})").click()
    firefox.refresh()
    assert shown(firefox, "#ending-title").text == "Solved. Well done!"
