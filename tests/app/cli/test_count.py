"""What `count` prints."""

import json

import pytest

import starcage
from support.cli import records, run
from support.puzzles import striped

ROWS = str(striped(8, 1))  # Hertzsprung's problem has 5,242 solutions for 8.


def test_the_number_comes_first_and_no_board_is_drawn():
    first, *others = run("count", "-", stdin=ROWS).stdout.strip().splitlines()
    assert "exactly 5,242" in first and others == ["stdin:1: Stardoku 8×8, 1 star"]


def test_quiet_gives_a_bare_number_for_each_puzzle():
    done = run("count", "-", "TO", "AA", "--quiet", stdin=ROWS)
    assert (done.stdout, done.returncode) == ("5242\n6\n0\n", 0)


def test_a_quiet_lower_bound_does_not_pass_for_the_count():
    done = run("count", "-", "-q", "--time-limit", 0, stdin=str(striped(30, 4)))
    assert done.stdout.strip().isdecimal() and done.stderr and done.returncode == 3


@pytest.mark.parametrize("other", ["--json", "--stats"])
def test_quiet_is_refused_beside_an_option_that_prints_more(other):
    assert "not both" in run("count", "TO", "--quiet", other).stderr


def test_a_result_gives_the_record_of_the_command():
    [record] = records(run("count", "TO", "--json", "--stats"))
    ours = starcage.count(starcage.parse("TO")).to_json()
    assert ours == json.loads(json.dumps(ours)) and ours["interval"] == [6, 6]
    assert {"id": "TO", "kind": "words", "notes": [], **ours, "seconds": 0} == record | {
        "seconds": 0
    }
