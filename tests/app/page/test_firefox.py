"""A short run in Firefox. Playwright drives only its own build, so Mozilla's driver does it."""

import shutil
import socket
from urllib.parse import urlencode

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

import starcage
from support.serving import CAGES, STARS
from support.visiting import missing

PREFERENCES = {
    "intl.accept_languages": "en",
    # No processes for sites and tabs that are never opened.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
}


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        missing("this test needs Firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = {"app": "fxdesktop", "headless": True, "gecko_log": str(tmp_path / "log")}
    browser = Marionette(bin=path, port=port, prefs=PREFERENCES, **options)
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()
        browser.instance = None


def shown(firefox, selector):
    find = "return [...document.querySelectorAll(arguments[0])].find(x => x.checkVisibility())"
    wait = Wait(firefox, timeout=60, interval=0.02)
    return wait.until(lambda _: firefox.execute_script(find, [selector]))


def test_both_kinds_are_played_and_a_published_file_too(firefox, address, tmp_path):
    firefox.navigate(f"{address}#workshop?{urlencode({'puzzle': CAGES})}")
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
        cell = shown(firefox, f"[role=row]:nth-child({row}) .cell:nth-child({column})")
        cell.click()
        cell.click()
    firefox.refresh()
    assert shown(firefox, "#ending-title").text == "Solved. Well done!"
