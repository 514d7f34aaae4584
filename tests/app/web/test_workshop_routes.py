"""Drawings with givens, and pictures that are too doubtful for a verdict."""

import json

import pytest

import starcage
from starcage._web import routes
from starcage._web.question import Question, Upload
from starcage_common.messages import section
from starcage_reading.pictures.marks import UnclearMarks
from starcage_reading.pictures.reading import DoubtfulPicture, PictureReading
from starcage_solvers.engines.budget import Budget
from support.serving import CAGES

DRAWING = "\n".join(["AAA...", *["......"] * 5])
PNG = b"\x89PNG\r\n\x1a\n"


def answer(route, question):
    question.budget = Budget(threads=1)
    with question.in_its_language():
        return route(question, question.budget)


def ask(route, **keys):
    return answer(route, Question(json.dumps({"template": DRAWING, **keys}).encode()))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("keys", "givens"),
    [
        ({"kind": "stardoku"}, [[0, 0, 0], [0, 1, 0], [3, 3, 1], [5, 0, 1]]),
        ({"kind": "calcudoku", "first_digit": 0}, [[0, 0, 0], [0, 1, 5], [3, 3, 0], [5, 0, 2]]),
    ],
)
def test_a_finished_drawing_has_its_givens_and_one_solution(keys, givens, seed):
    made = ask(routes.generate, **keys, givens=givens, level="medium", seed=seed)["puzzle"]
    assert made["givens"] == givens
    assert starcage.count(starcage.parse(made["text"]), engine="backtrack").count == 1


@pytest.mark.parametrize(
    ("kind", "givens", "cause"),
    [
        ("stardoku", [[2, 2, 1], [3, 3, 1]], "drawn and given"),
        ("stardoku", [[0, 5, 1]], "drawn and given"),  # Region A needs that row's star.
        ("calcudoku", [[1, 1, 4], [1, 5, 4]], "givens can't all hold"),
    ],
)
def test_givens_that_cannot_hold_are_an_obstacle(kind, givens, cause):
    assert ask(routes.obstacle, kind=kind) == {"obstacle": None}
    assert cause in ask(routes.obstacle, kind=kind, givens=givens, language="en")["obstacle"]
    with pytest.raises(starcage.PuzzleError, match=cause):
        ask(routes.generate, kind=kind, givens=givens, language="en")


@pytest.mark.parametrize("givens", [[[6, 0, 1]], [[0, 0, 2]], ["r1c1"]])
def test_a_given_off_the_board_is_refused(givens):
    with pytest.raises(starcage.PuzzleError, match="entry 1 of 'givens'"):
        ask(routes.generate, kind="stardoku", givens=givens)


def test_each_wording_for_a_drawing_stands_for_one_of_the_generator():
    assert section("workshop", "en").keys() - section("generating", "en") == {"clashing_givens"}


@pytest.mark.parametrize(
    ("error", "doubt"), [(DoubtfulPicture, "reading"), (UnclearMarks, "marks")]
)
def test_a_doubtful_board_is_refused_unless_it_is_asked_for(monkeypatch, error, doubt):
    def read_picture(data, options):
        reading = PictureReading(starcage.parse(CAGES), {}, doubtful_clues=((0, 0),))
        yield error(f"unclear, with {options.marks}", reading)

    monkeypatch.setattr(routes, "read_picture", read_picture)
    monkeypatch.setattr(routes, "is_picture", bool)
    with pytest.raises(starcage.PuzzleError, match="unclear, with given"):
        answer(routes.picture, Upload(PNG, {"marks": "given"}))
    (board,) = answer(routes.picture, Upload(PNG, {"doubtful": "true"}))["boards"]
    assert (board["doubt"], board["doubtful_clues"]) == (doubt, ((0, 0),))
