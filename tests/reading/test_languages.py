"""Errors and notes come in the caller's language, and cost a good board nothing."""

import json
from unittest.mock import patch

import pytest

import starcage
from starcage_common import messages
from starcage_common.messages import speaking
from starcage_reading import parse_entry, read_entries, reading_options
from support.families import CAGES, LETTERS, REGIONS


def entry(text, language, on_page=False):
    with speaking(language, on_page):
        return parse_entry(text, reading_options())


def test_an_error_and_its_place_in_dutch():
    error = entry("1\nAABB\nACC\nDDCB\nDDDD", "nl").error
    assert error == "regel 3: deze rij heeft 3 vakjes in plaats van 4."


@pytest.mark.parametrize("language", messages.LANGUAGES)
@pytest.mark.parametrize("text", ["\n".join(LETTERS), f"{REGIONS}\nwrap: yes"])
def test_only_the_command_line_hears_of_options(text, language):
    for on_page in False, True:
        found = entry(text, language, on_page)
        assert ("--" in (found.error or found.notes[0])) != on_page


def test_an_empty_file_is_named_in_any_language(tmp_path):
    (path := tmp_path / "empty.txt").touch()
    with speaking("nl"):
        (found,) = read_entries(str(path), reading_options())
    assert found.error == f"{path}: er is geen puzzel."


@pytest.mark.parametrize(
    "text",
    [
        f"{REGIONS}\n\n{CAGES}\n\n{REGIONS}",
        f"{starcage.convert(REGIONS, 'sbn')}\n{starcage.convert(CAGES, 'json')}",
        json.dumps([{"stars": 1, "grid": LETTERS}] * 2),
        "id,stars,board\n" + f"a,1,{''.join(LETTERS)}\n" * 2,
    ],
    ids=["text", "lines", "data", "spreadsheet"],
)
def test_no_message_is_made_for_a_good_board(text):
    with patch.object(messages, "_template", side_effect=AssertionError):
        entries = list(read_entries(text, reading_options()))
    assert entries[1:] and all(found.puzzle for found in entries)
