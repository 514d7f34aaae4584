"""The routes and their keys are promises: a later release may add to them, but not change them."""

import httpx
import pytest

import starcage
from support.pictures import drawn, encoded
from support.serving import CAGES, CAGES_SOLVED, LOOSE_CAGES, STARS, STARS_SOLVED, served

STEP = {"technique", "rung", "text", "place", "remove", "cells"}
DIAGNOSIS = {"kind", "verdict", "solutions", "repair", "changes", "unsettled"}


@pytest.fixture(scope="module")
def client():
    with (
        served("--allow-host", "Puzzles.test") as server,
        httpx.Client(base_url=server.address, timeout=60, trust_env=False) as client,
    ):
        yield client


@pytest.fixture
def ask(client):
    return lambda route, **keys: client.post(f"/api/{route}", json=keys).raise_for_status().json()


def test_read_outlines_each_kind(ask):
    assert ask("read", puzzle="AA\nB@", kind="stardoku", stars=1)["puzzle"] == {
        "kind": "stardoku",
        "text": "1\nAA\nB@",
        "grid": [["A", "A"], ["B", None]],
        "stars": 1,
    }
    assert ask("read", puzzle="A A\nB B\n\nA 2x\nB 1-")["puzzle"] == {
        "kind": "calcudoku",
        "text": "A A\nB B\n\nA 2*\nB 1-",
        "grid": [["A", "A"], ["B", "B"]],
        "clues": {"A": "2×", "B": "1−"},
    }
    assert ask("read", puzzle="to be:prime")["puzzle"] == {
        "kind": "words",
        "text": "TO BE:prime",
        "grid": [["T", "O"], ["B", "E"]],
        "properties": ["square", "prime"],
    }


def test_generate_gives_a_board_again_for_its_seed(ask):
    made = ask("generate", kind="calcudoku", size=4, level="hard")
    assert made.keys() == {"puzzle", "solution", "seed"}
    assert ask("generate", kind="calcudoku", size=4, level="hard", seed=made["seed"]) == made


def test_solve_and_convert(ask):
    assert ask("solve", puzzle=STARS) == {"verdict": "unique", "solutions": [STARS_SOLVED]}
    converted = ask("convert", puzzle=CAGES, to="keen")
    assert starcage.parse(converted.pop("text")) == starcage.parse(CAGES)
    assert converted == {}


def test_diagnose_has_the_keys_of_each_verdict(ask):
    assert ask("diagnose", puzzle=CAGES).keys() >= DIAGNOSIS | {"grade"}
    loose = ask("diagnose", puzzle=LOOSE_CAGES, repair=False, grade=False)
    assert loose.keys() >= DIAGNOSIS | {"open_cells"}
    assert loose["repair"] is None
    impossible = ask("diagnose", puzzle=CAGES.replace("C 4", "C 3"))
    assert impossible.keys() >= DIAGNOSIS | {"conflict", "minimal"}
    assert impossible["conflict"][0].keys() >= {"rule", "cells"}


def test_explain_and_hint_give_steps(ask):
    explanation = ask("explain", puzzle=STARS, language="nl")
    assert explanation.keys() >= {"grade", "outcome", "text", "steps"}
    assert explanation["steps"][0].keys() >= STEP
    hint = ask("hint", puzzle=CAGES, position=[[0, 0, 2]], language="en")
    assert hint.keys() >= {"mistakes", "clash", "step", "text"}
    assert hint["step"].keys() >= STEP


def test_check_judges_entries_against_every_solution(ask):
    wrong = ask("check", puzzle=LOOSE_CAGES, position=[[0, 0, 2], [0, 1, 3]])
    assert wrong == {"mistakes": [[0, 1]], "solution": None, "violations": []}
    fitting = ask("check", puzzle=LOOSE_CAGES, position=[[0, 0, 2], [1, 0, 3]])
    assert fitting["solution"] == [[2, 1, 3], [3, 2, 1], [1, 3, 2]]
    full = [[r, c, CAGES_SOLVED[r][c] if r + c else 1] for r in range(4) for c in range(4)]
    broken = ask("check", puzzle=CAGES, position=full)["violations"]
    assert [violation["rule"] for violation in broken] == ["row", "column", "cage"]
    assert broken[0].keys() == {"rule", "cells", "message"}


