"""How a benchmark shows itself in a notebook."""

from starcage_benchmarks.report import page, plots
from starcage_benchmarks.report.summary import Summary


def html(summary: Summary) -> str:
    """The report's body, in the notebook's own style."""
    return f"<div>{page.body(summary, plots.all_plots(summary))}</div>"
