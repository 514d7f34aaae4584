"""The files of a report, which replace nothing but those of an earlier one."""

import re
from pathlib import Path

from starcage_benchmarks.harness.benchmark import Benchmark
from starcage_benchmarks.harness.store import Store
from starcage_benchmarks.report.summary import Summary
from starcage_common.messages import say
from starcage_reading.files import replace_together, require_own

TABLE, PLOT, PAGE = "results.csv", "scaling.svg", "report.html"

MARKS = {
    TABLE: rb"\Aset,id,kind,size,digest,engine,code,repeat,[a-z_,]+,jobs,seed\r?\n",
    PLOT: rb'<g id="starcage-plot">|>time for a puzzle</text>',  # Older plots have no id.
    PAGE: rb"<title>starcage benchmark</title>",
}
"""What tells each of our files from another of that name."""


def check_folder(folder: Path) -> None:
    require_own((folder / name for name in MARKS), _is_own, say("bench.part_of_report"))


def write_report(benchmark: Benchmark, store: Store, summary: Summary) -> Path:
    """Beside the results. Returns the page."""
    from starcage_benchmarks.report import page, plots  # A refusal need not wait for matplotlib.

    scaling = plots.time_against_size(summary)
    html = page.page(summary, scaling, (store.hosts[run] for _, run in benchmark.plan()))
    contents = {TABLE: store.as_csv(benchmark.plan()), PLOT: scaling, PAGE: html.encode()}
    folder = store.path.parent
    check_folder(folder)  # The runs can take hours, in which the folder may have changed.
    replace_together(folder, contents)
    return folder / PAGE


def _is_own(path: Path) -> bool:
    return bool(re.search(MARKS[path.name], path.read_bytes()))
