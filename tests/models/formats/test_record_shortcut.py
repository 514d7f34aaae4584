"""A record's text gives the same, whether or not it goes through the splitter."""

import json
from unittest.mock import patch

from hypothesis import example, given
from hypothesis import strategies as st

from starcage_models.formats import documents
from starcage_models.formats.entries import parse_entry
from starcage_solvers.reading import reading_options

GRID = "1\nAABBCC\nAABCCC\nAABCCC\nDDBBEE\nDDBBEF\nDDBBFF"
SBN = "661WKnYbg8G52c"
LINK = "https://puzz.link/p?starbattle/6/6/1/accaba206s22"
KEEN = "3:_a_3a_aa,a3d3s1m2a3"


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([GRID, SBN, LINK, KEEN]))
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(st.text("Ab1\n# =[é(:", max_size=1)) + text[at + draw(st.booleans()) :]


def read(text, kind):
    entry = parse_entry(json.dumps({"puzzle": text}), reading_options(kind=kind))
    return entry, str(entry.puzzle)


@given(damaged(), st.sampled_from([None, "stardoku", "words"]))
@example(GRID, None)
@example(SBN, None)
def test_the_shortcut_agrees_with_the_splitter(text, kind):
    with patch.object(documents, "_as_we_write_it", return_value=None):
        expected = read(text, kind)
    assert read(text, kind) == expected
