"""`starcage bench`."""

import json
import os
from collections import Counter
from contextlib import closing
from dataclasses import asdict
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from starcage._cli import output
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Jobs, Reading, Running, Scheduler, byte_count, with_wildcards
from starcage._cli.output import Exit
from starcage._cli.parameters import Argument, Option
from starcage._cli.progress import Progress
from starcage_benchmarks.harness.records import Instance, Scalar, Settings, Task
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, require_extra

if TYPE_CHECKING:
    from starcage_benchmarks.harness.benchmark import Benchmark
    from starcage_benchmarks.harness.store import Store
    from starcage_benchmarks.report.summary import Summary

SUITE_TIME_LIMIT = 1.0
LONGEST_TIME_LIMIT = 1_000_000

_ENGINES_HELP = (
    "Contestants, with commas between them: an engine; a peer such as cadical, exact or mip; "
    "dimacs=COMMAND or minizinc=COMMAND; or your own module:function. It may have settings, as in "
    "exact+encoding=tuned or the sweep cpsat+num_workers=1/2. By default every engine and cadical."
)
_TIME_HELP = f"For each run. By default {Settings.time_limit:g}; {SUITE_TIME_LIMIT:g} on the suite."


def command(
    reading: Reading,
    inputs: Annotated[
        list[str] | None,
        Argument(
            metavar="[INPUT]...",
            callback=with_wildcards,
            help="Each file is a set. By default, the built-in suite.",
        ),
    ] = None,
    engines: Annotated[str | None, Option(metavar="A,B", help=_ENGINES_HELP)] = None,
    baseline: Annotated[
        str | None, Option(metavar="NAME", help="For ratios. By default cadical, or the first.")
    ] = None,
    task: Annotated[
        Task, Option(help="Find a first solution, prove it unique, or count all.")
    ] = Task.UNIQUE,
    repeats: Annotated[int, Option(min=1, max=10_000, metavar="N", help="Runs of each.")] = 3,
    time_limit: Annotated[float | None, Option(metavar="SECONDS", help=_TIME_HELP)] = None,
    memory_limit: Annotated[
        int | None,
        Option(parser=byte_count, metavar="SIZE", help="For each contestant. By default 4G."),
    ] = None,
    threads: Annotated[int, Option(min=1, max=64, metavar="N", help="For each run.")] = 1,
    seed: Annotated[int, Option(metavar="N", help="Sets the order of the runs.")] = 0,
    out: Annotated[
        Path, Option(metavar="DIR", help="For the results. Runs that it holds are not made again.")
    ] = Path("bench-results"),
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Annotated[bool, Option("--json", help="Print the table's rows as JSON.")] = False,
) -> Exit:
    """Compare engines: a table, results.jsonl, results.csv and report.html."""
    require_extra("bench", "matplotlib", "psutil")
    from starcage_benchmarks.harness.benchmark import Benchmark
    from starcage_benchmarks.harness.store import RESULTS, Store
    from starcage_benchmarks.report import folder
    from starcage_benchmarks.report.summary import Summary

    InputFiles(*inputs or ()).refuse_as_output(*(out / name for name in (RESULTS, *folder.MARKS)))
    folder.check_folder(out)
    if time_limit is None:
        time_limit = Settings.time_limit if inputs else SUITE_TIME_LIMIT
    if not 0 < time_limit <= LONGEST_TIME_LIMIT:
        raise PuzzleError(say("commands.bench_time_limit", most=LONGEST_TIME_LIMIT))
    memory = Settings.memory_limit if memory_limit is None else memory_limit
    settings = Settings(task, time_limit, memory, threads, None if scheduler else jobs, seed)
    names, baseline = _contestants(engines, baseline)
    instances, status = _instances(inputs or _suite(), reading, time_limit)
    with closing(Benchmark(instances, names, repeats, settings)) as benchmark:
        benchmark.check_contestants()
        store = Store(out, settings)
        finished = _run(benchmark, store, scheduler)
    summary = Summary(benchmark, store.results, baseline)
    _show(summary, as_json)
    if not finished:
        output.complain(say("commands.bench_interrupted"))
        return Exit.INTERRUPTED
    report = folder.write_report(benchmark, store, summary)
    output.complain(say("commands.bench_report", path=report))
    return max(status, Exit.FAILED if summary.faults else Exit.ANSWERED)


def _contestants(engines: str | None, baseline: str | None) -> tuple[list[str], str]:
    from starcage_benchmarks.harness.contestants import PEER, everyone, expand_sweep

    names = everyone() if engines is None else [name.strip() for name in engines.split(",")]
    if not all(names):
        raise PuzzleError(say("commands.bench_empty_name"))
    names = [each for name in names for each in expand_sweep(name)]
    if baseline and expand_sweep(baseline)[1:]:
        raise PuzzleError(say("commands.bench_baseline_sweep"))
    baseline = baseline or (PEER if PEER in names else names[0])
    return list(dict.fromkeys([*names, baseline])), baseline


def _suite() -> list[str]:
    folder = resources.files("starcage.data") / "suite"
    return sorted(str(file) for file in folder.iterdir() if file.name.endswith(".jsonl"))


def _instances(
    inputs: list[str], reading: Reading, time_limit: float
) -> tuple[list[Instance], Exit]:
    instances, status = [], Exit.ANSWERED
    as_recorded = not reading.changes_puzzles()
    for source, name in _set_names(inputs).items():
        for entry in (read() for read in reading.find([source], Running(time_limit))):
            for note in entry.notes:
                output.complain(f"{entry.id}: {note}")
            if entry.puzzle is None:
                output.complain(str(entry.error))
                status = Exit.BAD_INPUT
                continue
            known = {key: n for key, n in entry.record.items() if as_recorded and type(n) is int}
            count, at_least = known.get("count"), known.get("at_least", 0)
            keys = {
                k: v for k, v in entry.record.items() if isinstance(v, Scalar) and k != "puzzle"
            }
            instances.append(Instance(name, str(entry.id), entry.puzzle, count, at_least, keys))
    if not instances:
        raise PuzzleError(say("commands.bench_no_puzzle"))
    return instances, status


def _set_names(inputs: list[str]) -> dict[str, str]:
    """A file's stem where that tells it from the others, else its path."""
    from starcage_benchmarks.report.summary import OVERALL

    files = filter(os.path.isfile, inputs)  # `Path.is_file` fails on a long link or ID.
    stems = {source: Path(source).stem for source in files}
    taken = Counter([OVERALL, *stems.values()])
    names = {source: stem if taken[stem] == 1 else source for source, stem in stems.items()}
    return {source: names.get(source, "input") for source in inputs}


def _run(benchmark: "Benchmark", store: "Store", scheduler: str | None) -> bool:
    """Whether it got to the end."""
    planned = [run for _, run in benchmark.plan()]
    if stored := sum(run in store.results for run in planned):
        output.complain(
            say("commands.bench_stored", stored=stored, runs=len(planned), path=store.path)
        )
    try:
        with Progress(len(planned)) as progress, closing(benchmark.run(store, scheduler)) as runs:
            progress.done = stored
            for _ in runs:
                progress.done += 1
    except KeyboardInterrupt:
        return False
    return True


def _show(summary: "Summary", as_json: bool) -> None:
    from starcage_benchmarks.report import table

    if as_json:
        for row in summary.rows:
            output.write(json.dumps({**asdict(row), "baseline": summary.baseline}))
    elif summary.rows:
        output.write(table.text(summary))
    for complaint in (*summary.crashes.values(), *(f"{id}: {text}" for id, text in summary.faults)):
        output.complain(complaint)
