"""A sentence's solution as a digit for each letter."""

import pytest

import starcage
from starcage.assignment import iscorrect
from support.cli import run

SENTENCE = "MERRY XMAS TO YA ALL"


@pytest.mark.parametrize(
    "key",
    [["LOMXARYETS"], ["LORMEYSXTA"], ["AELMORSTXY", "4702159836"], ["MERYXASTOL", "2765349810"]],
)
@pytest.mark.parametrize("between", [" ", "\n", ", "])
def test_the_assignments_notation_gets_the_assignments_verdict(key, between):
    is_right = iscorrect(SENTENCE, *key)
    assert (not starcage.check(starcage.parse(SENTENCE), between.join(key).lower())) == is_right
    assert run("check", SENTENCE, between.join(key)).returncode == (not is_right)


@pytest.mark.parametrize("text", ["T=8 O=1", "o: 1, t: 8", "LOMXARYETS", "Antwoorden\n81"])
def test_a_key_may_have_pairs_or_letters_to_spare_and_a_heading_is_no_key(text):
    assert starcage.check(starcage.parse("TO"), text) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BANANARAMA", "not ten different letters"),
        ("LOMXARYET", "not ten different letters"),
        ("LOMXARYETS 0123456788", "not ten different digits"),
        ("LOMXARYETZ", "no digit for S"),
        ("M=2 M=3", "M is given two digits"),
    ],
)
def test_a_faulty_key_is_refused(text, cause):
    with pytest.raises(starcage.PuzzleError, match=cause):
        starcage.check(starcage.parse(SENTENCE), text)
