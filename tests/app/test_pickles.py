"""New pickles name only public classes, and stored ones still open."""

import io
import json
import pickle
import pickletools
import subprocess
import sys

import pytest

import starcage
from starcage_models.core.errors import require_extra
from support.corpus import ROOT
from support.serving import STARS

STORED = ROOT / "tests/stored"
SLIP = "A A B\nC D B\nC D E\n\nA 3+\nB 5+\nC 9+\nD 2-\nE 1"
AMBIGUOUS = "1\nAAAA\nBBBB\nCCCC\nDDDD"


def stored_pickle(version):
    return (STORED / f"things-v{version}.pickle").read_bytes()


def raised(function, *arguments, **options):
    with pytest.raises(Exception) as caught:
        function(*arguments, **options)
    return caught.value


def one_of_everything():
    stars, slip, ambiguous, words = map(starcage.parse, (STARS, SLIP, AMBIGUOUS, "TO:prime ALL"))
    return [
        *(stars, slip, words),
        *(puzzle.rules for puzzle in (stars, slip, words)),
        slip.with_rules(starcage.Table([(0, 0)], [[1]], name="a corner")),
        starcage.solve(stars),
        starcage.sample(ambiguous, 2, seed=1),
        starcage.diagnose(ambiguous),
        starcage.diagnose(slip),
        starcage.explain(slip),
        starcage.hint(stars),
        starcage.check(words, "11 400"),
        raised(starcage.parse, "1\nAB\nA"),
        raised(starcage.explain, stars, language="fr"),
        raised(next, starcage.solutions(stars, time_limit=0)),
        raised(require_extra, "web", "no_such_module"),
        starcage.Unsupported("too large"),
        starcage.ReadingNote("a note"),
    ]


def names_in(thing):
    """Protocol 3 is the last that spells out a class in one instruction."""
    pickler = pickle.Pickler(file := io.BytesIO(), protocol=3)
    pickler.dispatch_table = {}  # Dask, in other tests, has errors pickled with their tracebacks.
    pickler.dump(thing)
    instructions = pickletools.genops(file.getvalue())
    names = {name for opcode, name, _ in instructions if opcode.name == "GLOBAL"}
    return {name.replace(" ", ".") for name in names if not name.startswith("builtins ")}


PUBLIC = {f"starcage.{name}" for name in starcage.__all__ if name[0].isupper()}


def test_new_pickles_name_every_public_class_and_nothing_else():
    never_pickled = {"starcage.Puzzle", "starcage.Model", "starcage.Rule", "starcage.BenchResult"}
    assert names_in(one_of_everything()) == PUBLIC - never_pickled


def test_so_do_the_errors_of_every_kind_of_input(tmp_path):
    stars, words = starcage.parse(STARS), starcage.parse("AA")
    errors = [
        raised(starcage.parse, '{"grid": ["AB", "A"]}'),
        raised(starcage.load, tmp_path / "missing.txt"),
        raised(starcage.check, stars, "*...\n..."),
        raised(starcage.check, stars, "*...\n..?."),
        raised(starcage.hint, stars, "r9c9"),
        raised(starcage.generate, "stardoku", template="AA..\nA.."),
        raised(starcage.render, words, tmp_path / "x.html"),
    ]
    assert names_in(errors) == {"starcage.PuzzleError"}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_pickle_opens_in_a_process_that_has_imported_nothing(version):
    script = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)))"
    said = subprocess.check_output([sys.executable, "-c", script], input=stored_pickle(version))
    assert int(said) == len(pickle.loads(stored_pickle(version)))


def test_version_1_pickles_still_open_whole():
    stored = pickle.loads(stored_pickle(1))
    stars, cages, words, result, ambiguous, impossible, explanation, hint, broken, *errors = stored
    assert (stars, words) == (starcage.parse(STARS), starcage.parse("TO:prime ALL"))
    assert str(starcage.solve(cages).solutions[0]) == "2 1 3\n1 3 2\n3 2 1"
    assert (result.verdict, result.solutions) == ("unique", starcage.solve(stars).solutions)
    assert (result.estimate, ambiguous.heat) == (None, None)
    assert ambiguous.to_json()["changes"][0]["cells"] == [[1, 0]]
    assert impossible.to_json()["conflict"]
    assert (explanation.to_json()["outcome"], hint.to_json()["step"]["rung"]) == ("solved", 1)
    assert broken[0].message == "L stands for 4 and 5"
    kinds = [starcage.PuzzleError, starcage.Unsupported, starcage.LimitReached]
    assert list(map(type, errors)) == kinds


def test_version_2_pickles_still_open_whole():
    stored = pickle.loads(stored_pickle(2))
    stars, cages, counted, drawn, ambiguous, slip, unique, explanation, hint, note = stored
    assert (stars.givens, cages.givens) == ({(0, 1): 1, (3, 3): 0}, {(2, 2): 0})
    puzzles = json.loads((STORED / "puzzles.json").read_bytes())
    expected = puzzles["text with variants"]["solutions"][1]
    assert sorted(map(str, starcage.solutions(cages))) == expected
    assert (counted.estimate, counted.interval) == (2, (2, 2))
    assert (len(drawn.solutions), drawn.uniform) == (3, True)
    assert ambiguous.to_json()["heat"][0] == [0, 0.5, 0.5, 0]
    assert slip.to_json()["suspects"][0]["cells"] == [[2, 1], [2, 2]]
    assert (unique.score, explanation.to_json()["score"]) == (9, 1)
    assert (hint.step.parts[0].place, str(note)) == (((0, 1, 1),), "a note")


def test_version_3_pickles_still_open_whole():
    stored = pickle.loads(stored_pickle(3))
    stars, cages, words, result, drawn, ambiguous, slip, explanation, hint, broken, *errors = stored
    assert [stars, cages, words] == list(map(starcage.parse, (STARS, SLIP, "TO:prime ALL")))
    assert (result.verdict, result.solutions) == ("unique", starcage.solve(stars).solutions)
    assert [one.violations() for one in drawn.solutions] == [[], []]
    assert ambiguous.to_json()["heat"][0] == [0, 0.5, 0.5, 0]
    assert slip.to_json()["suspects"][0]["cells"] == [[1, 0], [2, 0]] and slip.changes[0].message
    assert (explanation.outcome, hint.to_json()["step"]["rung"]) == ("impossible", 1)
    assert broken[0].rule and "line 3" in str(errors[0])
    assert names_in(stored) <= PUBLIC


def test_pickles_of_variants_and_added_rules_still_open_whole():
    puzzles, rules, result = stored = pickle.loads((STORED / "variants-v3.pickle").read_bytes())
    saved = json.loads((STORED / "puzzles.json").read_bytes())["text with shapes and added rules"]
    assert [sorted(map(str, starcage.solutions(one))) for one in puzzles] == saved["solutions"]
    assert ([one.rules for one in puzzles], rules[0][-1].name) == (rules, "a corner")
    assert {str(one) for one in result.solutions} <= {*saved["solutions"][3]}
    assert names_in(stored) <= PUBLIC
