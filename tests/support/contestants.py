"""Users' functions for the benchmark: good ones, and one for each way to go wrong."""

import os
import signal
import time

import starcage

TROUBLE = starcage.Words("MERRY XMAS TO ALL")
"""It has two solutions. The functions below are right about every other puzzle."""


def honest(puzzle, form="solution"):
    print("Chatter must not reach the results.")
    for solution in starcage.solutions(puzzle, "backtrack"):
        forms = {"text": str(solution), "json": solution.to_json(), "flat": list(solution.values)}
        yield forms.get(form, solution)


def troubled(puzzle, by):
    found = list(starcage.solutions(puzzle, "backtrack"))
    if puzzle != TROUBLE:
        return found
    match by:
        case "hang":
            time.sleep(600)
        case "signal":
            os.kill(os.getpid(), signal.SIGKILL)
        case "exception":
            raise KeyError("lost")
        case "memory":
            _hoard = b"x" * 300_000_000
            time.sleep(600)
        case "refusal":
            raise NotImplementedError
        case "nothing":
            return None
    wrong = {"repeat": found[:1] * 2, "rule": [[1] * 14], "length": [[1]]}
    return {"first": found[:1], "second": found[1:], **wrong}[by]


def always_hangs(puzzle):
    time.sleep(600)


def needs_a_fresh_puzzle(puzzle):
    assert "seen" not in vars(puzzle)
    vars(puzzle)["seen"] = True
    return starcage.solutions(puzzle, "backtrack")


def imports_late(puzzle):
    if puzzle == TROUBLE:
        __import__("slow_to_import")
    return starcage.solutions(puzzle, "backtrack")
