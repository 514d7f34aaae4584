"""`starcage bench`."""

import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from starcage._benchmarking.options import (
    MOST_THREADS,
    REPEATS,
    SUITE_TIME_LIMIT,
    checked_options,
)
from starcage._cli import batch, output
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Jobs, Reading, Running, Scheduler, byte_count, with_wildcards
from starcage._cli.output import Exit
from starcage._cli.parameters import Argument, Option, UsageError
from starcage._cli.progress import Progress
from starcage_benchmarks.harness.records import MOST_REPEATS, Settings, Task
from starcage_common.messages import say
from starcage_models.core.errors import require_extra
from starcage_reading import Entry


class Form(StrEnum):
    MARKDOWN = "markdown"
    LATEX = "latex"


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
    ablate: Annotated[
        str | None,
        Option(metavar="ENGINE", help="Run it as the baseline, and with each technique off."),
    ] = None,
    by: Annotated[
        str | None,
        Option(metavar="KEY", help="Group by size, verdict or a key of the puzzles' JSON lines."),
    ] = None,
    task: Annotated[
        Task, Option(help="Find a first solution, prove it unique, or count all.")
    ] = Task.UNIQUE,
    repeats: Annotated[
        int,
        Option(min=1, max=MOST_REPEATS, metavar="N", help="Runs of each, turned and seeded anew."),
    ] = REPEATS,
    time_limit: Annotated[float | None, Option(metavar="SECONDS", help=_TIME_HELP)] = None,
    memory_limit: Annotated[
        int | None,
        Option(parser=byte_count, metavar="SIZE", help="For each contestant. By default 4G."),
    ] = None,
    threads: Annotated[int, Option(min=1, max=MOST_THREADS, metavar="N", help="For each run.")] = 1,
    seed: Annotated[
        int, Option(metavar="N", help="Sets the orientations, the engines' seeds and the order.")
    ] = 0,
    out: Annotated[
        Path, Option(metavar="DIR", help="For the results. Runs that it holds are not made again.")
    ] = Path("bench-results"),
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    table: Annotated[Form | None, Option(help="Print the table in this form.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the table's rows as JSON.")] = False,
) -> Exit:
    """Compare engines: a table, results.jsonl, results.csv and report.html."""
    require_extra("bench", "matplotlib", "psutil")
    from starcage._benchmarking import sets
    from starcage._benchmarking.measuring import measure
    from starcage_benchmarks.harness.lineup import lineup
    from starcage_benchmarks.harness.store import RESULTS
    from starcage_benchmarks.report.folder import MARKS

    if table and as_json:
        raise UsageError(say("bench.table_or_json"))
    InputFiles(*inputs or ()).refuse_as_output(*(out / name for name in (RESULTS, *MARKS)))
    options = checked_options(
        is_suite=not inputs,
        task=task,
        repeats=repeats,
        time_limit=time_limit,
        memory_limit=memory_limit,
        threads=threads,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        by=by,
    )
    status = Exit.ANSWERED

    def read(source: sets.Source) -> Iterator[Entry]:
        nonlocal status
        for unread in reading.find([str(source)], Running(options.settings.time_limit)):
            entry = unread()
            for note in entry.notes:
                output.complain(f"{entry.id}: {note}")
            if entry.puzzle is None:
                status = max(status, batch.show(batch.Report.unread(entry, as_json=False)))
            else:
                yield entry

    def show(known: dict[str, Any]) -> None:
        if bar.total is None and known["done"]:
            runs = {"stored": known["done"], "runs": known["total"]}
            with bar.paused(for_errors=True):
                output.complain(say("commands.bench_stored", **runs, path=out / RESULTS))
        bar.done, bar.total = known["done"], known["total"]

    instances = sets.instances(inputs or None, read, as_recorded=not reading.changes_puzzles())
    contestants = lineup(engines, baseline, ablate, {each.puzzle.kind for each in instances})
    with Progress() as bar:
        result, write_report = measure(instances, contestants, options, out, show)
    if as_json:
        for row in result.rows:
            output.write(json.dumps(row))
    elif result.rows:
        output.write(result._table(table))
    for complaint in result._complaints():
        output.complain(complaint)
    if not write_report:
        output.complain(say("commands.bench_interrupted"))
        return Exit.INTERRUPTED
    output.complain(say("commands.bench_report", path=write_report()))
    return max(status, Exit.FAILED if result.faults else Exit.ANSWERED)
