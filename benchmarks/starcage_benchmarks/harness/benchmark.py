"""A benchmark: every contestant on every puzzle, several times, in an order that a seed sets."""

import os
import platform
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from random import Random

import psutil

from starcage_benchmarks.harness.records import Instance, Measurement, Run, Settings
from starcage_benchmarks.harness.store import Host, Store
from starcage_benchmarks.harness.supervisor import supervisors
from starcage_solvers.engines.budget import CORES
from starcage_solvers.parallel import ordered_map


class Benchmark:
    """Close it to end the contestants' processes."""

    def __init__(
        self,
        instances: Sequence[Instance],
        engines: Sequence[str],
        repeats: int,
        settings: Settings,
    ) -> None:
        self.instances, self.engines = instances, engines
        self.repeats, self.settings = repeats, settings
        self._token = os.urandom(8).hex()
        self._codes: dict[str, str | None] = {}

    def check_contestants(self) -> None:
        """Refuse a bad name or setting before any run is made."""
        for name in self.engines:
            supervisor = supervisors.get(self._token, name, self.settings)
            supervisor.prepare(self.instances[0].puzzle.kind)
            self._codes[name] = supervisor.code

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

    def run(self, store: Store, scheduler: str | None = None) -> Generator[Run, None, None]:
        """Make and store the runs that the store lacks."""
        missing = [(instance, run) for instance, run in self.plan() if run not in store.results]
        jobs = self.settings.jobs or 1
        if jobs > 1 or scheduler:
            self.close()
        work = partial(_measure, self._token, self.settings)
        numbered = (
            (number, instance, run.engine) for number, (instance, run) in enumerate(missing)
        )
        with closing(ordered_map(work, numbered, jobs=jobs, scheduler=scheduler)) as measurements:
            for number, measurement, host in measurements:
                instance, run = missing[number]
                store.add(instance, run, measurement, host)
                yield run

    def close(self) -> None:
        supervisors.stop()

    def _run(self, instance: Instance, engine: str, repeat: int) -> Run:
        return Run(instance.id, instance.digest, engine, self._codes.get(engine), repeat)


def distinct(instances: Sequence[Instance]) -> list[Instance]:
    """A puzzle that comes twice under one id is measured once."""
    return list({(instance.id, instance.digest): instance for instance in instances}.values())


def _measure(
    benchmark: str, settings: Settings, order: tuple[int, Instance, str]
) -> tuple[int, Measurement, Host]:
    number, instance, engine = order
    return number, supervisors.get(benchmark, engine, settings).measure(instance.puzzle), _host()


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