def test_combinations_repeat_a_digit_only_round_a_corner(ask):
    cages = ask("combinations", puzzle="A A B\nA C B\nD D D\n\nA 4+\nB 2/\nC 3\nD 6+")["cages"]
    assert cages["A"] == {"combinations": [[1, 1, 2]], "complete": True}
    assert cages["D"] == {"combinations": [[1, 2, 3]], "complete": True}


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("read", '{"puzzle": "1\\nAAB\\nAB\\nCCC"}', "line 3"),
        ("read", '{"puzzle": "TO BE", "kind": "chess"}', "chess"),
        ("read", '{"puzzle": 5}', "'puzzle' must be a string"),
        ("read", "{}", "lacks 'puzzle'"),
        ("read", "[1]", "one JSON object"),
        pytest.param("read", "[" * 100_000, "one JSON object", id="deep"),
        ("convert", '{"puzzle": "TO BE", "to": "\\ud800"}', "format"),
        ("hint", '{"puzzle": "TO BE", "language": "fr"}', "fr"),
        ("check", '{"puzzle": "TO BE", "position": [[0, 0, 1], [0, 2, 1]]}', "entry 2"),
        ("check", '{"puzzle": "TO BE", "position": [[0, 0, [1]]]}', "entry 1"),
        ("generate", '{"kind": "calcudoku", "size": 100000}', "100000"),
        ("generate", '{"kind": "calcudoku", "size": true}', "whole number"),
        ("combinations", '{"puzzle": "TO BE"}', "only a Calcudoku"),
    ],
)
def test_bad_input_gets_a_400_that_names_the_cause(client, route, body, words):
    headers = {"Content-Type": "application/json"}
    response = client.post(f"/api/{route}", content=body, headers=headers)
    assert response.status_code == 400
    assert words in response.json()["error"]


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ({}, "only a Calcudoku has cages with combinations."),
        ({"language": "nl"}, "alleen een Calcudoku heeft kooien met combinaties."),
    ],
)
def test_the_work_is_done_in_the_language_of_the_request(client, keys, error):
    assert client.post("/api/combinations", json={"puzzle": "TO", **keys}).json() == {
        "error": error
    }


@pytest.mark.parametrize("language", [None, "en", "nl"])
def test_a_line_at_fault_and_a_missing_star_count_have_keys_in_any_language(client, language):
    def read(puzzle):
        return client.post("/api/read", json={"puzzle": puzzle, "language": language}).json()

    ragged = read("1\nAAB\nAB\nCCC")
    assert ragged.keys() == {"error", "line", "cause"} and ragged["line"] == 3
    assert ragged["error"] == f"{'regel' if language == 'nl' else 'line'} 3: {ragged['cause']}"
    assumed = read(STARS.removeprefix("1\n"))
    assert assumed["lacks_stars"] and ("--stars" in assumed["notes"][0]) == (language is None)
    assert read(f"{STARS}\nstars: 2")["lacks_stars"]
    assert "lacks_stars" not in read(STARS)


def test_a_puzzle_is_never_taken_for_a_path(client, tmp_path):
    (tmp_path / "board.txt").write_text(STARS)
    response = client.post("/api/read", json={"puzzle": str(tmp_path / "board.txt")})
    assert response.status_code == 400


def test_a_request_must_be_small_json(client):
    assert client.post("/api/read", json={"puzzle": "A" * 300_000}).status_code == 413
    chunks = iter([b" " * 100_000] * 3)  # With no Content-Length.
    headers = {"Content-Type": "application/json"}
    assert client.post("/api/read", content=chunks, headers=headers).status_code == 413
    assert client.post("/api/read", data={"puzzle": "TO"}).status_code == 415
    assert client.get("/api/read").status_code == 405


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "puzzles.test"}, 200),
        ({"Host": "other.test"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:9000"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/api/read", json={"puzzle": "TO"}, headers=headers).status_code == status


def test_the_page_may_load_nothing_from_elsewhere(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_an_upgrade_reaches_the_browser_at_once(client):
    assert client.get("/static/main.js").headers["Cache-Control"] == "no-cache"


def upload(client, data, query="", **headers):
    headers = {"Content-Type": "image/png", **headers}
    return client.post(f"/api/picture{query}", content=data, headers=headers)


def test_picture(client, ask):
    data = encoded(drawn(starcage.parse(STARS), position={(0, 1): 1}))
    (found,) = upload(client, data, "?stars=1").json()["boards"]
    assert starcage.parse(found.pop("puzzle")["text"]) == starcage.parse(STARS)
    assert len(found.pop("notes")) == 1
    assert found == {"position": [[0, 1, 1]], "doubtful_clues": [], "doubtful_walls": []}


def test_a_picture_has_the_same_guards_and_a_limit_of_its_own(client):
    data = encoded(drawn(starcage.parse(STARS)))
    assert upload(client, data, Origin="http://elsewhere.test").status_code == 403
    assert upload(client, data, Host="elsewhere.test").status_code == 403
    assert upload(client, data, **{"Content-Type": "text/plain"}).status_code == 415
    assert upload(client, data + bytes(1_000_000)).status_code == 200
    assert upload(client, data + bytes(20_000_000)).status_code == 413
    assert upload(client, data, "?stars=many").status_code == 400
    assert "cut off" in upload(client, data[:200]).json()["error"]
    assert "not a picture" in upload(client, STARS.encode()).json()["error"]
