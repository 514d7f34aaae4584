"""`cancel` and `progress`."""

from functools import partial
from threading import Event

import pytest

import starcage
from support.puzzles import striped

WORK = {
    "solve": partial(starcage.solve, striped(30, 7), "backtrack+propagation=plain"),
    "cpsat": partial(starcage.count, striped(12, 2), engine="cpsat"),
    "count": partial(starcage.count, striped(30, 4)),
    "estimate": partial(starcage.estimate, striped(30, 4), 1000),
}


@pytest.mark.parametrize("name", WORK)
def test_work_that_is_watched_and_then_cancelled_ends_as_at_a_time_limit(name):
    cancel, seen = Event(), []

    def progress(known):
        seen.append(known)
        if len(seen) == 3:
            cancel.set()

    result = WORK[name](cancel=cancel, progress=progress)
    assert not result.exact
    assert seen[0]["seconds"] < seen[2]["seconds"] and seen[2]["count"] <= result.count
    assert seen[2].keys() == {"seconds", "count", "estimate", "share", "statistics"}


def test_cancelled_generation_raises():
    cancel = Event()
    with pytest.raises(starcage.LimitReached):
        starcage.generate("stardoku", 30, seed=1, cancel=cancel, progress=lambda _: cancel.set())


def test_an_event_that_is_never_set_changes_nothing():
    sentence = starcage.parse("MERRY XMAS TO ALL")
    assert starcage.count(sentence, cancel=Event(), progress=list).count == 2
