"""Templates and symmetry, and repairs that leave shapes alone."""

import pytest

import starcage
from starcage import PuzzleError
from starcage_models.core.grid import is_connected

HEART = """\
..........
..........
..HH..HH..
..HHHHHH..
..HHHHHH..
...HHHH...
....HH....
..........
..........
..........
"""
CORNERS = "1\n..A....\n..A....\nAAA....\n.......\n....BB.\n.....B.\n@......"
IMAGES = {
    "rotate": lambda r, c, last: (last - r, last - c),
    "mirror": lambda r, c, last: (r, last - c),
}


def groups(board):
    return {frozenset(unit.cells) for unit in board.units if unit.rule in ("region", "cage")}


def shape(template, label):
    rows = [row for row in template.split() if len(row) > 1]
    return frozenset((r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == label)


def is_sound(board):
    verdict = starcage.solve(board, "cpsat", threads=1).verdict
    return verdict == "unique" and all(map(is_connected, groups(board)))


@pytest.mark.parametrize(("level", "grade"), [("medium", 3), ("hard", 4), ("expert", 5)])
def test_a_heart_stays_a_region_of_a_board_of_the_asked_level(level, grade):
    board = starcage.generate("stardoku", template=HEART, level=level, seed=1)
    assert shape(HEART, "H") in groups(board) and is_sound(board)
    assert starcage.diagnose(board, droppable=False).grade == grade


def test_a_template_may_have_a_star_count_blocked_cells_and_shut_in_parts():
    board = starcage.generate("stardoku", template=CORNERS, seed=1)
    assert {shape(CORNERS, "A"), shape(CORNERS, "B")} < groups(board) and is_sound(board)
    assert board.blocked == ((6, 0),)


@pytest.mark.parametrize("template", [HEART, "AAAA\nAAAA\n....\n...."])
def test_a_shape_stays_a_cage(template):
    board = starcage.generate("calcudoku", template=template, seed=1)
    assert shape(template, "H") | shape(template, "A") in groups(board) and is_sound(board)


@pytest.mark.parametrize("size", [5, 6, 9, 10, 11])
@pytest.mark.parametrize(
    ("kind", "symmetry"), [("stardoku", "rotate"), ("calcudoku", "rotate"), ("calcudoku", "mirror")]
)
def test_the_walls_are_symmetric(kind, symmetry, size):
    for seed, level in enumerate(["easy", "hard"] if size > 6 else [None]):
        board = starcage.generate(kind, size, symmetry=symmetry, level=level, seed=seed)
        images = {frozenset(IMAGES[symmetry](*x, size - 1) for x in one) for one in groups(board)}
        assert images == groups(board) and is_sound(board)


def test_a_shape_gets_its_image():
    template = "LL......\nL.......\n" + "........\n" * 6
    board = starcage.generate("stardoku", template=template, symmetry="rotate", seed=1)
    assert {shape(template, "L"), frozenset({(7, 7), (7, 6), (6, 7)})} < groups(board)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"symmetry": "mirror"}, "never unique"),
        ({"symmetry": "spiral"}, "no symmetry"),
        ({"template": HEART, "symmetry": "rotate"}, "would overlap"),
        ({"template": HEART, "size": 8}, "has 10 rows"),
        ({"template": HEART.replace("....HH....", "....HH...")}, "line 7"),
        ({"template": HEART.replace(".", "X", 2)}, "region X of the template has no room"),
        ({"template": ".X........\nXXX.......\n" + HEART[22:]}, "at r1c1 are shut in"),
        ({"template": "ABCDE\n" + ".....\n" * 4}, "draws 5 and leaves 20"),
        ({"template": "AABB.\n" + ".....\n" * 4}, "can't all have 1 star"),
        ({"template": " \n"}, "empty"),
    ],
)
def test_a_design_that_cannot_work_is_refused(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.generate("stardoku", **options)


@pytest.mark.parametrize(
    "text", ["1\nAAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE", "A A B\nC C C\nD D D\n\nA 3+\nB 3\nC 6+\nD 6+"]
)
def test_a_repair_leaves_alone_what_it_is_told_to(text):
    puzzle = starcage.parse(text)
    changed = starcage.diagnose(puzzle).changes[0].cells[0]
    [kept] = (x for x in puzzle.units if x.rule in ("region", "cage") and changed in x.cells)
    found = starcage.diagnose(puzzle, keep=[kept.label.lower()])
    assert frozenset(kept.cells) in groups(found.repair) and is_sound(found.repair)
    assert not {cell for change in found.changes for cell in change.cells} & {*kept.cells}
    with pytest.raises(PuzzleError, match=r"no .* 'Z' to keep"):
        starcage.diagnose(puzzle, keep=["Z"])
