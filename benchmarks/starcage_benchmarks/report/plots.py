"""The report's plots, as SVG."""

import io
from collections.abc import Callable
from itertools import cycle
from math import isfinite
from statistics import median
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullFormatter

from starcage_benchmarks.harness.records import Instance
from starcage_benchmarks.report.summary import Summary
from starcage_benchmarks.report.table import duration
from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.board import Board

# The colours of Okabe and Ito stay apart for colour-blind readers.
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000", "#56b4e9"
MARKERS = "os^vDPX*"
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "starcage",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}

Look = dict[str, Any]
Curve = Callable[[Axes, list[Instance], list[float], Look, float], None]
"""Draws one contestant's times for these puzzles; the last argument is the time limit."""


def cactus(summary: Summary) -> bytes:
    return _panels(summary, _cactus_curve)


def time_against_size(summary: Summary) -> bytes:
    return _panels(summary, _size_curve)


def _cactus_curve(
    axes: Axes, instances: list[Instance], times: list[float], look: Look, _: float
) -> None:
    solved = sorted(filter(isfinite, times))
    axes.plot(range(1, len(solved) + 1), solved, markevery=1 + len(instances) // 25, **look)
    axes.set_xlabel(say("bench.axis_solved", total=len(instances)))
    axes.set_xlim(0, len(instances) * 1.03 + 0.2)


def _size_curve(
    axes: Axes, instances: list[Instance], times: list[float], look: Look, limit: float
) -> None:
    by_size: dict[int, list[float]] = {}
    for instance, seconds in sorted(
        zip(instances, times, strict=True), key=lambda pair: pair[0].size
    ):
        by_size.setdefault(instance.size, []).append(seconds)
    medians = {size: median(times) for size, times in by_size.items()}
    axes.plot(list(medians), [min(seconds, limit) for seconds in medians.values()], **look)
    unsolved = [size for size, seconds in medians.items() if not isfinite(seconds)]
    hollow = {**look, "linestyle": "none", "markerfacecolor": "white", "markersize": 6}
    axes.plot(unsolved, [limit] * len(unsolved), zorder=3, **hollow)
    is_board = isinstance(instances[0].puzzle, Board)
    axes.set_xlabel(say("bench.axis_rows" if is_board else "bench.axis_letters"))


def _panels(summary: Summary, curve: Curve) -> bytes:
    """A panel for each kind of puzzle."""
    kinds: dict[str, list[Instance]] = {}
    for instance in summary.instances:
        kinds.setdefault(instance.puzzle.kind, []).append(instance)
    looks: dict[str, Look] = {
        engine: {"color": colour, "marker": marker, "markersize": 4, "linewidth": 1.2}
        for engine, colour, marker in zip(summary.engines, cycle(COLOURS), cycle(MARKERS))
    }
    limit = summary.settings.time_limit
    with rc_context(STYLE):
        figure = Figure((11, 4.2), layout="constrained", gid="starcage-plot")
        panels = figure.subplots(1, len(kinds), sharey=True, squeeze=False)[0]
        for axes, (kind, instances) in zip(panels, kinds.items(), strict=True):
            for engine, look in looks.items():
                times = [summary.score(instance, engine).seconds for instance in instances]
                curve(axes, instances, times, look, limit)
            _dress(axes, kind, limit)
        panels[0].set_ylabel(say("bench.axis_time"))
        handles = [Line2D([], [], **look) for look in looks.values()]
        names = [f" {printable(engine)}" for engine in looks]  # A leading _ would hide a name.
        columns = max(1, 140 // (7 + max(map(len, names))))
        figure.legend(handles, names, loc="outside lower center", ncols=columns, frameon=False)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date")))
    return svg.getvalue()


def _dress(axes: Axes, kind: str, limit: float) -> None:
    axes.axhline(limit, color="grey", linestyle="--", linewidth=0.8)
    axes.set(title=kind, yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(lambda seconds, _: duration(seconds))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(color="0.92")
