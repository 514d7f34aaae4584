"""`starcage.bench`. The command takes the same steps."""

import os
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Literal

from starcage._benchmarking.options import REPEATS, checked_options
from starcage._benchmarking.result import BenchResult
from starcage._benchmarking.sets import Puzzles, Source, instances
from starcage._watching import Progress
from starcage_benchmarks.harness.cancelling import cancelled_by
from starcage_benchmarks.harness.lineup import Entrant, Entrants, lineup
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError, ReadingNote, require_extra
from starcage_reading import Entry, read_entries, read_file, reading_options
from starcage_solvers.engines.budget import Budget


def bench(
    puzzles: Puzzles | None = None,
    engines: Entrants | None = None,
    *,
    baseline: Entrant | None = None,
    ablate: str | None = None,
    by: str | None = None,
    task: str = "unique",
    repeats: int = REPEATS,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int = 1,
    seed: int = 0,
    out: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    kind: str | None = None,
    format: str | None = None,
    stars: int | Literal["auto"] | None = None,
    property: str | None = None,
    leading_zeros: bool = False,
    ignore: str | Iterable[str] | None = None,
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> BenchResult:
    """Time engines and functions on the same puzzles, and check that they agree.

    `puzzles` is a list of puzzles, one or more paths, or a mapping of set names to those. `engines`
    is a list of names and functions, or a mapping of your own names to those. `memory_limit` is in
    bytes. Only with `out` are files written, and the runs that it holds are not made again.
    """
    require_extra("bench", "matplotlib", "psutil")
    from starcage._benchmarking.measuring import measure

    options = checked_options(
        is_suite=puzzles is None,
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
    reading = reading_options(
        kind=kind,
        format=format,
        stars=stars,
        property=property,
        leading_zeros=leading_zeros,
        ignore=ignore,
        budget=partial(Budget.start, options.settings.time_limit),
    )

    def read(source: Source) -> Iterator[Entry]:
        reader = read_entries if isinstance(source, str) else read_file
        for entry in reader(os.fspath(source), reading):
            if entry.puzzle is None:
                raise PuzzleError(entry.error)
            for note in entry.notes:
                warnings.warn(f"{printable(entry.id)}: {note}", ReadingNote, stacklevel=4)
            yield entry

    found = instances(puzzles, read, as_recorded=not (stars or property or leading_zeros or ignore))
    contestants = lineup(engines, baseline, ablate, {each.puzzle.kind for each in found})
    with TemporaryDirectory() as scratch, cancelled_by(cancel):
        folder = Path(scratch if out is None else out)
        result, write_report = measure(found, contestants, options, folder, progress)
    if result.stopped and not (cancel and cancel.is_set()):
        raise KeyboardInterrupt
    if write_report and out is not None:
        write_report()
    return result
