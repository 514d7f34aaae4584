"""The process in which one contestant is timed. It answers requests, one at a time."""

import faulthandler
import gc
import os
import pickle
import re
import sys
from contextlib import suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from time import perf_counter

import psutil

from starcage_benchmarks.harness import contestants
from starcage_benchmarks.harness.contestants import Definition
from starcage_benchmarks.harness.functions import checked_statistics
from starcage_benchmarks.harness.records import (
    Measurement,
    Oriented,
    Settings,
    Status,
    Task,
    digest,
)
from starcage_common.messages import say, speaking
from starcage_models.core.errors import MissingExtra, PuzzleError, Unsupported
from starcage_models.core.puzzle import Puzzle, as_bytes
from starcage_solvers.counting import race
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, Engine, LimitReached
from starcage_solvers.engines.result import Result
from starcage_solvers.parallel.worker_process import Channel

QUICK = 0.002
"""A warm-up that takes less than this is repeated before every run."""


class Stopwatch:
    """Puzzles come pickled, so that each run can have a fresh copy."""

    def __init__(self, definition: Definition, settings: Settings) -> None:
        self._definition, self._settings = definition, settings
        self._warm_up_seconds: dict[bytes, float] = {}

    def load(self) -> str | None:
        self._seeded, code = contestants.load(self._definition)
        return code

    def warm_up(self, example: bytes) -> None:
        """Pay for the imports. A setting that its solver refuses shows here too."""
        settings, engine = replace(self._settings, time_limit=inf), self._engine()
        for _ in range(2):
            started = perf_counter()
            try:
                _solve(engine, pickle.loads(example), settings)
            except Exception as error:
                refused = isinstance(error, PuzzleError) and not isinstance(error, Unsupported)
                if refused and not contestants.is_users(self._definition):
                    raise
                break
            self._warm_up_seconds[example] = perf_counter() - started
        gc.collect()
        gc.freeze()  # Later collections need not walk through the libraries.

    def measure(self, example: bytes, pickled: bytes, seed: int) -> tuple[Measurement, bool]:
        """The measurement, and whether its time includes an import."""
        engine = self._seeded(seed)
        gc.collect()
        _reset_peak_memory()
        if self._warm_up_seconds.get(example, inf) < QUICK:
            # Other processes have emptied the processor's caches, which multiplies a short time.
            with suppress(Exception):
                _solve(engine, pickle.loads(example), self._settings)
        modules = len(sys.modules)
        measurement = self._time(engine, pickle.loads(pickled))
        if imported := len(sys.modules) > modules:
            gc.freeze()
        return replace(measurement, peak_memory=_peak_memory()), imported

    def solve(self, pickled: bytes, seconds: float) -> Result | PuzzleError:
        settings = replace(self._settings, time_limit=seconds)
        try:
            result = _solve(self._engine(), pickle.loads(pickled), settings)[0]
            return result._replace(statistics=checked_statistics(result.statistics))
        except Exception as error:
            refused = _status_after(error) == Status.UNSUPPORTED
            return (Unsupported if refused else PuzzleError)(str(error)[:300] or repr(error))

    def _engine(self) -> Engine:
        return self._seeded(contestants.seed_for(self._definition, 0))

    def _time(self, engine: Engine, oriented: Oriented) -> Measurement:
        started = perf_counter()
        try:
            result, budget = _solve(engine, oriented.puzzle, self._settings)
            seconds = perf_counter() - started
            return _measurement(oriented, result, budget, seconds, self._settings.time_limit)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"[:300]
            if oriented.orientation:  # The cause may name rows and cells.
                cause = say("bench.in_orientation", cause=cause, number=oriented.orientation)
            return Measurement(_status_after(error), perf_counter() - started, error=cause)


def _solve(engine: Engine, puzzle: Puzzle, settings: Settings) -> tuple[Result, Budget]:
    """What `starcage.solve` and `starcage.count` do."""
    budget = Budget.start(settings.time_limit, settings.threads, settings.memory_limit // 2)
    if settings.task == Task.COUNT:
        return race.count(puzzle, budget, engine), budget
    wanted = 1 if settings.task == Task.FIRST else 2
    return answers.solve(puzzle, budget, engine, wanted), budget


def _measurement(
    oriented: Oriented, result: Result, budget: Budget, seconds: float, time_limit: float
) -> Measurement:
    if len(set(result.solutions)) < len(result.solutions):
        return Measurement(Status.WRONG, seconds, error=say("bench.repeated_solution"))
    status = Status.MEMORY if result.stopped else Status.SOLVED
    if seconds >= time_limit:
        status, result = Status.TIMEOUT, result._replace(exact=False)
    solutions = [oriented.turned_back(solution.values) for solution in result.solutions]
    statistics = checked_statistics(result.statistics)
    return Measurement(
        status,
        round(seconds, 7),
        result.verdict,
        result.count,
        result.exact,
        digest(as_bytes(solutions[0])) if solutions else None,
        round(budget.statistics.build_seconds, 7),
        round(seconds - budget.statistics.build_seconds, 7),
        statistics.get("nodes", statistics["decisions"]),
        statistics=statistics,
    )


def _status_after(error: Exception) -> Status:
    if isinstance(error, answers.WrongSolution):
        return Status.WRONG
    if isinstance(error, Unsupported | NotImplementedError):
        return Status.UNSUPPORTED
    if isinstance(error, LimitReached):
        return Status.TIMEOUT
    return Status.MEMORY if isinstance(error, MemoryError) else Status.CRASHED


def _reset_peak_memory() -> None:
    with suppress(OSError), Path("/proc/self/clear_refs").open("r+b", buffering=0) as control:
        control.write(b"5")


def _peak_memory() -> int:
    """Only Linux keeps a peak that can be reset. Elsewhere the parent's samples stand in."""
    with suppress(OSError):
        if peak := re.search(rb"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_bytes()):
            return int(peak[1]) * 1024
    return int(psutil.Process().memory_info().rss)


def serve(definition: Definition, settings: Settings, channel: Channel) -> None:
    stopwatch = Stopwatch(definition, settings)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for method, arguments, patience, language in channel:
        # This needs no GIL, so it ends even a search that has lost its parent.
        faulthandler.dump_traceback_later(patience + 10, exit=True, file=nowhere)
        with speaking(language):
            try:
                reply = getattr(stopwatch, method)(*arguments)
            except (PuzzleError, MissingExtra) as error:
                reply = PuzzleError(str(error))
        faulthandler.cancel_dump_traceback_later()
        channel.send(reply)
