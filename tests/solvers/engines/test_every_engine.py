"""One suite for all engines and all kinds of puzzle."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starcage
from starcage import Solution, Stardoku
from starcage_solvers import kernel
from starcage_solvers.engines import answers, backtrack
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.registry import ENGINES
from support import ruled
from support.corpus import corpus, shared_file
from support.puzzles import STRATEGIES, board, brute_force, latin, moved, striped

engines = pytest.mark.parametrize(
    "engine", [e for e in ENGINES if kernel.AVAILABLE or e != "native"]
)
kinds = pytest.mark.parametrize("kind", STRATEGIES)


@engines
@kinds
@given(data=st.data())
def test_an_engine_finds_what_brute_force_finds(engine, kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    expected = brute_force(puzzle)
    assert sorted(found.values for found in starcage.solutions(puzzle, engine)) == expected
    result = starcage.solve(puzzle, engine)
    assert result.verdict == ("none", "unique", "multiple")[min(len(expected), 2)]
    assert len({found.values for found in result.solutions} & set(expected)) == result.count
    if engine in ("auto", "native"):  # The others count by listing, as above.
        counted = starcage.count(puzzle, engine=engine)
        assert (counted.count, counted.exact) == (len(expected), True)


@engines
@pytest.mark.parametrize("kind", ruled.MAKERS)
@given(data=st.data())
def test_an_engine_keeps_to_variants_and_added_rules(engine, kind, data):
    puzzle = data.draw(ruled.ruled_puzzles(kind))
    found = sorted(tuple(one.values) for one in starcage.solutions(puzzle, engine))
    assert found == ruled.solutions_of(puzzle)


@kinds
def test_the_random_puzzles_are_impossible_unique_and_ambiguous(kind):
    counts = set()

    @given(STRATEGIES[kind])
    def collect(puzzle):
        counts.add(min(len(brute_force(puzzle)), 2))

    collect()
    assert counts == {0, 1, 2}


@kinds
@pytest.mark.parametrize("variant", [{"branching": "first"}, {"propagation": "basic"}], ids=str)
@settings(max_examples=15)
@given(data=st.data())
def test_a_variant_of_backtracking_finds_the_same(kind, variant, data):
    puzzle = data.draw(STRATEGIES[kind])
    assert sorted(
        backtrack.solutions(puzzle, Budget(), backtrack.USUAL.changed(variant))
    ) == brute_force(puzzle)


@engines
@pytest.mark.parametrize("kind", ["stardoku", "calcudoku"])
@settings(max_examples=10)
@given(data=st.data(), turn=st.integers(0, 3), mirror=st.booleans())
def test_turning_mirroring_and_relabelling_keep_the_count(engine, kind, data, turn, mirror):
    puzzle = data.draw(STRATEGIES[kind])
    counted = starcage.count(moved(puzzle, turn, mirror), engine=engine)
    assert counted.count == len(brute_force(puzzle))


@kinds
@given(data=st.data())
def test_the_rule_check_accepts_the_solutions_and_nothing_near_them(kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    right = brute_force(puzzle)
    for values in right[:3]:
        assert not Solution(puzzle, values).violations()
        for _ in range(5):
            changed = bytearray(values)
            a, b = (data.draw(st.integers(0, len(values) - 1)) for _ in "ab")
            changed[a], changed[b] = values[b], data.draw(st.sampled_from(puzzle.domain))
            assert bool(Solution(puzzle, bytes(changed)).violations()) != (changed in right)


@engines
@pytest.mark.parametrize(
    ("size", "stars", "count"),
    [(1, 1, 1), (2, 1, 0), (3, 1, 0), (4, 1, 2), (7, 1, 646), (7, 2, 0), (8, 2, 2)],
)
def test_known_counts_of_boards_without_regions(engine, size, stars, count):
    result = starcage.count(striped(size, stars), engine=engine)
    assert (result.count, result.exact) == (count, True)


@engines
def test_more_stars_than_cells_is_no_solution(engine):
    assert starcage.solve(board(99, "AB AB"), engine).verdict == "none"


@engines
@pytest.mark.parametrize("puzzle", [striped(14, 2), latin(8)], ids=["stardoku", "calcudoku"])
def test_solutions_come_lazily_and_a_limit_gives_a_lower_bound(engine, puzzle):
    assert len(set(islice(starcage.solutions(puzzle, engine), 20))) == 20
    result = starcage.count(puzzle, limit=20, engine=engine)
    assert (result.verdict, result.count, result.exact) == ("multiple", 20, False)


@engines
@kinds
@settings(max_examples=10)
@given(data=st.data())
def test_a_time_limit_never_gives_unique_or_none(engine, kind, data):
    puzzle = data.draw(STRATEGIES[kind])
    result = starcage.solve(puzzle, engine, time_limit=0)
    assert (result.verdict, result.stopped) == ("unknown", True)


@engines
def test_a_count_that_runs_out_of_time_is_a_lower_bound(engine):
    result = starcage.count(striped(30, 3), engine=engine, time_limit=0.3)
    assert result.stopped
    assert not result.exact


def test_a_limit_after_the_first_solution_leaves_uniqueness_open():
    puzzle = striped(1, 1)

    def engine(puzzle, budget):
        yield b"\1"
        raise starcage.LimitReached

    assert answers.solve(puzzle, Budget(), engine).verdict == "solved"


def test_a_wrong_solution_is_never_returned():
    with pytest.raises(RuntimeError, match="row 1 has 0 stars"):
        answers.solve(Stardoku(1, ["A"]), Budget(), lambda puzzle, budget: iter([b"\0"]))


STARDOKU_SETS = ["10", "14", "17", "21", "25", "made", "edited", "janko", "loose"]


@pytest.mark.kernel
@pytest.mark.parametrize("name", ["queens", *(f"stardoku-{name}" for name in STARDOKU_SETS)])
def test_auto_gives_the_recorded_answers(name):
    puzzles = starcage.load(shared_file(f"corpus/{name}.jsonl"))
    for record, puzzle in zip(corpus(name), puzzles, strict=True):
        if "at_least" in record:
            assert starcage.solve(puzzle).count >= record["at_least"], record["id"]
            continue
        result = starcage.count(puzzle)
        assert (result.count, result.exact) == (record["count"], True), record["id"]
        if "solution" in record:
            assert result.solutions[0].to_json() == record["solution"], record["id"]


@engines
@pytest.mark.parametrize("name", ["stardoku-10", "stardoku-edited", "stardoku-janko"])
def test_every_engine_agrees_with_the_record(engine, name):
    for record in corpus(name)[:8]:
        assert (
            starcage.count(starcage.parse(record["puzzle"]), engine=engine).count == record["count"]
        )
