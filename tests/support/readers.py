"""What must hold of the readers for any input at all. Hypothesis and the fuzzer both check it."""

import io
import sys
from contextlib import suppress
from functools import cache
from unittest import mock

import starcage
from starcage import PuzzleError
from starcage_reading import (
    parse_entry,
    read_entries,
    read_position,
    read_solution,
    reading_options,
)
from starcage_reading.notations import formats
from starcage_reading.writing import written_formats
from support.families import CAGE_FORMS, REGION_FORMS

SAMPLES = [
    "Week 3\n\n1\nAABB\nACCB\nDDCB\nDDDD\n\n# id: next\n2 stars\n11\n22",
    'sep=;\n"1";;;\nA;A;B;B\nA;C;C;B\nD;D;C;B\nD;D;D;D',
    "4 4 1\n@ 1 2 2\n1 3 3 #\n4 4 3 2\n4 4 4 4",
    "1,1,2,2,1,3,3,2,4,4,3,2,4,4,4,4",
    '[["A", "\\u00e9"],\n ["A", null],]',
    "```\n🟥🟥\n⬜\ufe0f⬜\n```",
    "441WLOMf\nhttps://puzz.link/p?starbattle/4/4/1/am0dgo\n3:_a_3a_aa,a3d3s1m2a3",
    "A B B\nA C D\nE C D\n\nA 3+\nB 3÷\nC 1−\nD 2\nE 3",
    "a: 3+\nb : 2\nAA\nBB",
    "2 2\n3+ .\n2/ -\n1 1\n2 2",
    "# 2\n+ 3 A1 A2\n! 2 B1\n! 1 B2",
    "2\n3 + A1 A2\n2 * B1 B2",
    "Merry Xmas, to all!\nTWO:prime TEN :leading-zeros\nEEN VIER NEGEN",
    '{"id": 1, "puzzle": "TO"}\n[\n {"puzzle": [[1, 2], [1, 2]]}\n]\n["AB", "AB"]',
    "x*\n..",
    '{"solutions": [[[1, 2], [2, 1]]]}',
    "8. A00",
    "A A B\nC D B\nC D E\nA 1|\nB 0*\nC ?\nD 1mod\nE 1\ndigits 0-2\ngiven r1c1=1",
    "1\nAB\nAB\ngiven r1c2=* r2c2=x",
    '1\n#...\n....\nstars row=2 column=1\nsum 2*r1c1:r2c2 -1*r2c4 >= 0 <= 2 "a name"',
    "1\nAB\nAB\nstars region=1\nregions\nAA\nBB\ntable r1c1 r1c2 = 0 1, 1 0",
    "A B B C\nA B B C\n\nA -2*\nB -1\nC 3-\ndigits -2,-1,1,2\nboxes 2x2\nno repeats",
    "-1* r1c1 r2c1\n0+ r1c2 r1c3 r2c2 r2c3\ndigits -1..1\ndifferent r1c1 r2c2",
    "TO ALL\nsum T O = 9\ntable A = 1, 4",
    '{"grid": [[0, 1], [0, 1]], "rowStars": 2, "columnStars": 1, "rules": ["sum r1c1 = 1"]}',
    "-1 0 -\n1 . −1",
    "<a><r><c x=0 y=0/></r></a>",
    'a,"",é\nb,c,d\ne,f,g',
    '{"note": "[\\"one\\", \\"two\\"]"}',
]
SAMPLES += [*CAGE_FORMS.values(), *REGION_FORMS.values()]
OPTIONS = [
    reading_options(),
    reading_options(stars=2, property="prime", leading_zeros=True),
    *(reading_options(kind=kind) for kind in ("stardoku", "calcudoku", "words")),
    *(
        reading_options(format=name)
        for name in sorted({"json", *(format.name for format in formats())})
    ),
]
_PUZZLES = [starcage.parse(text) for text in ("1\nAB\nAB", "AA\nBB\nA 3\nB 3", "TO ALL")]
_PUZZLES.append(starcage.parse("A A A\nB B B\n\nA 0+\nB 0*\ndigits -1..1"))


def check_readers(data, options):
    check_puzzles(data, options)
    check_solutions(data, options)


def check_puzzles(data, options):
    """Any bytes give puzzles that read back, or errors that are safe to print."""
    with mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))):
        entries = list(read_entries("-", options))
    assert entries
    for entry in entries:
        assert (entry.puzzle is None) != (entry.error is None)
        assert all(message.isprintable() for message in (entry.error or "", *entry.notes))
        if entry.puzzle:
            _check_writers(entry.puzzle)


def check_solutions(data, options):
    text = data.decode(errors="surrogateescape")
    with suppress(PuzzleError):
        parse_entry(text, options)
    for puzzle in _PUZZLES:
        with suppress(PuzzleError):
            read_solution(puzzle, text).violations()
        with suppress(PuzzleError):
            assert set(read_position(puzzle, text).values()) <= set(puzzle.domain)


@cache
def _check_writers(puzzle):
    for format in written_formats(puzzle.kind):
        try:
            text = starcage.convert(puzzle, format)
        except PuzzleError:
            continue
        assert starcage.parse(text) == puzzle, text
