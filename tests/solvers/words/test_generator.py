from functools import cache
from math import isqrt

import pytest

import starcage
from starcage import PuzzleError
from starcage_solvers.words import vocabulary
from support.cli import records, run

LIST = "the and you see tree need here there sheet street three ten net nest test rest hat heat"


def is_one_to_one(pairs):
    return len(pairs) == len(dict(pairs)) == len({digit for _, digit in pairs})


@cache
def fits(word):
    """By brute force over the squares of its length: each letter with its digit."""
    roots = range(isqrt(10 ** (len(word) - 1) - 1) + 1, isqrt(10 ** len(word) - 1) + 1)
    return list(filter(is_one_to_one, ({*zip(word, str(n * n), strict=True)} for n in roots)))


def count(words):
    keys = [set()]
    for word in sorted(words, key=lambda word: len(fits(word))):
        keys = list(filter(is_one_to_one, (key | fit for key in keys for fit in fits(word))))
    return len(keys)


@pytest.mark.parametrize("source", [{}, {"language": "nl"}, {"words": LIST.split()}])
@pytest.mark.parametrize("seed", range(4))
def test_a_sentence_is_unique_and_needs_each_of_its_real_words(source, seed):
    words = starcage.generate("words", seed=seed, **source).words
    known = (
        LIST.upper().split()
        if "words" in source
        else vocabulary.common(source.get("language", "en"))
    )
    assert {*words} <= {*known} and len(words) > 1
    assert count(words) == 1
    assert all(count([x for x in words if x != word]) > 1 for word in words)


def test_asked_words_are_in_it_and_a_list_is_read_as_people_save_it(tmp_path):
    lines = ["# mine", *(f"{word.title()},12" for word in LIST.split()), "", "don't"]
    (tmp_path / "list.csv").write_bytes("\r\n".join(lines).encode("utf-16"))
    asked = "--words", tmp_path / "list.csv", "--with", "new", "--with", "Year!"
    [made] = records(run("generate", "words", *asked, "--seed", 1, "--json"))
    words = made["puzzle"].split()
    assert words[:2] == ["NEW", "YEAR"] and {*words[2:]} <= {*LIST.upper().split()}
    assert count(words) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"with_words": ["to", "aa"]}, "no square fits AA"),
        ({"with_words": "ab ba"}, "AB and BA can't both be squares"),
        ({"with_words": "a happy new year"}, "HAPPY, NEW and YEAR can't all be squares"),
        ({"with_words": ["merry christmas to all"]}, "distinct letters"),
        ({"words": ["to"]}, "longer word list"),
        ({"words": ["123"]}, "no word"),
        ({"size": 5}, "has no size"),
    ],
)
def test_what_cannot_be_made_is_refused(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.generate("words", **options)


def test_a_repair_adds_real_words():
    puzzle = starcage.parse("HAPPY NEW YEAR")
    for words, known in (None, vocabulary.common("en")), (LIST.split(), LIST.upper().split()):
        repaired = starcage.diagnose(puzzle, words=words, keep=["new"]).repair.words
        assert "NEW" in repaired and {*repaired} - {*puzzle.words} <= {*known}
        assert count(repaired) == 1


def test_offensive_words_are_left_out():
    assert not {"SHIT", "FUCKING", "KUT", "KANKER"} & {
        *vocabulary.common("en"),
        *vocabulary.common("nl"),
    }
