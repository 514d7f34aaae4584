"""General rules in the kernel, on boards that are large enough for it to learn and to restart."""

from math import prod
from random import Random

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, Stardoku, Sum, Table
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.kernel_rules import NO_RULES
from support import ruled
from support.corpus import corpus
from support.puzzles import latin, striped

kernel = pytest.importorskip("starcage_solvers.kernel.rules.search")


def listed(puzzle, engine, threads=1):
    budget = Budget(threads=threads)
    return sorted(one.values for one in answers.stream(puzzle, budget, engine)), budget.statistics


def planted_rules(rng, value_of, domain):
    """A wide sum, which only has bounds; a narrow one, which has a diagram; and a table."""
    for count, heaviest in (len(value_of) // 3, 500), (5, 3):
        cells = rng.sample(sorted(value_of), count)
        weights = [rng.randint(-heaviest, heaviest) for _ in cells]
        total = sum(weight * value_of[cell] for weight, cell in zip(weights, cells, strict=True))
        yield Sum(cells, at_least=total - heaviest // 3, at_most=total + 1, weights=weights)
    cells = rng.sample(sorted(value_of), 8 if len(domain) == 2 else 4)
    rows = [rng.choices(domain, k=len(cells)) for _ in range(90)]
    yield Table(cells, [*rows, [value_of[cell] for cell in cells]])


@pytest.mark.parametrize("seed", range(6))
def test_learning_from_rules_on_stars_loses_no_solution(seed):
    rng, board = Random(seed), Stardoku(1, ["." * 8] * 8)
    value_of = dict(zip(board.cells, rng.choice(ruled.star_fillings(8, 8, 1, 1)), strict=True))
    puzzle = board.with_rules(*planted_rules(rng, value_of, range(2)))
    found, statistics = listed(puzzle, "native", threads=1 + seed % 3)
    assert [*map(tuple, found)] == ruled.solutions_of(puzzle)
    assert statistics.counts["conflicts"] > 10


@pytest.mark.parametrize("seed", range(8))
def test_learning_from_large_cages_and_rules_agrees_with_the_plain_search(seed):
    """The plain board's own search shares no propagator with the general one."""
    rng, cells = Random(seed), latin(6).cells
    value_of = dict(zip(cells, random_latin_square(6, rng), strict=True))
    mixed, cages = sorted(cells, key=lambda x: x[0] + rng.random() * 2.5), []
    for size in 11, 2, 3, 4, 3, 2, 4, 3, 4:
        cage, mixed = mixed[:size], mixed[size:]
        sign, fold = rng.choice([("+", sum), ("+", sum), ("*", prod), ("", sum)])
        cages.append(Cage(cage, sign, fold(map(value_of.get, cage))))
    plain = Calcudoku(6, cages)
    for rule in planted_rules(rng, value_of, plain.domain):
        kept = (x for x in starcage.solutions(plain, "native") if ruled.keeps(rule, x))
        found, _ = listed(plain.with_rules(rule), "native", threads=1 + seed % 2)
        assert found == sorted(one.values for one in kept)


def test_the_sudokus_of_four_by_four_are_counted():
    assert starcage.count(latin(4)._changed(boxes=(2, 2)), engine="native").count == 288


@pytest.mark.parametrize("engine", ["auto", "cpsat", "backtrack"])
def test_counts_that_cannot_agree_are_seen_at_once(engine):
    board = Stardoku(3, ["." * 40] * 30, column_stars=2)
    assert starcage.solve(board, engine).verdict == "none"


def test_more_rules_than_it_can_hold_go_to_another_engine():
    rng, board = Random(1), latin(25)
    puzzle = board.with_rules(*(Different(rng.sample(board.cells, 24)) for _ in range(1400)))
    with pytest.raises(starcage.Unsupported, match="too many rules"):
        starcage.solve(puzzle, "native")
    assert starcage.solve(puzzle, time_limit=0).engine == "backtrack"


def test_an_empty_diagonal_has_the_known_count():
    puzzle = striped(12, 2).with_rules(Sum([(i, i) for i in range(12)], 0))
    assert starcage.count(puzzle).count == 525_213_218


@pytest.mark.parametrize("name", ["rules", "killer"])
def test_the_corpus_has_its_recorded_counts(name):
    for record in corpus(name):
        result = starcage.count(starcage.parse(record["puzzle"]))
        assert (result.count, result.exact) == (record["count"], True), record["id"]
        if "solution" in record:
            assert result.solutions[0].to_json() == record["solution"], record["id"]


def test_gaps_have_their_recorded_solutions():
    from studies.rules import gaps

    for record in corpus("gaps"):
        (only,) = starcage.solutions(gaps(record))
        assert only.to_json() == record["solution"], record["id"]


@pytest.mark.parametrize(
    "rules",
    [
        {"differents": [[]]},
        {"differents": [[0, 4]]},
        {"differents": [[1, 1]]},
        {"sums": [([0, 1], [1], [])]},
        {"sums": [([0], [1], [[([1, 2], 0, 0)]])]},
        {"tables": [([0, 1], [[0]])]},
        {"tables": [([0], [[3]])]},
        {"automata": [([0, 1], [[(0, 0, 0)]])]},
        {"automata": [([0], [[(1, 0, 0)]])]},
    ],
    ids=str,
)
def test_bad_arguments_are_refused(rules):
    with pytest.raises(ValueError, match=r"cell|value|range"):
        kernel.RuleSearch(4, 3, NO_RULES._replace(**rules), ((), 0), 1)
