"""`count`: its choice between listing and merging, and its limits."""

import subprocess
import sys

import pytest

import starcage
from starcage_solvers import kernel
from starcage_solvers.counting import race, sweeps
from starcage_solvers.counting.memory import SAFE_SHARE, usable_memory
from starcage_solvers.engines.budget import Budget
from support.puzzles import latin, stages_of, striped

TWELVE, TWELVE_COUNT = striped(12, 2), 6_798_881_226


@pytest.mark.kernel
def test_billions_are_counted_by_merging_and_two_are_shown():
    budget = Budget(threads=2)
    result = race.count(TWELVE, budget)
    assert (result.count, result.exact, result.stopped) == (TWELVE_COUNT, True, False)
    assert (result.engine, budget.statistics.found) == ("merge", TWELVE_COUNT)
    assert len({solution.values for solution in result.solutions}) == 2
    assert not any(solution.violations() for solution in result.solutions)


def test_counting_works_without_the_kernel(monkeypatch):
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    result = starcage.count(striped(9, 1))
    assert (result.count, result.exact, result.engine) == (47_622, True, "merge")


@pytest.mark.parametrize(("size", "known"), [(1, 1), (3, 0)])
def test_a_unique_or_impossible_board_is_only_solved(size, known, monkeypatch):
    monkeypatch.delattr(race, "_Race")
    result = starcage.count(striped(size, 1))
    assert (result.count, result.exact) == (known, True)


@pytest.mark.kernel
def test_the_native_engine_lists():
    result = starcage.count(striped(9, 1), engine="native")
    assert (result.count, result.exact, result.engine) == (47622, True, "native")


def test_merging_says_how_many_states_it_made():
    board = striped(12, 1)
    result = starcage.count(board, threads=1)
    assert (result.engine, result.statistics["decisions"]) == ("merge", None)
    # A state is a set of columns, and the one of them that was taken last.
    assert 2**12 < result.statistics["states"] < 4 * 12 * 2**12


@pytest.mark.kernel
@pytest.mark.parametrize("base", ["native", "auto"])
def test_listing_follows_the_settings(base, monkeypatch):
    monkeypatch.setattr(race, "SLICE", 60)  # The first slice is listing's.
    board = striped(9, 2)
    usual, plain = (
        starcage.count(board, engine=name, threads=1)
        for name in (f"{base}+rows=off", f"{base}+rows=off+learning=off")
    )
    assert usual.count == plain.count == 664
    assert usual.statistics["learned"] > plain.statistics["learned"] == 0


def test_sentences_are_listed():
    result = starcage.count(starcage.parse("TO"))
    assert (result.count, result.exact) == (6, True)


@pytest.mark.parametrize("limit", [1, 2, 3, 10**6, 63_779_034])
def test_a_limit_that_is_reached_is_the_count(limit):
    result = starcage.count(striped(12, 1), limit)
    assert (result.count, result.exact, result.stopped) == (limit, False, False)


@pytest.mark.parametrize("limit", [63_779_035, 10**400])
def test_a_limit_that_is_not_reached_changes_nothing(limit):
    result = starcage.count(striped(12, 1), limit)
    assert (result.count, result.exact) == (63_779_034, True)


@pytest.mark.kernel
def test_a_limit_is_reached_on_a_board_that_is_too_wide_to_count():
    result = starcage.count(striped(24, 1), 10**12)
    assert (result.count, result.exact, result.stopped) == (10**12, False, False)


@pytest.mark.kernel
@pytest.mark.parametrize("memory", [0, 2**12, 2**21])
def test_too_little_memory_gives_a_lower_bound(memory, monkeypatch):
    monkeypatch.setattr(race, "LEAST_PATIENCE", 0)
    result = starcage.count(TWELVE, memory_limit=memory)
    assert (result.exact, result.stopped) == (False, True)
    assert race.FEW < result.count < TWELVE_COUNT


def test_listing_finishes_a_small_count_that_merging_has_no_memory_for():
    result = starcage.count(latin(4), memory_limit=0)
    assert (result.count, result.exact) == (576, True)


def test_a_sweep_that_runs_out_of_time_hurries_to_a_lower_bound(monkeypatch):
    monkeypatch.setattr(sweeps, "RESERVE", 1)
    monkeypatch.setattr(sweeps, "SLICE", 0)
    (bound,) = sweeps.bounds(stages_of(striped(12, 1)), Budget.start(600, 1), lambda: None)
    assert not bound.exact
    assert 0 < bound.solutions < 63_779_034


def test_a_sweep_gives_way_when_others_take_the_memory(monkeypatch):
    budget = Budget()
    monkeypatch.setattr(sweeps, "SLICE", 0)
    monkeypatch.setattr(
        sweeps, "usable_memory", lambda _: 0 if budget.statistics.progress else 2**30
    )
    (bound,) = sweeps.bounds(stages_of(striped(12, 1)), budget, lambda: None)
    assert not bound.exact
    assert bound.solutions < 63_779_034


def test_a_cancelled_count_keeps_what_it_has_found():
    budget = Budget(cancelled=lambda: bool(budget.statistics.progress))
    result = race.count(striped(20, 1), budget)
    assert (result.exact, result.stopped) == (False, True)
    assert 2 < result.count < 327_460_573_946_510_746


@pytest.mark.kernel
@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit on the address space")
@pytest.mark.parametrize("forewarned", [True, False])
def test_a_count_survives_a_machine_with_less_memory_than_was_asked(forewarned):
    script = f"""
import resource, starcage
from starcage_solvers.counting import race, sweeps
race.LEAST_PATIENCE = 0.1
if not {forewarned}:
    sweeps.usable_memory = lambda wanted: wanted
board = starcage.Stardoku(2, [[str(row)] * 14 for row in range(14)])
starcage.count(board, 10**7)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**25, used + 2**25))
result = starcage.count(board)
print(result.stopped, result.exact, result.count > 10**9)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.split() == ["True", "False", "True"], run.stderr


@pytest.mark.parametrize(
    "files",
    [
        {"proc/meminfo": "MemTotal: 9000 kB\nMemAvailable: 1000 kB\n"},
        {
            "proc/self/cgroup": "0::/jobs/ours\n",
            "sys/fs/cgroup/jobs/ours/memory.max": "max\n",
            "sys/fs/cgroup/jobs/memory.max": "2024000\n",
            "sys/fs/cgroup/jobs/memory.current": "1500000\n",
            "sys/fs/cgroup/jobs/memory.stat": "anon 1000000\ninactive_file 500000\n",
        },
        {
            "proc/self/cgroup": "5:cpu:/\n4:memory:/docker/ours\n",
            "sys/fs/cgroup/memory/memory.limit_in_bytes": "2024000\n",
            "sys/fs/cgroup/memory/memory.usage_in_bytes": "1000000\n",
            "sys/fs/cgroup/memory/memory.stat": "total_inactive_file 0\n",
        },
        {
            "proc/self/limits": "Max data size  unlimited\nMax address space  2048000  4096000\n",
            "proc/self/status": "VmSize:\t1000 kB\n",
        },
    ],
)
def test_usable_memory_is_what_the_system_leaves(files, tmp_path):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_memory(2**30, tmp_path) == 1_024_000 * SAFE_SHARE
    assert usable_memory(5000, tmp_path) == 5000
