"""The catalogue is complete in each language, and the code says nothing past it."""

import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from starcage_common.messages import CATALOGUE, LANGUAGES, Message, either, say, section, speaking
from support.corpus import ROOT

SECTIONS = sorted(path.stem for path in Path(CATALOGUE, "en").iterdir())
SOURCE = list(ROOT.glob("*/starcage*/**/*.py"))


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@cache
def codes_in_the_source():
    """As patterns, since a code may end in a part that varies."""
    codes = (re.findall(r'"(\w+\.(?:\w|\{.*?\})+)"', path.read_text("utf-8")) for path in SOURCE)
    return {re.sub(r"\{.*?\}", "*", code) for found in codes for code in found}


@pytest.mark.parametrize("name", SECTIONS)
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_message_with_the_same_values(name, language):
    english, other = section(name, "en"), section(name, language)
    assert list(other) == list(english)
    assert [key for key in english if blanks(english[key]) != blanks(other[key])] == []


@pytest.mark.parametrize("name", sorted(set(SECTIONS) - {"page"}))  # JavaScript says those.
def test_the_code_and_the_catalogue_have_the_same_codes(name):
    entries = {key.removesuffix("@page") for key in section(name, "en")}
    used = {x.split(".")[1] for x in codes_in_the_source() if x.startswith(f"{name}.")}
    matches = {key: {x for x in entries if re.fullmatch(key.replace("*", ".*"), x)} for key in used}
    assert [key for key in used if not matches[key] and key not in ("txt", "cnf", "py")] == []
    assert entries - set().union(*matches.values()) == set()


@pytest.mark.parametrize("name", SECTIONS)
def test_a_counted_noun_has_both_its_forms(name):
    nouns = "cell|row|column|region|cage|star|line|word|letter|digit|solution|puzzle|clue|board"
    always_plural = re.compile(rf"\{{\w+(:,)?\}} (\w+ )?({nouns})s\b")
    assert [text for text in section(name, "en").values() if always_plural.search(text)] == []


def test_one_and_several():
    assert say("puzzle.region_count", regions=1, size=4).startswith("there is 1 region on")
    assert say("puzzle.region_count", regions=3, size=4).startswith("there are 3 regions on")


def test_a_message_takes_the_language_in_which_it_is_shown():
    message = Message("violation.touching", cells=[(0, 0), (1, 1)])
    with speaking("nl"):
        assert str(message) == "de sterren op r1k1 en r2k2 raken elkaar"
        assert str(either("abc")) == "a, b of c"
    assert str(message) == "the stars in r1c1 and r2c2 touch"


def test_a_value_is_never_taken_for_a_template():
    said = say("puzzle.not_capitals", number=1, word="{number}|#")
    assert said == "word 1, '{number}|#', is not made of capital letters."
