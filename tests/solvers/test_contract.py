"""A fourth kind: each command handles it rightly, or says that it can't."""

import json

import httpx
import pytest

from starcage._cli.app import COMMANDS
from support import cli
from support.jobs import ENVIRONMENT
from support.serving import served

PRELUDE = "import support.shading"
UNIQUE, FOUR = "shading=AB/CD", "shading=AA/AB"


@pytest.fixture(autouse=True)
def _with_the_toy_on_the_path(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ENVIRONMENT["PYTHONPATH"])


def run(*arguments, status=0):
    done = cli.run(*arguments, prelude=PRELUDE)
    assert done.returncode == status, done.stderr
    return done


def test_every_command_is_tried_here():
    tried = "audit bench certify check convert count diagnose explain export generate hint render"
    assert [*tried.split(), "sample", "serve", "solve"] == COMMANDS


@pytest.mark.parametrize("engine", ["auto", "cpsat", "cpsat-textbook", "backtrack"])
def test_it_is_solved_and_counted(engine):
    solved = cli.records(run("solve", UNIQUE, FOUR, "--json", "--engine", engine))
    assert [record["verdict"] for record in solved] == ["unique", "multiple"]
    assert cli.records(run("count", FOUR, "--json", "--engine", engine))[0]["count"] == 4


def test_forbidding_a_solution_spares_those_that_shade_more():
    program = f"""{PRELUDE}, starcage
model = starcage.model(starcage.parse("{FOUR}"))
model.cp.new_bool_var("so that it solves again for each solution")
assert starcage.count(model).count == 4"""
    assert cli.run("--version", prelude=program).returncode == 0


def test_it_is_checked_converted_audited_and_diagnosed():
    assert "region B is even" in run("check", FOUR, "10/00", status=1).stdout
    assert json.loads(run("convert", FOUR, "--to", "json").stdout)["puzzle"] == FOUR
    assert "1 of 2 unique" in run("audit", UNIQUE, FOUR, status=1).stdout
    (found,) = cli.records(run("diagnose", FOUR, "--no-repair", "--json"))
    assert found["open_cells"] == [[0, 0], [0, 1], [1, 0]]


def test_it_is_drawn(tmp_path):
    assert run("solve", UNIQUE).stdout.count("#") == 4
    assert run("render", UNIQUE, "--solution", "-o", "-").stdout.count(">#<") == 4
    assert "form one region" in run("render", "shading=AB/BA", "-o", "-").stdout
    run("render", UNIQUE, FOUR, "-o", tmp_path / "booklet.pdf")
    assert (tmp_path / "booklet.pdf").read_bytes().startswith(b"%PDF")


def test_it_is_sampled():
    (record,) = cli.records(run("sample", FOUR, "--number", 100, "--seed", 1, "--json"))
    assert (len(set(map(str, record["solutions"]))), record["uniform"]) == (4, True)


def test_it_is_benchmarked(tmp_path):
    options = "--engines", "backtrack,native,cadical", "--repeats", 1, "--out", tmp_path, "--json"
    unsolved = [row["unsolved"] for row in cli.records(run("bench", FOUR, *options))]
    assert unsolved == [{}, {"unsupported": 1}, {"unsupported": 1}]


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        (["explain", UNIQUE], "shading can't be explained"),
        (["hint", UNIQUE], "shading can't be explained"),
        (["diagnose", UNIQUE], "shading can't be explained or graded"),
        (["diagnose", FOUR], "shading can't be repaired"),
        (["convert", FOUR, "--to", "sbn"], "sbn can't hold a puzzle of the kind shading"),
        (["export", FOUR, "--to", "lp"], "shading can't be written as clauses"),
        (["certify", UNIQUE, "-o", "proof"], "shading can't be written as clauses"),
        (["generate", "shading"], "no generator for 'shading'"),
        (["solve", FOUR, "--engine", "native"], "shading can't be solved by the engine native"),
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
    assert read["puzzle"]["grid"] == [["A", "A"], ["A", "B"]]
    assert solved["verdict"] == "multiple"
    assert "can't be explained" in hint["error"]
