"""Keeps each contestant in a process of its own, and replaces one that hangs, crashes or swells."""

import pickle
import threading
from dataclasses import replace
from functools import cache, partial
from time import perf_counter
from typing import Any

from starcage_benchmarks.harness import child
from starcage_benchmarks.harness.cancelling import POLL, check_cancel
from starcage_benchmarks.harness.contestants import Definition, is_engine, is_users, seed_for
from starcage_benchmarks.harness.records import Measurement, Oriented, Settings, Status
from starcage_common.messages import language, say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.rules import Sum
from starcage_solvers.engines.result import Result
from starcage_solvers.kinds import KINDS
from starcage_solvers.parallel.worker_process import WorkerProcess

GRACE = 0.3
"""Seconds past the time limit that a contestant gets."""
ENGINE_GRACE = 5
"""Our engines stop by themselves, unless an import holds them up."""
WARM_UP_GRACE = 2
LOADING_SECONDS = 60


class Stopped(Exception):
    """The process gave no reply, and is gone."""

    def __init__(self, measurement: Measurement) -> None:
        self.measurement = measurement


@cache
def example(kind: str, is_plain: bool = True) -> bytes:
    """A tiny puzzle to warm up with, pickled. A variant takes other code than a plain puzzle."""
    puzzle = KINDS[kind].example
    always_true = Sum(puzzle.cells[:2], at_least=2 * puzzle.domain[0])
    return pickle.dumps(puzzle if is_plain else puzzle.with_rules(always_true))


class Supervisor:
    def __init__(self, name: str, definition: Definition, settings: Settings) -> None:
        self._name, self._definition, self._settings = name, definition, settings
        self._process: WorkerProcess | None = None
        self._warm: set[bytes] = set()
        self._fails_warm_up: set[bytes] = set()
        self.code: str | None = None

    def prepare(self, example: bytes) -> None:
        """Have a process that has warmed up with this. Raises `PuzzleError` for a bad name."""
        if not self._process or self._process.exit_code() is not None:
            self._start()
        if example in self._warm | self._fails_warm_up:
            return
        patience: float = LOADING_SECONDS
        if is_users(self._definition):
            patience = min(self._settings.time_limit + WARM_UP_GRACE, patience)
        try:
            self._ask(patience, "warm_up", example)
            self._warm.add(example)
        except Stopped:
            self._fails_warm_up.add(example)
            self._start()

    def measure(self, oriented: Oriented, seed: int = 0) -> Measurement:
        self.prepare(tiny := example(oriented.puzzle.kind, oriented.puzzle._is_plain))
        seed = seed_for(self._definition, seed)
        measurement = self._measure(tiny, pickle.dumps(oriented), seed)
        return replace(measurement, orientation=oriented.orientation, engine_seed=seed)

    def _measure(self, *arguments: Any) -> Measurement:
        grace = ENGINE_GRACE if is_engine(self._definition) else GRACE
        ask = partial(self._ask, self._settings.time_limit + grace, "measure", *arguments)
        measurement: Measurement
        try:
            measurement, imported = ask()
            if imported and measurement.status in (Status.SOLVED, Status.TIMEOUT):
                measurement, _ = ask()
        except Stopped as stopped:
            return stopped.measurement
        peak = max(measurement.peak_memory or 0, self._peak)
        if peak > self._settings.memory_limit:
            measurement = Measurement(Status.MEMORY, measurement.seconds)
        if measurement.status == Status.MEMORY:
            self.stop()
        return replace(measurement, peak_memory=peak)

    def solve(self, puzzle: Puzzle, seconds: float) -> Result:
        """For an audit. Raises `Stopped`, or `PuzzleError` if the contestant fails."""
        self.prepare(example(puzzle.kind, puzzle._is_plain))
        seconds = min(seconds, self._settings.time_limit)
        result: Result = self._ask(seconds + GRACE, "solve", pickle.dumps(puzzle), seconds)
        return result

    def stop(self) -> None:
        if self._process:
            self._process.stop()
            self._process = None

    def _start(self) -> None:
        self.stop()
        self._warm.clear()
        threads = str(self._settings.threads)
        self._process = WorkerProcess(
            partial(child.serve, self._definition, self._settings),
            isolated=True,
            environment={"OMP_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": threads},
        )
        try:
            self.code = self._ask(LOADING_SECONDS, "load")
        except Stopped as stopped:
            cause = stopped.measurement.error
            raise PuzzleError(say("bench.not_loaded", name=self._name, cause=cause)) from None

    def _ask(self, patience: float, method: str, *arguments: Any) -> Any:
        """Call a method of the child's `Stopwatch`, and hold it to the limits."""
        process = self._process
        assert process
        started, self._peak = perf_counter(), 0
        process.channel.send((method, arguments, patience, language.get()))
        while True:
            check_cancel()
            try:
                reply = process.channel.receive(POLL)
                break
            except EOFError:
                cause = say("bench.ended", code=process.exit_code(GRACE))
                raise self._end(Status.CRASHED, started, cause) from None
            except TimeoutError:
                self._peak = max(self._peak, process.memory(is_users(self._definition)))
            if self._peak > self._settings.memory_limit:
                raise self._end(Status.MEMORY, started, say("bench.past_memory_limit"))
            if perf_counter() - started > patience:
                raise self._end(Status.TIMEOUT, started, say("bench.past_time_limit"))
        if isinstance(reply, PuzzleError):
            raise type(reply)(f"{self._name}: {reply}")
        return reply

    def _end(self, status: Status, started: float, cause: str) -> Stopped:
        seconds = round(perf_counter() - started, 7)
        self.stop()
        return Stopped(Measurement(status, seconds, peak_memory=self._peak or None, error=cause))


class Supervisors(threading.local):
    """Those of one thread. They last until another owner, such as the next benchmark, comes."""

    def __init__(self) -> None:
        self._owner = ""
        self._by_name: dict[str, Supervisor] = {}

    def get(self, owner: str, name: str, definition: Definition, settings: Settings) -> Supervisor:
        if owner != self._owner:
            self.stop()
            self._owner = owner
        if name not in self._by_name:
            self._by_name[name] = Supervisor(name, definition, settings)
        return self._by_name[name]

    def stop(self) -> None:
        while self._by_name:
            self._by_name.popitem()[1].stop()


supervisors = Supervisors()
