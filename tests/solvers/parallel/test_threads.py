from threading import Event

from starcage_solvers.parallel import ordered_map


def test_the_caller_gets_turns_while_it_waits_for_threads():
    had_turn = Event()
    assert all(ordered_map(had_turn.wait, [30] * 3, threads=2, waiting=had_turn.set))
