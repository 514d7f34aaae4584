"""What a program sees of starcage: its errors, its standard error and its types."""

import inspect
import pickle
from typing import get_overloads, get_type_hints

import pytest

import starcage
from starcage._generating import _Options
from starcage.assignment import Oplossing, Puzzel, oplossing
from support.corpus import ROOT

PATH = ROOT / "data/puzzel.txt"


@pytest.mark.parametrize(
    "answer",
    [
        lambda puzzle: starcage.solve(puzzle).solutions,
        lambda puzzle: starcage.count(puzzle).solutions,
        lambda puzzle: starcage.estimate(puzzle).solutions,
        lambda puzzle: list(starcage.solutions(puzzle)),
        lambda puzzle: starcage.model(puzzle).puzzle,
        lambda puzzle: starcage.sample(puzzle).solutions,
        lambda puzzle: starcage.diagnose(puzzle).puzzle,
        lambda puzzle: starcage.explain(puzzle).to_json(),
        lambda puzzle: starcage.hint(puzzle, "r1c3").to_json(),
        lambda puzzle: starcage.convert(puzzle, "sbn"),
        lambda puzzle: starcage.export(puzzle, "cnf"),
    ],
)
def test_a_puzzel_gets_the_answer_of_its_stardoku(answer):
    assert answer(Puzzel(PATH)) == answer(*starcage.load(PATH))


def test_a_puzzel_is_drawn_and_certified_and_the_assignments_solutions_are_checked(tmp_path):
    puzzel = Puzzel(PATH)
    starcage.render(puzzel, tmp_path / "board.svg")
    assert starcage.certify(puzzel, tmp_path / "proof").verdict == "unique"
    (tmp_path / "stars.txt").write_text("..*...\n*.....\n...*..\n.....*\n.*....\n....*.")
    assert starcage.check(puzzel, Oplossing(tmp_path / "stars.txt")) == []
    assert starcage.check(starcage.parse("MERRY XMAS TO ALL"), oplossing("LOMXARYETS")) == []


def test_a_puzzel_past_the_limits_is_refused(tmp_path):
    (tmp_path / "p.txt").write_text("\n".join(["1", *(chr(40 + n) * 70 for n in range(70))]))
    with pytest.raises(starcage.PuzzleError, match="limit"):
        starcage.solve(Puzzel(tmp_path / "p.txt"))


@pytest.mark.parametrize(("language", "word"), [("en", "limit"), ("nl", "limiet")])
def test_a_reached_limit_says_so(language, word):
    with pytest.raises(starcage.LimitReached, match=word) as caught:
        starcage.generate("stardoku", time_limit=0, language=language)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [("cutz", "off"), ("symmetry_level", "x"), ("random_seed", 10**12), ("search_branching", 77)],
)
def test_a_wrong_parameter_of_cpsat_is_refused_without_its_log_lines(name, value, capfd):
    puzzle = starcage.parse("TO")
    model = starcage.model(puzzle)
    model.parameters[name] = value
    for subject, engine in (puzzle, f"cpsat+{name}={value}"), (model, "auto"):
        with pytest.raises(starcage.PuzzleError, match=name):
            starcage.solve(subject, engine)
    assert capfd.readouterr() == ("", "")


def test_the_overloads_of_generate_have_its_keywords_and_name_the_right_classes():
    parameters = inspect.signature(starcage.generate).parameters.values()
    keywords = {p.name: p.annotation for p in parameters if p.kind is p.KEYWORD_ONLY}
    assert get_type_hints(_Options) == keywords
    for hints in map(get_type_hints, get_overloads(starcage.generate)[:-1]):
        assert hints["kind"].__args__ == (hints["return"].kind,)
