"""Engines with settings: the same answers by other searches, and the statistics of those."""

from random import Random

import pytest

import starcage
from starcage_solvers import kernel
from starcage_solvers.engines.registry import ENGINES
from support import cli
from support.calcudoku import random_board
from support.corpus import ROOT
from support.ruled import ruled, solutions_of

COUNTS = "decisions", "conflicts", "propagations", "restarts"
NATIVE = pytest.param("native", marks=pytest.mark.kernel)
PUZZLE = ROOT / "data/puzzel.txt"


def family(name, size):
    return [x for x in starcage.load(ROOT / f"data/families/{name}.jsonl") if x.size == size]


def any_settings(engine, rng):
    chosen = (
        f"+{x.name}={rng.choice(x.values) if x.values else rng.randrange(99)}"
        for x in ENGINES[engine].settings
    )
    return engine + "".join(chosen)


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku", "words"])
@pytest.mark.parametrize("engine", [NATIVE, "auto", "cpsat"])
def test_any_combination_gives_the_solutions_of_brute_force(engine, kind):
    for seed in range(6 if engine == "cpsat" else 12):
        rng, variant = Random(seed), ruled(kind, seed)
        for puzzle in variant, variant._with_added(()):
            expected, name = solutions_of(puzzle), any_settings(engine, rng)
            assert starcage.solve(puzzle, name).count == min(len(expected), 2), name
            if engine != "cpsat" or len(expected) < 200:
                assert sorted((*x.values,) for x in starcage.solutions(puzzle, name)) == expected, (
                    name
                )


@pytest.mark.kernel
@pytest.mark.parametrize(("size", "given_rows"), [(16, 0), (17, 5), (18, 7), (19, 9)])
def test_running_totals_list_the_solutions_that_backtracking_does(size, given_rows):
    blank = starcage.Stardoku(4, ["." * size] * size)
    some = starcage.solve(blank, "native+totals=off", first=True).solutions[0]
    givens = {cell: some[cell] for cell in blank.cells[: size * given_rows]}
    puzzle = starcage.Stardoku(4, ["." * size] * size, givens=givens)
    expected = {*starcage.solutions(puzzle, "backtrack")}
    for name in "native", "native+learning=off", "native+seed=5+restarts=off":
        found = [*starcage.solutions(puzzle, name)]
        assert len(found) == len(expected) > 1 and {*found} == expected


def tried_on(engine, setting):
    """Boards on which this technique has work to do."""
    if setting in ("endings", "ordering", "tables"):
        return [starcage.parse("MERRY XMAS TO ALL")]
    if setting in ("rows", "combinations", "claims"):
        return family("stardoku", 10) if setting == "rows" else family("calcudoku", 9)[:2]
    if setting == "beliefs":
        return (random_board(9, (3, 4), seed, "+") for seed in range(20))
    if setting == "diagrams":
        return [x.with_rules(starcage.Different(x.cells[:2])) for x in family("calcudoku", 6)]
    if engine == "cpsat":
        return family("stardoku", 10)
    return family("stardoku", 21 if setting in ("forgetting", "target") else 17)


@pytest.mark.parametrize(
    ("engine", "setting"),
    [
        (engine, setting.name)
        for engine in ("cpsat", "native")[: 1 + kernel.AVAILABLE]
        for setting in ENGINES[engine].settings
    ],
)
def test_each_setting_changes_the_search(engine, setting):
    usual = "cpsat-textbook" if (engine, setting) == ("cpsat", "seed") else engine
    changed = f"{usual}+{setting}={7 if setting == 'seed' else 'off'}"

    def work(puzzle, name):
        return starcage.solve(puzzle, name, threads=1).statistics

    assert any(work(x, usual) != work(x, changed) for x in tried_on(engine, setting))


@pytest.mark.parametrize("engine", [NATIVE, "auto", "backtrack", "cpsat", "cpsat-textbook"])
def test_statistics_are_the_same_counts_each_time_and_only_come_when_asked_for(engine):
    options = PUZZLE, "--json", "--threads", 1, "--engine", f"{engine}+seed=3"
    for command in "solve", "count":
        first, second = (cli.records(cli.run(command, *options, "--stats"))[0] for _ in range(2))
        assert first["statistics"] == second["statistics"]
        assert all(type(first["statistics"][name]) is int for name in COUNTS)
        assert "statistics" not in cli.records(cli.run(command, *options))[0]


def test_engines_lists_settings_that_are_all_accepted():
    records = cli.records(cli.run("engines", "--json"))
    assert [record["name"] for record in records] == [*ENGINES]
    sentence = starcage.parse("TO")
    for record in records[: None if kernel.AVAILABLE else -1]:
        for setting in record["settings"]:
            assert setting["meaning"] and setting["default"] in (setting["values"] or [0])
            for value in setting["values"] or [5]:
                name = f"{record['name']}+{setting['name']}={value}"
                assert starcage.count(sentence, engine=name).count == 6


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("native+cut=off", "native has no setting cut"),
        ("native+cuts=no", "cuts is on or off"),
        ("native+seed=-1", "a whole number"),
        ("native+cuts", "+name=value"),
        ("native+cuts=on+cuts=off", "given twice"),
        ("cpsat+cut=off", "or a parameter of CP-SAT"),
        ("nativ+cuts=off", "there is no engine 'nativ'"),
    ],
)
def test_a_bad_setting_is_refused_before_any_work(name, cause):
    done = cli.run("solve", PUZZLE, PUZZLE, "--engine", name)
    assert (done.returncode, done.stdout, done.stderr.count(cause)) == (2, "", 1)


@pytest.mark.parametrize("name", ["use_probing_search", "fill_tightened_domains_in_response"])
@pytest.mark.parametrize("engine", ["cpsat", "cpsat-textbook"])
def test_no_parameter_of_cpsat_changes_the_number_of_latin_squares(engine, name):
    rows = [starcage.Cage([(row, column) for column in range(3)], "+", 6) for row in range(3)]
    assert starcage.count(starcage.Calcudoku(3, rows), engine=f"{engine}+{name}=true").count == 12
