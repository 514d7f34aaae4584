"""A record may be far longer than a batch of lines."""

import json

from starcage_reading import Options, limits
from starcage_reading.splitting import split

GRID = "1\nABBB\nABCB\nDDCC\nDDDC"


def test_the_record_above_a_very_long_one_is_kept():
    rules = "\nsum r1c1 = 0" * (limits.PUZZLE_LENGTH // 4)
    records = {"id": "short", "puzzle": GRID}, {"id": "long", "puzzle": GRID + rules}
    assert [x.id for x in split(map(json.dumps, records), Options())] == ["short", "long"]
