import pytest

import starcage
from support.cli import records, run


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku", "words"])
def test_three_commands_give_the_same_score(kind):
    for made in records(run("generate", kind, "--number", 2, "--seed", 1, "--json")):
        puzzle = starcage.parse(made["puzzle"], kind=kind)
        scores = starcage.explain(puzzle, language="nl").score, starcage.diagnose(puzzle).score
        assert scores == (made["score"],) * 2


def test_many_suppositions_score_more_than_few():
    boards = (starcage.generate("stardoku", level="expert", seed=seed) for seed in range(12))
    found = sorted(map(starcage.explain, boards), key=lambda x: sum(s.rung == 5 for s in x.steps))
    assert max(x.score for x in found[:3]) < min(x.score for x in found[-3:])


@pytest.mark.parametrize(("kind", "low", "high"), [("stardoku", 150, 180), ("calcudoku", 30, 45)])
def test_a_new_board_has_the_asked_score(kind, low, high):
    assert low <= starcage.explain(starcage.generate(kind, score=(low, high), seed=1)).score <= high


def test_a_score_out_of_reach_is_an_error():
    with pytest.raises(starcage.PuzzleError, match="theirs ran from"):
        starcage.generate("stardoku", 5, level="easy", score=(900, 999))
