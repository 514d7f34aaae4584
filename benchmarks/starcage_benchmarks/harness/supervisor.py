"""Keeps each contestant in a process of its own, and replaces one that hangs, crashes or swells."""

import os
import pickle
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import gettempdir
from threading import Thread
from time import perf_counter
from typing import IO, Any

import psutil

from starcage_benchmarks.harness.contestants import is_engine, is_users
from starcage_benchmarks.harness.records import Measurement, Settings, Status
from starcage_common import cleanup
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.result import Result
from starcage_solvers.kinds import KINDS

GRACE = 0.3
"""Seconds past the time limit that a contestant gets."""
ENGINE_GRACE = 5
"""Our engines stop by themselves, unless an import holds them up."""
LOADING_SECONDS = 60
POLL = 0.05


class Stopped(Exception):
    """The process gave no reply, and is gone."""

    def __init__(self, measurement: Measurement) -> None:
        self.measurement = measurement


class Supervisor:
    def __init__(self, name: str, settings: Settings) -> None:
        self._name, self._settings = name, settings
        self._process: subprocess.Popen[bytes] | None = None
        self._watched: psutil.Process | None = None
        self._warm: set[str] = set()
        self._fails_warm_up: set[str] = set()
        self.code: str | None = None

    def prepare(self, kind: str) -> None:
        """Have a process that is ready for this kind. Raises `PuzzleError` for a bad name."""
        if not self._process or self._process.poll() is not None:
            self._start()
        if kind in self._warm | self._fails_warm_up:
            return
        patience = self._settings.time_limit + 2 if is_users(self._name) else LOADING_SECONDS
        try:
            self._ask(
                min(patience, LOADING_SECONDS), "warm_up", kind, pickle.dumps(KINDS[kind].example)
            )
            self._warm.add(kind)
        except Stopped:
            self._fails_warm_up.add(kind)
            self._start()

    def measure(self, puzzle: Puzzle) -> Measurement:
        self.prepare(puzzle.kind)
        grace = ENGINE_GRACE if is_engine(self._name) else GRACE
        request = self._settings.time_limit + grace, "measure", puzzle.kind, pickle.dumps(puzzle)
        measurement: Measurement
        try:
            measurement, imported = self._ask(*request)
            if imported and measurement.status in (Status.SOLVED, Status.TIMEOUT):
                measurement, _ = self._ask(*request)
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
        self.prepare(puzzle.kind)
        seconds = min(seconds, self._settings.time_limit)
        result: Result = self._ask(seconds + GRACE, "solve", pickle.dumps(puzzle), seconds)
        return result

    def stop(self) -> None:
        if process := self._process:
            self._kill()
            with suppress(OSError):
                process.wait()
                self._requests.close()
            self._process = self._watched = None
            self._remove_scratch()
            cleanup.unregister(self._abandon)

    def _abandon(self) -> None:
        """On the way out, perhaps on a signal that came while `Popen` or its pipe held a lock."""
        self._kill()
        if watched := self._watched:
            with suppress(psutil.Error, OSError):
                watched.wait(GRACE)
        self._remove_scratch()

    def _kill(self) -> None:
        for member in self._family():
            with suppress(psutil.Error):
                member.kill()

    def _remove_scratch(self) -> None:
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _start(self) -> None:
        self.stop()
        threads = str(self._settings.threads)
        settings = {"OMP_NUM_THREADS": threads, "OPENBLAS_NUM_THREADS": threads}
        # A process that is killed can't remove the files that it wrote for a program.
        self._scratch = Path(gettempdir(), f"starcage-{os.urandom(6).hex()}")
        with cleanup.staying:
            cleanup.register(self._abandon)
            self._scratch.mkdir(mode=0o700)
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-m", "starcage_benchmarks.harness.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **settings, "TMPDIR": str(self._scratch)},
                **own_process_group(),
            )
            assert process.stdin and process.stdout
            self._requests, self._watched = process.stdin, psutil.Process(process.pid)
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._warm.clear()
        Thread(target=_listen, args=(process.stdout, self._replies), daemon=True).start()
        pickle.dump((self._name, self._settings), self._requests)
        try:
            self.code = self._ask(LOADING_SECONDS, "load")
        except Stopped as stopped:
            cause = stopped.measurement.error
            raise PuzzleError(f"{self._name} could not be loaded: {cause}.") from None

    def _ask(self, patience: float, method: str, *arguments: Any) -> Any:
        started, self._peak = perf_counter(), 0
        with suppress(OSError):  # The listener reports a death.
            pickle.dump((method, arguments, patience), self._requests)
            self._requests.flush()
        while True:
            with suppress(Empty):
                reply = self._replies.get(timeout=POLL)
                break
            self._peak = max(self._peak, self._memory())
            if self._peak > self._settings.memory_limit:
                raise self._end(Status.MEMORY, started, "it passed the memory limit")
            if perf_counter() - started > patience:
                raise self._end(Status.TIMEOUT, started, "it did not stop at the time limit")
        if isinstance(reply, EOFError):
            raise self._end(Status.CRASHED, started, f"it ended with exit code {self._exit()}")
        if isinstance(reply, PuzzleError):
            raise type(reply)(f"{self._name}: {reply}")
        return reply

    def _end(self, status: Status, started: float, cause: str) -> Stopped:
        seconds = round(perf_counter() - started, 7)
        self.stop()
        return Stopped(Measurement(status, seconds, peak_memory=self._peak or None, error=cause))

    def _exit(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(GRACE) if self._process else None
        return None

    def _family(self) -> list[psutil.Process]:
        """The process and, as a user's contestant may start programs, all that descend from it."""
        if not (watched := self._watched):
            return []
        with suppress(psutil.Error):
            if is_users(self._name):
                return [watched, *watched.children(recursive=True)]
        return [watched]

    def _memory(self) -> int:
        total = 0
        for member in self._family():
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total


def own_process_group() -> dict[str, Any]:
    """Options for `Popen` that keep Ctrl-C from the process, where it would count as a crash."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"process_group": 0}


def _listen(stream: IO[bytes], replies: "SimpleQueue[Any]") -> None:
    with stream, suppress(Exception):
        while True:
            replies.put(pickle.load(stream))
    replies.put(EOFError())
