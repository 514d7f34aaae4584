"""A benchmark: every contestant on every puzzle, several times, in an order that a seed sets."""

import os
import platform
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

import psutil

from starcage_benchmarks.harness.cancelling import POLL, check_cancel
from starcage_benchmarks.harness.contestants import Definition
from starcage_benchmarks.harness.records import (
    MOST_REPEATS,
    Instance,
    Measurement,
    Oriented,
    Run,
    Settings,
    digest,
)
from starcage_benchmarks.harness.store import Host, Store
from starcage_benchmarks.harness.supervisor import example, supervisors
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import CORES
from starcage_solvers.parallel import ordered_map
from starcage_solvers.parallel.backlog import AHEAD

SEEDS = 1_000_000_007
"""A prime well below 2^31, since SCIP adds to its seed and fails if that overflows."""


class Order(NamedTuple):
    """One run, for whichever worker makes it."""

    number: int
    engine: str
    puzzle: Oriented
    seed: int


def variation(seed: int, repeat: int) -> tuple[int, int]:
    """A repeat's orientation and engine seed. With three repeats, the next seed has other ones."""
    return (3 * seed + repeat - 1) % 8, (MOST_REPEATS * seed + repeat - 1) % SEEDS


class Benchmark:
    """Close it to end the contestants' processes."""

    def __init__(
        self,
        instances: Sequence[Instance],
        engines: Sequence[str],
        repeats: int,
        settings: Settings,
        definitions: Mapping[str, Definition] = {},
    ) -> None:
        """A name without a definition stands for itself."""
        self.instances, self.engines = instances, engines
        self.repeats, self.settings = repeats, settings
        self._definitions = {name: definitions.get(name, name) for name in engines}
        self._token = os.urandom(8).hex()
        self._codes: dict[str, str | None] = {}

    def check_contestants(self) -> None:
        """Refuse a bad name or setting before any run is made."""
        for name, definition in self._definitions.items():
            supervisor = supervisors.get(self._token, name, definition, self.settings)
            supervisor.prepare(example(self.instances[0].puzzle.kind))
            self._codes[name] = code = supervisor.code
            if isinstance(definition, str) and definition != name:
                self._codes[name] = digest(ascii((definition, code)).encode())

    def runs_of(self, instance: Instance, engine: str) -> list[Run]:
        return [self._run(instance, engine, repeat) for repeat in range(1, self.repeats + 1)]

    def plan(self) -> Iterator[tuple[Instance, Run]]:
        """A puzzle's contestants run close together, so that a drift in speed hits all alike."""
        rng = Random(self.settings.seed)
        instances = distinct(self.instances)
        for repeat in range(1, self.repeats + 1):
            for instance in rng.sample(instances, len(instances)):
                for engine in rng.sample(self.engines, len(self.engines)):
                    yield instance, self._run(instance, engine, repeat)

    def run(
        self,
        store: Store,
        oriented: Callable[[Puzzle, int], Oriented],
        scheduler: str | None = None,
    ) -> Generator[Run, None, None]:
        """Make and store the runs that the store lacks."""
        missing = [(instance, run) for instance, run in self.plan() if run not in store.results]
        jobs = self.settings.jobs or 1
        if jobs > 1 or scheduler:
            self.close()
        done, ended = 0, Event()

        def orders() -> Iterator[Order]:
            """With other workers this has its own thread, which is free to watch for a cancel."""
            for number, (instance, run) in enumerate(missing):
                wait_for(number - AHEAD * jobs + 2)
                orientation, seed = variation(self.settings.seed, run.repeat)
                yield Order(number, run.engine, oriented(instance.puzzle, orientation), seed)
            wait_for(len(missing))

        def wait_for(runs: int) -> None:
            while done < runs and not ended.wait(POLL):
                check_cancel()

        work = partial(_measure, self._token, self._definitions, self.settings)
        measurements = ordered_map(work, orders(), jobs=jobs, scheduler=scheduler)
        try:
            for number, measurement, host in measurements:
                instance, run = missing[number]
                store.add(instance, run, measurement, host)
                done += 1
                yield run
        finally:
            ended.set()
            measurements.close()

    def close(self) -> None:
        supervisors.stop()

    def _run(self, instance: Instance, engine: str, repeat: int) -> Run:
        return Run(instance.id, instance.digest, engine, self._codes.get(engine), repeat)


def distinct(instances: Sequence[Instance]) -> list[Instance]:
    """A puzzle that comes twice under one id is measured once."""
    return list({(instance.id, instance.digest): instance for instance in instances}.values())


def _measure(
    benchmark: str, definitions: Mapping[str, Definition], settings: Settings, order: Order
) -> tuple[int, Measurement, Host]:
    supervisor = supervisors.get(benchmark, order.engine, definitions[order.engine], settings)
    return order.number, supervisor.measure(order.puzzle, order.seed), _host()


@cache
def _host() -> Host:
    versions = {"python": platform.python_version()}
    for package in "starcage", "ortools", "python-sat", "exact":
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    machine = {
        "processor": _processor(),
        "cores": CORES,
        "memory": psutil.virtual_memory().total,
        "system": f"{platform.system()} {platform.machine()}",
    }
    return {"machine": machine, "versions": versions}


def _processor() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
