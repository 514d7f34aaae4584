"""The files of a report, which replace nothing but those of an earlier one."""

import re
from pathlib import Path

from starcage_benchmarks.harness.benchmark import Benchmark
from starcage_benchmarks.harness.store import Store
from starcage_benchmarks.report.summary import Summary
from starcage_common.messages import say
from starcage_reading.files import replace_together, require_own

TABLE, PAGE = "results.csv", "report.html"
PLOTS = "ablation", "by", "cactus", "scatter", "runtimes", "scaling"

_PLOT_MARK = rb'<g id="starcage-plot">|>time for a puzzle</text>'  # Older plots have no id.
MARKS = {
    TABLE: rb"\Aset,id,kind,size,digest,engine,code,repeat,status,seconds,verdict,",
    **{f"{name}.svg": _PLOT_MARK for name in PLOTS},
    PAGE: rb"<title>starcage benchmark</title>",
}
"""What tells each of our files from another of that name."""


def check_folder(folder: Path) -> None:
    require_own((folder / name for name in MARKS), _is_own, say("bench.part_of_report"))


def write_report(benchmark: Benchmark, store: Store, summary: Summary) -> Path:
    """Beside the results. Returns the page."""
    from starcage_benchmarks.report import page, plots  # A refusal need not wait for matplotlib.

    drawn = plots.all_plots(summary)
    html = page.page(summary, drawn, (store.hosts[run] for _, run in benchmark.plan()))
    contents = {
        TABLE: store.as_csv(benchmark.plan()),
        **{f"{name}.svg": drawn.get(name) for name in PLOTS},  # None removes an outdated plot.
        PAGE: html.encode(),
    }
    folder = store.path.parent
    check_folder(folder)  # The runs can take hours, in which the folder may have changed.
    replace_together(folder, contents)
    return folder / PAGE


def _is_own(path: Path) -> bool:
    return bool(re.search(MARKS[path.name], path.read_bytes()))
