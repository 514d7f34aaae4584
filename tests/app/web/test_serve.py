import json
import signal
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import httpx

from support.cli import run
from support.serving import served

# In place of a hard puzzle: a search for ENDLESS goes on until its budget is spent.
ENDLESS = """
import time
from starcage_solvers.engines import answers

def solve(puzzle, budget, *rest, real=answers.solve):
    if str(puzzle) == "ENDLESS":
        print("started", flush=True)
        while not budget.spent:
            time.sleep(0.01)
        print("stopped", flush=True)
        budget.check()
    return real(puzzle, budget, *rest)

answers.solve = solve
"""
UNHURRIED = ("--time-limit", "100")


def post(server, route, puzzle, **keys):
    address = f"{server.address}api/{route}"
    return httpx.post(address, json={"puzzle": puzzle, **keys}, timeout=60, trust_env=False)


@contextmanager
def endless_solve(server):
    with closing(HTTPConnection(httpx.URL(server.address).netloc.decode())) as client:
        body = json.dumps({"puzzle": "ENDLESS"})
        client.request("POST", "/api/solve", body, {"Content-Type": "application/json"})
        assert server.stdout.readline() == "started\n"
        yield


def test_hard_puzzles_hold_only_their_own_places_and_only_while_their_clients_wait():
    prelude = f"{ENDLESS}\nfrom starcage._web import app\napp.PATIENCE = 0.1"
    with served("--jobs", "2", *UNHURRIED, prelude=prelude) as server, endless_solve(server):
        assert server.address.startswith("http://127.0.0.1:")
        assert post(server, "solve", "TO").json()["verdict"] == "multiple"
        with endless_solve(server):
            assert post(server, "solve", "TO").status_code == 429
            assert post(server, "read", "TO").status_code == 200
        assert server.stdout.readline() == "stopped\n"
        assert any(post(server, "solve", "TO").status_code == 200 for _ in range(100))


def test_the_time_limit_ends_a_solve_and_the_wait_for_a_drawing():
    slow = "from starcage._web import routes; routes.puzzle_svg = lambda _: time.sleep(100)"
    with served("--time-limit", "0.1", prelude=ENDLESS + slow) as server:
        responses = post(server, "hint", "ENDLESS"), post(server, "convert", "TO", to="svg")
    for response in responses:
        assert response.status_code == 503
        assert "0.1 s" in response.json()["error"]


def test_ctrl_c_does_not_wait_for_a_solve():
    with served(*UNHURRIED, prelude=ENDLESS) as server, endless_solve(server):
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=30) == 130


def test_a_busy_port_gets_one_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        ended = run("serve", "--port", port)
    assert (ended.returncode, ended.stdout) == (2, "")
    (line,) = ended.stderr.splitlines()
    assert port in line and "in use" in line and "--port" in line
