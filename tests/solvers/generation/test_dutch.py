"""Refusals and repairs in Dutch."""

import pytest

import starcage
from starcage import PuzzleError
from starcage_common.messages import speaking
from starcage_solvers.diagnosis import repairing
from starcage_solvers.generation.generating import Request, validated

STRIPES = "1\nAAAA\nBBBB\nCCCC\nDDDD"
PAIRS = "A A\nB B\n\nA 3+\nB 3+"


@pytest.mark.parametrize(
    "option", sorted({*Request._fields} - {"kind", "score", "language", "draft"})
)
def test_each_option_has_a_name_for_a_kind_that_lacks_it(option):
    kind = "stardoku" if "words" in option else "words"
    with speaking("nl"), pytest.raises(PuzzleError, match=f"de soort {kind} heeft geen "):
        validated(Request(kind, **{option: 1}))


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (STRIPES, "1\nAAAA\nABBB\nCCCC\nDDDD", "Verplaats r2k1 van gebied B naar gebied A."),
        (f"{STRIPES}\ngiven r1c2=*", STRIPES, "Haal het gegeven in r1k2 weg."),
        (
            PAIRS,
            "A C\nB B\n\nA 1\nC 2\nB 3+",
            "Splits kooi A op r1k1, 3+, in 1 (r1k1) en 2 (r1k2).",
        ),
        ("SEE US", "SEE", "Laat het woord US weg."),
    ],
)
def test_a_change_is_told_in_dutch(before, after, said):
    puzzle, repaired = starcage.parse(before), starcage.parse(after)
    with speaking("nl"):
        assert [change.message for change in repairing.changes(puzzle, repaired)] == [said]
