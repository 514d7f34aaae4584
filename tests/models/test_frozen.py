"""Puzzles and their parts behave as frozen data classes do."""

import copy
import pickle

import pytest

from starcage import Cage, Calcudoku, Solution, Stardoku, Unit, Words

BOARD = Stardoku(1, ["ab", "ab"])
CAGE = Cage([(0, 0)], "", 1, "A")
THINGS = BOARD, CAGE, Calcudoku(1, [CAGE]), Words("TO"), BOARD.units[0], Solution(BOARD, bytes(4))


@pytest.mark.parametrize("thing", THINGS)
def test_a_copy_is_equal_and_nothing_can_be_changed(thing):
    for twin in copy.copy(thing), pickle.loads(pickle.dumps(thing)):
        assert twin == thing and hash(twin) == hash(thing) and repr(twin) == repr(thing)
    assert THINGS.count(thing) == 1
    with pytest.raises(AttributeError):
        thing.values = ()
    with pytest.raises(AttributeError):
        del thing.values


def test_a_pattern_takes_the_fields_in_order():
    match BOARD.units[0]:
        case Unit("row", "1", cells):
            assert cells == ((0, 0), (0, 1))
        case other:
            pytest.fail(repr(other))
