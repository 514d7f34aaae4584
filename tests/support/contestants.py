"""Users' functions for the benchmark: good ones, and one for each way to go wrong."""

import os
import signal
import time
from collections import Counter

import starcage

TROUBLE = starcage.Words("MERRY XMAS TO ALL")
"""It has two solutions. The functions below are right about every other puzzle."""


_given = Counter()


def in_each_form(puzzle):
    """A puzzle's solutions take the three forms in turn."""
    print("Chatter must not reach the results.")
    for solution in starcage.solutions(puzzle, "backtrack"):
        _given[puzzle] += 1
        yield [str(solution), solution.to_json(), list(solution.values)][_given[puzzle] % 3]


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
            _hoard = b"x" * 110_000_000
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
