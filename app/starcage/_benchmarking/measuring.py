"""From puzzles, contestants and options to the result, for the command and for Python alike."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from time import perf_counter

from starcage._benchmarking.options import Options
from starcage._benchmarking.orientations import oriented
from starcage._benchmarking.result import BenchResult
from starcage._watching import Progress
from starcage_benchmarks.harness.benchmark import Benchmark
from starcage_benchmarks.harness.lineup import Lineup
from starcage_benchmarks.harness.records import Instance
from starcage_benchmarks.harness.store import Store
from starcage_benchmarks.report import folder
from starcage_benchmarks.report.grouping import check_key
from starcage_benchmarks.report.summary import Summary


def measure(
    instances: Sequence[Instance],
    lineup: Lineup,
    options: Options,
    out: Path,
    progress: Progress | None,
) -> tuple[BenchResult, Callable[[], Path] | None]:
    """The result, and what writes its report. An interrupt leaves only the finished runs."""
    folder.check_folder(out)
    if options.by is not None:
        check_key(options.by, instances)
    names, store, stopped = list(lineup.definitions), None, False
    benchmark = Benchmark(instances, names, options.repeats, options.settings, lineup.definitions)
    with closing(benchmark):
        try:
            benchmark.check_contestants()
            store = Store(out, options.settings)
            _run(benchmark, store, options.scheduler, progress or (lambda _: None))
        except KeyboardInterrupt:
            stopped = True
    results, runs = (store.results, [*store.rows(benchmark.plan())]) if store else ({}, [])
    summary = Summary(benchmark, results, lineup.baseline, options.by, lineup.ablated)
    report = partial(folder.write_report, benchmark, store, summary) if store else None
    return BenchResult(runs, summary, stopped), None if stopped else report


def _run(benchmark: Benchmark, store: Store, scheduler: str | None, progress: Progress) -> None:
    """The first call of `progress` counts the runs that the store had."""
    started, stored = perf_counter(), [run in store.results for _, run in benchmark.plan()]
    with closing(benchmark.run(store, oriented, scheduler)) as runs:
        for done, _ in enumerate(chain([None], runs), sum(stored)):
            progress({"seconds": perf_counter() - started, "done": done, "total": len(stored)})
