import json
from itertools import islice

import pytest

import starcage
from starcage_solvers import kernel
from starcage_solvers.engines import registry
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation import auditing
from support.running import run

UNIQUE = "A B\nC C\n\nA 1\nB 2\nC 3+"
AMBIGUOUS = "A A\nB B\n\nA 3+\nB 3+"
IMPOSSIBLE = "A A\nB B\n\nA 4+\nB 3+"


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_generated_boards_are_all_unique_and_are_tallied():
    request = "--size", "4,9", "--level", "all", "--number", "2", "--seed", "1", "--json"
    table = run("audit", "-", stdin=run("generate", "calcudoku", *request).stdout).stdout
    rows = [line.split() for line in table.splitlines() if line.startswith("Calcudoku")]
    assert [row[1:3] for row in rows[-4:]] == [
        ["9×9", level] for level in ("easy", "medium", "hard", "expert")
    ]
    assert [row[3:9] for row in rows] == [["2", "2", "0", "0", "0", "2"]] * 8
    assert table.endswith("16 of 16 unique.\n")


def test_failures_are_listed_and_fail_the_audit():
    collection = lines(
        {"id": "good", "puzzle": UNIQUE, "solution": [[1, 2], [2, 1]]},
        {"id": "loose", "puzzle": AMBIGUOUS},
        {"id": "broken", "puzzle": IMPOSSIBLE},
        {"id": "misfiled", "puzzle": UNIQUE, "solution": [[2, 1], [1, 2]]},
        {"id": "foreign", "puzzle": UNIQUE, "solution": "on page 12"},
        {"id": "merry", "puzzle": "MERRY XMAS TO ALL"},
    )
    report = run("audit", "-", stdin=collection, status=1).stdout.splitlines()
    failures = [line.split(":")[0] for line in report if "a repeat of good" not in line]
    assert failures[:4] == ["loose", "broken", "misfiled", "merry"]
    assert report[-1].startswith("2 of 6 have one solution.") and report[-1].endswith(": 2.")


def test_json_has_a_line_for_each_puzzle_and_a_bad_one_stops_no_other():
    easy = {"id": "good", "puzzle": UNIQUE, "level": "easy"}
    collection = lines({"id": "bad", "puzzle": "A A\nB"}, easy, {"puzzle": UNIQUE})
    printed = run("audit", "-", "--json", "--jobs", "2", stdin=collection, status=2).stdout
    bad, good, repeat = map(json.loads, printed.splitlines())
    assert set(bad) == {"id", "error"}
    assert list(good["engines"].values()) == ["unique", "unique"]
    assert (good["level"], good["one_cell_cages"], good["rounds"]) == ("easy", 2, 1)
    assert (good["same_as"], repeat["same_as"]) == (None, "good")


def test_a_time_limit_is_never_called_unique():
    printed = run("audit", UNIQUE, "--time-limit", "0", status=3).stdout
    assert "not settled" in printed
    assert "0 of 1 unique." in printed


def blind(puzzle, budget):
    return iter(())


def hasty(puzzle, budget):
    return islice(registry.ENGINES["backtrack"](puzzle, budget), 1)


def slow(puzzle, budget):
    yield from hasty(puzzle, budget)
    raise LimitReached


@pytest.mark.parametrize(
    ("text", "engine", "agree", "verdict"),
    [
        (UNIQUE, hasty, True, "unique"),
        (UNIQUE, blind, False, "solved"),
        (UNIQUE, slow, True, "solved"),
        (AMBIGUOUS, hasty, False, "multiple"),
        (AMBIGUOUS, slow, True, "multiple"),
    ],
)
def test_unique_needs_both_engines(text, engine, agree, verdict, monkeypatch):
    monkeypatch.setitem(registry.ENGINES, "other", engine)
    for pair in ("other", "backtrack"), ("backtrack", "other"):
        audit = auditing.audit(starcage.parse(text), Budget(), pair)
        assert (audit.agree, audit.verdict) == (agree, verdict)


def test_without_the_kernel_two_engines_are_left(monkeypatch):
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    audit = auditing.audit(starcage.parse(UNIQUE), Budget())
    assert {result.engine for result in audit.results} == {"cpsat", "backtrack"}


@pytest.mark.parametrize("pair", ["cpsat", "cpsat,cpsat", "auto,native", "native,magic"])
def test_the_two_engines_must_differ(pair):
    assert "engine" in run("audit", UNIQUE, "--engines", pair, status=2).stderr
