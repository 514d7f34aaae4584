"""What a benchmark is asked to do, checked."""

from operator import index
from typing import Any, NamedTuple

from starcage_benchmarks.harness.records import MOST_REPEATS, Settings, Task
from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError

REPEATS = 3
SUITE_TIME_LIMIT = 1.0
LONGEST_TIME_LIMIT = 1_000_000
MOST_THREADS, MOST_JOBS = 64, 1024


class Options(NamedTuple):
    settings: Settings
    repeats: int
    scheduler: str | None
    by: str | None


def checked_options(
    *,
    is_suite: bool,
    task: str,
    repeats: int,
    time_limit: float | None,
    memory_limit: int | None,
    threads: int,
    seed: int,
    jobs: int,
    scheduler: str | None,
    by: str | None,
) -> Options:
    if task not in tuple(Task):
        raise PuzzleError(say("bench.no_task", task=task, known=either(Task)))
    if time_limit is None:
        time_limit = SUITE_TIME_LIMIT if is_suite else Settings.time_limit
    if not 0 < time_limit <= LONGEST_TIME_LIMIT:
        raise PuzzleError(say("commands.bench_time_limit", most=LONGEST_TIME_LIMIT))
    memory = Settings.memory_limit if memory_limit is None else index(memory_limit)
    settings = Settings(
        str(task),
        float(time_limit),
        memory,
        _up_to(MOST_THREADS, "threads", threads),
        None if scheduler else _up_to(MOST_JOBS, "jobs", jobs),
        index(seed),
    )
    return Options(settings, _up_to(MOST_REPEATS, "repeats", repeats), scheduler, by)


def _up_to(most: int, name: str, number: Any) -> int:
    if not 1 <= index(number) <= most:
        raise PuzzleError(say("bench.out_of_range", name=name, most=most, number=number))
    return index(number)
