"""Runs of sentences go on until there are no more."""

from functools import cache
from itertools import combinations, count, islice
from math import isqrt
from random import Random

import pytest

import starcage
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation.generating import SEEDS
from starcage_solvers.words import generator, vocabulary
from starcage_solvers.words.sentences import additions
from support.cli import records, run

WORDS = "A TO AT IT THE AND SEE ALL TOO ARE NOT HAS TEA THAT TREE NEED HERE TEST STREET"
FEW = ["THE", "TO", "AND", "IS", "AT", "SEE", "HAS", "ARE"]


def is_one_to_one(pairs):
    return len(pairs) == len(dict(pairs)) == len({digit for _, digit in pairs})


@cache
def fits(word):
    squares = (str(n * n) for n in range(isqrt(10 ** len(word) - 1) + 1))
    keys = ({*zip(word, x, strict=True)} for x in squares if len(x) == len(word))
    return list(filter(is_one_to_one, keys))


@cache
def keys(words):
    if not words:
        return [set()]
    joined = (key | fit for key in keys(words[:-1]) for fit in fits(words[-1]))
    return list(filter(is_one_to_one, joined))


def by_brute_force(asked, words):
    def is_unique(added):
        return bool(asked or added) and len(keys((*asked, *added))) == 1

    found = [
        {*added}
        for size in range(len(words) + 1)
        for added in combinations(words, size)
        if is_unique(added) and not (added and any(map(is_unique, combinations(added, size - 1))))
    ]
    return sorted(map(sorted, [x for x in found if asked or len(x) > 1] or found))


@pytest.mark.parametrize("seed", range(12))
def test_the_search_finds_each_sentence_once(seed):
    words = Random(seed).sample(WORDS.split(), 9)
    asked, words = words[: seed % 3], words[seed % 3 :]
    assert sorted(map(sorted, additions(asked, words, Budget()))) == by_brute_force(asked, words)


def test_one_word_alone_comes_only_if_there_is_no_other_sentence():
    assert len(keys(("MEEE",))) == 1
    assert starcage.generate("words", words=["meee", "aa"]).words == ("MEEE",)
    assert ("MEEE",) not in additions([], ["MEEE", *FEW], Budget())


@pytest.fixture
def generate(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(FEW))
    options = "--words", tmp_path / "words.txt", "--with", "star", "--json"
    return lambda *more: run("generate", "words", *options, *more)


def test_a_run_gives_every_sentence_and_then_says_how_many_there_are(generate, monkeypatch):
    monkeypatch.setattr("starcage._cli.commands.generate.REPEATS_BEFORE_LISTING", 1)
    expected = by_brute_force(["STAR"], FEW)
    done = generate("--number", len(expected) + 1, "--seed", 1)
    *made, refusal = records(done)
    assert sorted(sorted(x["puzzle"].split()[1:]) for x in made) == expected
    assert f"there are only {len(expected)}," in refusal["error"] and done.returncode == 2
    assert any(record["seed"] >= SEEDS for record in made)
    for record in made:
        again = starcage.generate("words", words=FEW, with_words="star", seed=record["seed"])
        assert str(again) == record["puzzle"]


def test_a_list_that_the_time_limit_cuts_short_is_not_taken_for_the_end(generate, monkeypatch):
    def cut_short(request, budget):
        raise LimitReached

    monkeypatch.setattr(generator, "numbers", cut_short)
    done = generate("--number", len(by_brute_force(["STAR"], FEW)) + 1, "--seed", 1)
    assert done.returncode == 3 and "there are only" not in done.stderr


def test_a_sentence_is_found_when_no_draw_comes_upon_it(monkeypatch):
    monkeypatch.setattr(generator, "ATTEMPTS", 0)
    _, *added = starcage.generate("words", words=FEW, with_words="star").words
    assert sorted(added) in by_brute_force(["STAR"], FEW)


def test_any_large_seed_gives_a_right_sentence():
    expected = by_brute_force(["STAR"], FEW)
    for seed in *range(SEEDS, SEEDS + 30), 10**400:
        _, *added = starcage.generate("words", words=FEW, with_words="star", seed=seed).words
        assert sorted(added) in expected


@pytest.mark.parametrize("asked", ["", "STAR", "MERRY XMAS TO ALL"])
def test_the_search_tries_few_words_for_each_sentence_of_a_large_list(asked):
    words, tries = [x for x in vocabulary.common("en") if x not in asked.split()], count()
    budget = Budget(cancelled=lambda: next(tries) > 3 * len(words))
    assert len(list(islice(additions(asked.split(), words, budget), 50))) > 1
