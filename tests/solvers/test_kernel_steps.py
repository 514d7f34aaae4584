"""What the kernel tells of its searches, held to brute force."""

import json
from random import Random

import pytest

import starcage
from starcage_models.core.grid import all_cells, beside
from starcage_solvers.engines import answers, native
from starcage_solvers.engines.budget import Budget, LimitReached
from support.corpus import ROOT
from support.ruled import ruled, solutions_of

pytestmark = pytest.mark.kernel

MOST_STEPS = 400
TECHNIQUES = [setting.name for setting in native.SETTINGS if setting.is_technique]


def allows(masks, ranks):
    return all(mask >> rank & 1 for mask, rank in zip(masks, ranks, strict=True))


def is_true(fact, ranks):
    if fact.least:
        return (sum(ranks[place] for place in fact.places) >= fact.least) == fact.holds
    return ([ranks[place] for place in fact.places] == [*fact.ranks]) == fact.holds


def replay(puzzle, engine, solutions, most=MOST_STEPS):
    """Checks each step against these, which are all the solutions. Gives the steps."""
    unseen = {tuple(map(puzzle.domain.index, values)) for values in solutions}
    steps, latest = [], []  # For each level: a step, and the solutions that are below it.

    def trace(step):
        if len(steps) == most:
            raise LimitReached
        assert (step.origin == "start") == (not steps)
        assert step.level < len(latest) + (step.origin in ("guess", "start"))
        below = unseen
        if steps:
            parent, below = latest[step.level - (step.origin == "guess")]
            assert not parent.failure
            pairs = zip(parent.candidates, step.candidates, strict=True)
            assert not any(after & ~before for before, after in pairs)
        below = below & unseen
        if step.origin == "guess":
            below = {ranks for ranks in below if is_true(step.decision, ranks)}
        elif step.decision:  # Only a guess may leave out a solution that is still to be found.
            assert all(is_true(step.decision, ranks) for ranks in below)
        assert all(allows(step.candidates, ranks) for ranks in below)
        if step.failure:
            assert not below
            facts = step.failure.facts
            assert not (facts and any(all(is_true(x, ranks) for x in facts) for ranks in unseen))
        steps.append(step)
        latest[step.level :] = [(step, below)]

    def found(solution):
        ranks = tuple(map(puzzle.domain.index, solution.values))
        assert [1 << rank for rank in ranks] == [*steps[-1].candidates] and not steps[-1].failure
        unseen.remove(ranks)

    result = answers.solve(puzzle, Budget(trace=trace), engine, None, found)
    if result.exact:
        assert not unseen
        origins = [step.origin for step in steps]
        assert origins.count("guess") == result.statistics["decisions"]
        assert origins.count("restart") == result.statistics["restarts"]
        assert sum(bool(step.failure) for step in steps) == result.statistics["conflicts"]
    return steps


def engines(rng):
    """The usual one, the plainest, and one with about half of the techniques."""
    some = [name for name in TECHNIQUES if rng.random() < 0.5]
    for off in (), TECHNIQUES, some:
        yield "+".join(["native", *(f"{name}=off" for name in off)])


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku", "words"])
def test_no_step_loses_a_solution_of_a_variant(kind):
    for seed in range(10):
        puzzle = ruled(kind, seed)
        for version in {puzzle, puzzle._with_added(())}:
            solutions = solutions_of(version)
            for engine in engines(Random(seed)):
                replay(version, engine, solutions)


@pytest.mark.parametrize("family", ["stardoku-8", "stardoku-14", "calcudoku-6"])
def test_no_step_loses_the_solution_of_a_plain_board(family):
    """These are too large for brute force, so another engine gives the one solution."""
    lines = (ROOT / f"data/suite/{family.partition('-')[0]}.jsonl").read_text("utf-8").splitlines()
    record = next(x for x in map(json.loads, lines) if x["id"].startswith(f"{family}-"))
    puzzle = starcage.parse(record["puzzle"])
    [solution] = starcage.solve(puzzle, "backtrack", first=True).solutions
    for engine in engines(Random(1)):
        assert replay(puzzle, engine, [solution.values])


def test_no_step_by_running_totals_loses_the_solution():
    puzzle = next(x for x in starcage.load(ROOT / "data/families/stardoku.jsonl") if x.size == 17)
    [solution] = starcage.solve(puzzle, "native+totals=off").solutions
    assert solution.violations() == []
    steps = replay(puzzle, "native", [solution.values])
    assert any(step.decision.least for step in steps if step.decision)


def test_no_step_loses_the_planted_solution_of_a_calcudoku_that_takes_a_restart():
    rng, size = Random(3), 8
    rows, columns = (rng.sample(range(size), size) for _ in range(2))
    digits = rng.sample(range(1, size + 1), size)
    planted = {(r, c): digits[(rows[r] + columns[c]) % size] for r, c in all_cells(size, size)}
    free, cages = {*planted}, []
    while free:
        cage = [min(free)]
        while len(cage) < 3 and (
            near := sorted({x for cell in cage for x in beside(cell, size, size)} & free - {*cage})
        ):
            cage.append(rng.choice(near))
        free -= {*cage}
        cages.append(starcage.Cage(cage, "+", sum(map(planted.get, cage))))
    replay(starcage.Calcudoku(size, cages), "native", [planted.values()])
