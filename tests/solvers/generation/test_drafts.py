"""Random boards that are not made unique."""

import shlex
from statistics import mean

import pytest

import starcage
from starcage import PuzzleError
from starcage_models.core.grid import is_connected
from support.calcudoku import brute_force
from support.cli import records, run


def drafts(kind, size, number=10, **options):
    return [starcage.generate(kind, size, draft=True, seed=n, **options) for n in range(number)]


def test_regions_are_connected_and_as_uneven_as_was_asked():
    for uneven, low, high in (0, 0, 6), (0.5, 9, 15), (1, 18, 26):
        boards = drafts("stardoku", 12, uneven=uneven)
        assert all(is_connected(region) for board in boards for region in board.regions)
        sizes = [sorted(map(len, board.regions)) for board in boards]
        assert low <= mean(row[-1] - row[0] for row in sizes) <= high


@pytest.mark.parametrize("regions", [True, False])
def test_blocked_cells_take_the_share_of_solvable_boards_from_all_to_none(regions):
    for share, solvable in (0, 10), (0.75, 0):
        boards = drafts("stardoku", 14, stars=2, regions=regions, blocked_share=share)
        assert {len(board.blocked) for board in boards} == {share * 14 * 14}
        assert sum(starcage.solve(board).verdict != "none" for board in boards) == solvable


def test_a_calcudoku_is_solvable_until_its_clues_are_made_wrong():
    for share, solvable in (0, 10), (1, 0):
        boards = drafts("calcudoku", 4, cage_size=3, wrong_share=share)
        assert max(len(cage.cells) for board in boards for cage in board.cages) == 3
        assert sum(bool(list(brute_force(board))) for board in boards) == solvable


@pytest.mark.parametrize(
    "options",
    [
        "stardoku --size 5,6 --stars 1-2 --uneven 0,1 --blocked-share 0-1:0.5",
        "stardoku --size 5,5x10 --no-regions --blocked-share 0-1:0.25",
        "stardoku --size 8 --stars 2,4 --region-stars 1 --uneven 1",
        "calcudoku --size 3,4x6 --level all --cage-size 2-3 --wrong-share 0,1",
        "calcudoku --size 5 --operators 'mod ^ | /' --first-digit 0 --wrong-share 1 --number 5",
        "calcudoku --digits -2..1 --boxes 2x2 --no-repeats --hide-operators --wrong-share 1",
    ],
)
def test_drafts_are_read_back_and_each_comes_again_from_its_command(options):
    asked = "generate", *shlex.split(options), "--draft", "--seed", "1"
    lines, text = run(*asked, "--json"), run(*asked)
    for written in lines, text:
        assert (written.returncode, written.stderr) == (0, "")
        read = records(run("solve", "-", "--json", stdin=written.stdout))
        assert [x["id"] for x in read if "verdict" in x] == [x["id"] for x in records(lines)]
    last = text.stdout[text.stdout.rindex("# id") :]
    assert run(*shlex.split(last.splitlines()[1])[2:]).stdout == last


def test_a_record_has_its_parameters_and_claims_no_answer():
    swept = "--size", "8", "--blocked-share", "0-0.3:0.1", "--seed", "5"
    made = records(run("generate", "stardoku", "--draft", "--json", *swept))
    assert [x["blocked_share"] for x in made] == [0, 0.1, 0.2, 0.3]
    last = made[-1]
    assert (last["size"], last["stars"], last["uneven"]) == (8, 1, 0)
    assert not {"count", "solution", "score", "level"} & set(last)
    again = starcage.generate("stardoku", 8, draft=True, blocked_share=0.3, seed=last["seed"])
    assert str(again) == last["puzzle"]


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("words", {}, "no drafts"),
        ("stardoku", {"level": "hard"}, "has no level"),
        ("stardoku", {"score": (1, 9)}, "has no score"),
        ("calcudoku", {"grade": 2}, "has no grade"),
        ("calcudoku", {"uneven": 0}, "kind calcudoku has no"),
        ("stardoku", {"uneven": 0, "draft": False}, "only a draft"),
        ("stardoku", {"uneven": 0.5, "regions": False}, "without regions"),
        ("stardoku", {"blocked_share": float("nan")}, "from 0 to 1"),
        ("stardoku", {"size": 65}, "5 to 64"),
        ("stardoku", {"stars": 6}, "at most 5"),
        ("calcudoku", {"cage_size": 0}, "2 to 6"),
        ("calcudoku", {"cage_size": 3, "operators": "-"}, "two cells"),
    ],
)
def test_what_makes_no_sense_for_a_draft_is_refused(kind, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.generate(kind, **{"draft": True} | options)


@pytest.mark.parametrize("share", ["2", "0.5-0.1", "0-1:0", "a", "0-1:0.0001"])
def test_a_bad_range_is_refused(share):
    done = run("generate", "stardoku", "--draft", "--uneven", share)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
