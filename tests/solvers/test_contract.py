"""A fourth kind with only its rules: each command handles it rightly, or says that it can't."""

import json
from math import comb, prod

import dratify
import httpx
import pytest

import starcage
from starcage._cli.app import COMMANDS
from starcage_solvers import kernel
from support import cli
from support.jobs import ENVIRONMENT
from support.serving import served

pytestmark = pytest.mark.usefixtures("with_shading")

NATIVE = pytest.param("native", marks=pytest.mark.kernel)
PRELUDE = "import support.shading as toy; toy.register()"
UNIQUE, FOUR, IMPOSSIBLE = "shading=AB/AC", "shading=AA/BB", "shading=AB/CC"


@pytest.fixture(autouse=True)
def _with_the_toy_on_the_path(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ENVIRONMENT["PYTHONPATH"])


def run(*arguments, status=0, **how):
    done = cli.run(*arguments, **how)
    assert done.returncode == status, done.stderr
    return done


NEED_NO_PUZZLE = {"compare", "engines"}


def test_every_command_is_tried_here():
    tried = "audit bench certify check convert count diagnose explain export generate hint render"
    assert {*tried.split(), "sample", "serve", "solve", "trace"} == set(COMMANDS) - NEED_NO_PUZZLE


@pytest.mark.parametrize("engine", ["auto", "cpsat", "cpsat-textbook", "backtrack", NATIVE])
def test_it_is_solved_and_counted(engine):
    done = run("solve", UNIQUE, FOUR, IMPOSSIBLE, "--json", "--engine", engine, status=1)
    assert [record["verdict"] for record in cli.records(done)] == ["unique", "multiple", "none"]
    assert cli.records(run("count", FOUR, "--json", "--engine", engine))[0]["count"] == 4


@pytest.mark.parametrize("engine", ["backtrack", NATIVE])
def test_its_search_is_traced(engine):
    *events, end = cli.records(run("trace", FOUR, "--json", "--all", "--engine", engine))
    assert sum(event["event"] == "solution" for event in events) == end["count"] == 4


def test_it_is_counted_without_listing():
    rows = "shading=" + "/".join(label * 9 for label in "ABCDEFGHI")
    (record,) = cli.records(run("count", rows, "--json"))
    ways = (sum(comb(9, odd) for odd in range(1, k + 1, 2)) for k in range(1, 10))
    assert (record["count"], record["exact"]) == (prod(ways), True)


def test_forbidding_a_solution_spares_those_that_shade_more():
    model = starcage.model(starcage.parse("shading=AAA/AAA/AAA"))
    model.cp.new_bool_var("so that it solves again for each solution")
    model.cp.add(sum(model.variables[2, column] for column in range(3)) == 0)
    assert starcage.count(model).count == 3 + 3 + 3 * 3  # 1 and 0, 0 and 1, or 1 and 2.


def test_it_is_checked_converted_and_audited():
    assert "region B has 0 shaded" in run("check", FOUR, "10/00", status=1).stdout
    assert json.loads(run("convert", FOUR, "--to", "json").stdout)["puzzle"] == FOUR
    assert "1 of 2 unique" in run("audit", UNIQUE, FOUR, status=1).stdout


def test_it_is_diagnosed():
    puzzles = UNIQUE, "shading=AAB/AAA/CCC", IMPOSSIBLE
    unique, several, none = cli.records(run("diagnose", *puzzles, "--json"))
    assert (unique["verdict"], unique["unsettled"]) == ("unique", [])
    assert len(several["open_cells"]) == 6
    assert [(x["rule"], x["label"]) for x in none["conflict"]] == [
        ("row", "1"),
        ("region", "A"),
        ("region", "B"),
    ]
    assert none["minimal"]


@pytest.mark.parametrize("puzzle", [UNIQUE, IMPOSSIBLE])
def test_it_is_exported_and_certified(puzzle, tmp_path):
    run("certify", puzzle, "-o", tmp_path)
    clauses, proof = ((tmp_path / name).read_text() for name in ("puzzle.cnf", "proof.drat"))
    assert dratify.check_proof(dratify.parse_dimacs(clauses), proof).ok
    assert "Subject To" in run("export", puzzle, "--to", "lp").stdout


def test_it_is_drawn(tmp_path):
    assert run("solve", UNIQUE).stdout.count("#") == 3
    assert run("render", UNIQUE, "--solution", "-o", "-").stdout.count(">#<") == 3
    assert "form one region" in run("render", "shading=AB/BA", "-o", "-").stdout
    run("render", UNIQUE, FOUR, "-o", tmp_path / "booklet.pdf")
    assert (tmp_path / "booklet.pdf").read_bytes().startswith(b"%PDF")


def test_it_is_sampled():
    (record,) = cli.records(run("sample", FOUR, "--number", 100, "--seed", 1, "--json"))
    assert (len(set(map(str, record["solutions"]))), record["uniform"]) == (4, True)


def test_it_is_benchmarked(tmp_path):
    options = "--engines", "backtrack,native,cadical", "--repeats", 1, "--out", tmp_path, "--json"
    rows = cli.records(run("bench", FOUR, *options, prelude=PRELUDE))
    assert [row["unsolved"] for row in rows] == [
        {},
        {} if kernel.AVAILABLE else {"unsupported": 1},
        {},
    ]


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        (["explain", UNIQUE], "shading can't be explained"),
        (["hint", UNIQUE], "shading can't be explained"),
        (["convert", FOUR, "--to", "sbn"], "sbn can't hold a puzzle of the kind shading"),
        (["generate", "shading"], "no generator for 'shading'"),
    ],
)
def test_what_it_lacks_is_refused(arguments, refusal):
    assert refusal in run(*arguments, status=2).stderr


def test_it_is_served():
    with (
        served(prelude=PRELUDE) as server,
        httpx.Client(base_url=f"{server.address}api", trust_env=False) as client,
    ):
        read, solved, hint = (
            client.post(route, json={"puzzle": FOUR}).json() for route in ("read", "solve", "hint")
        )
    assert read["puzzle"]["grid"] == [["A", "A"], ["B", "B"]]
    assert solved["verdict"] == "multiple"
    assert "can't be explained" in hint["error"]
