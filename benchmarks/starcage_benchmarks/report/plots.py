"""The report's plots, as SVG."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf, isfinite, nan

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from starcage_benchmarks.harness.records import Instance, Scalar, Status
from starcage_benchmarks.report import canvas, table
from starcage_benchmarks.report.ablation import Worth
from starcage_benchmarks.report.canvas import COLOURS, GUIDE, HOLLOW, Look, log_axis, wrapped
from starcage_benchmarks.report.samples import Factor, Pair, Sample
from starcage_benchmarks.report.summary import Row, Summary
from starcage_benchmarks.report.table import duration, rounded
from starcage_common.messages import say, with_local_marks
from starcage_models.core.board import Board

MOST_POINTS = 2000
"""A scatter with more has them as pixels, which keeps the file small."""
MOST_SETS = 9
MOST_LABELS = 25
BOUND_MARKERS = {None: "o", "lower": ">", "upper": "<", "neither": "X"}

Curves = Callable[[Axes, Summary, list[Instance], list[tuple[Sample, Look]]], None]
"""Draws each contestant's runs on these puzzles."""


def all_plots(summary: Summary) -> dict[str, bytes]:
    """Those that this benchmark has, by name."""
    if not summary.rows:
        return {}
    plots = {}
    if any(row.worth for row in summary.rows):
        plots["ablation"] = _ablation(summary)
    if summary.by is not None:
        plots["by"] = _by_key(summary)
    plots["cactus"] = _panels(summary, _cactus)
    if len(summary.engines) > 1:
        plots["scatter"] = _scatters(summary)
    return plots | {"runtimes": _panels(summary, _run_times), "scaling": _panels(summary, _scaling)}


def _panels(summary: Summary, curves: Curves) -> bytes:
    """A panel for each kind of puzzle."""
    kinds: dict[str, list[Instance]] = {}
    for instance in summary.instances:
        kinds.setdefault(instance.puzzle.kind, []).append(instance)
    looks = canvas.looks(summary.engines)

    def panel(kind: str, axes: Axes) -> None:
        samples = [(summary.sample(kinds[kind], engine), looks[engine]) for engine in looks]
        curves(axes, summary, kinds[kind], samples)
        axes.set_title(kind)

    return canvas.draw([partial(panel, kind) for kind in kinds], looks, len(kinds))


def _cactus(
    axes: Axes, summary: Summary, instances: list[Instance], samples: list[tuple[Sample, Look]]
) -> None:
    for sample, look in samples:
        solved = sorted(filter(isfinite, sample.times))
        axes.plot(range(1, len(solved) + 1), solved, markevery=1 + len(instances) // 25, **look)
    axes.set_xlabel(say("bench.axis_solved", total=len(instances)))
    axes.set_xlim(0, len(instances) * 1.03 + 0.2)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    _time_axis(axes, summary)


def _scaling(
    axes: Axes, summary: Summary, instances: list[Instance], samples: list[tuple[Sample, Look]]
) -> None:
    size_of = np.array([instance.size for instance in instances])
    sizes = np.unique(size_of)
    for sample, look in samples:
        middles = [float(np.median(sample.times[size_of == size])) for size in sizes]
        _median_curve(axes, summary, list(sizes), middles, look)
    is_board = isinstance(instances[0].puzzle, Board)
    axes.set_xlabel(say("bench.axis_rows" if is_board else "bench.axis_letters"))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    _time_axis(axes, summary)


def _run_times(
    axes: Axes, summary: Summary, _: list[Instance], samples: list[tuple[Sample, Look]]
) -> None:
    """The survival function, on which a heavy tail is a straight line."""
    limit, ends, shares = summary.settings.time_limit, [], [1]
    for sample, look in samples:
        if runs := sum(run.status != Status.UNSUPPORTED for run in sample.runs):
            done = np.sort(sample.seconds[np.isfinite(sample.seconds)])
            times = np.concatenate([[0], done, [limit]])
            left = 1 - np.minimum(np.arange(len(times)), len(done)) / runs
            marked = np.geomspace(1, len(times) - 1, 8).astype(int)  # Evenly on a log axis.
            marks = [*(len(times) - 1 - marked), len(times) - 1]
            axes.step(times, left, where="post", markevery=marks, **look)
            ends += [*done[:1], *done[-1:], *[limit] * (len(done) < runs)]
            shares.append(left[left > 0].min())
    axes.axvline(limit, **GUIDE)
    log_axis(axes.xaxis, ends or [limit], duration, 4)
    log_axis(axes.yaxis, shares, _percent)
    axes.set(xlabel=say("reports.axis_run_time"), ylabel=say("reports.axis_unfinished"))


def _scatters(summary: Summary) -> bytes:
    samples = {engine: summary.sample(summary.instances, engine) for engine in summary.engines}
    others = [engine for engine in summary.engines if engine != summary.baseline]
    limit, looks = summary.settings.time_limit, canvas.looks(summary.engines)
    spread = np.minimum([sample.times for sample in samples.values()], limit)
    columns = len(others) if len(others) < 4 else 2 if len(others) == 4 else 3
    side = 5 if columns == 1 else canvas.WIDTH / 3

    def panel(engine: str, axes: Axes) -> None:
        pair = Pair(samples[summary.baseline], samples[engine], summary.settings)
        times = np.array([s.times if s.puzzles else [] for s in (pair.first, pair.second)])
        across, up = np.minimum(times, limit)
        solved = np.isfinite(times).all(axis=0)
        look: Look = looks[engine] | {"marker": "o", "rasterized": spread.size > MOST_POINTS}
        axes.plot(across[solved], up[solved], linestyle="none", alpha=0.6, **look)
        axes.plot(across[~solved], up[~solved], **look | HOLLOW)
        log_axis(axes.xaxis, [spread.min(), spread.max()], duration, 4)
        ends = log_axis(axes.yaxis, [spread.min(), spread.max()], duration, 4)
        axes.plot(ends, ends, color="grey", linewidth=0.8, zorder=1)
        axes.axhline(limit, **GUIDE)
        axes.axvline(limit, **GUIDE)
        wins = {"faster": int(sum(times[1] < times[0])), "slower": int(sum(times[1] > times[0]))}
        axes.set_title(say("reports.wins", puzzles=len(up), **wins), fontsize="medium")
        axes.set(xlabel=wrapped(summary.baseline, 30), ylabel=wrapped(engine, 30), box_aspect=1)

    return canvas.draw([partial(panel, e) for e in others], {}, columns, side, side * columns)


def _by_key(summary: Summary) -> bytes:
    tables = [rows for rows in summary.tables if rows[0].key is not None]
    firsts = [rows[0] for rows in tables]
    values = [row.value for row in firsts]
    numbers = [v for v in values if isinstance(v, int | float) and not isinstance(v, bool)]
    is_scale = len(numbers) == len(values) - (None in values) > 1 and max(map(abs, numbers)) < 1e15
    places = [float(n) for n in numbers] if is_scale else list(map(float, range(len(values))))
    if len(places) < len(values):  # The puzzles without the key stand apart.
        places.append(places[-1] + (places[-1] - places[0]) / 4)
    joined = len(numbers) if is_scale else 0
    looks = canvas.looks(summary.engines)
    parts: list[tuple[slice, Look]] = [
        (slice(joined), {}),
        (slice(joined, None), {"linestyle": ""}),
    ]
    undecided: Look = {"color": "0.75", "linewidth": 6}

    def times(axes: Axes) -> None:
        for number, look in enumerate(looks.values()):
            middles = [inf if (m := rows[number].median) is None else m for rows in tables]
            for part, line in parts:
                _median_curve(axes, summary, places[part], middles[part], look | line)
        _time_axis(axes, summary, to_limit=False)  # A distant limit would flatten a peak.
        _key_axis(axes, str(summary.by), places, values, joined)

    def shares(axes: Axes) -> None:
        least = [row.solvable / row.puzzles for row in firsts]
        most = [(row.solvable + row.undecided) / row.puzzles for row in firsts]
        axes.vlines(places, least, most, **undecided)
        axes.fill_between(places[:joined], least[:joined], most[:joined], color="0.92")
        for part, line in parts:
            axes.plot(places[part], least[part], color="black", marker="o", markersize=4, **line)
        axes.set(ylim=(-0.04, 1.04), ylabel=say("reports.axis_solvable"))
        axes.yaxis.set_major_formatter(lambda share, _: _percent(share))
        _key_axis(axes, str(summary.by), places, values, joined)

    legend = looks | {say("reports.undecided"): undecided for row in firsts if row.undecided}
    return canvas.draw([times, shares], legend, 2, 4.2)


def _key_axis(
    axes: Axes, key: str, places: list[float], values: Sequence[Scalar], joined: int
) -> None:
    """The first values are `joined` on a scale, and the others have a name."""
    scale = []
    if joined:
        whole = all(place.is_integer() for place in places[:joined])
        ticks = MaxNLocator(7, integer=whole).tick_values(places[0], places[joined - 1])
        slack = (places[joined - 1] - places[0]) / 25
        scale = [tick for tick in ticks if places[0] - slack <= tick <= places[joined - 1] + slack]
    else:
        axes.set_xlim(-0.5, len(places) - 0.5)
    named = slice(joined, None, 1 + len(values[joined:]) // MOST_LABELS)
    labels = [with_local_marks(f"{round(tick, 12) + 0:.12g}") for tick in scale]
    labels += [wrapped(table.value_name(value), 18, 1) for value in values[named]]
    crowded = len(labels) * max(map(len, labels)) > 55
    axes.set_xticks([*scale, *places[named]], labels, rotation=90 * crowded)
    axes.set_xlabel(wrapped(key, 50, 1))


def _ablation(summary: Summary) -> bytes:
    titled = zip(table.titles(summary, "html"), summary.tables, strict=True)
    sets = [(title, rows) for title, rows in titled if rows[0].key is None]
    sets = sets[-1:] if len(sets) > MOST_SETS else sets
    count = table.main_count(summary)
    columns = min(len(sets), 2)

    def panel(title: str, rows: list[Row], axes: Axes) -> None:
        worths = table.ranked(rows)
        times, counts = [w.time for w in worths], [getattr(w, count) for w in worths]
        ratios = [1, *(factor.ratio for factor in (*times, *counts) if factor)]
        ends = [end for f in (*times, *counts) if f and f.interval for end in f.interval]
        # One wide interval must not squeeze all the rest.
        near = np.clip(ends, min(ratios) / 10, max(ratios) * 10)
        log_axis(axes.xaxis, [*ratios, *near], lambda ratio: f"{rounded(ratio)}×", 7)
        _factors(axes, times, -0.15, COLOURS[0])
        _factors(axes, counts, 0.15, COLOURS[1])
        axes.axvline(1, **GUIDE)
        axes.set_yticks(range(len(worths)), list(map(_technique, worths)))
        axes.set(ylim=(len(worths) - 0.5, -0.5), xlabel=say("reports.axis_worth"))
        axes.set_title(wrapped(title, 36, 1))

    legend: dict[str, Look] = {
        say("reports.time"): {"color": COLOURS[0], "marker": "o"},
        table.count_name(count): {"color": COLOURS[1], "marker": "o"},
    }
    worths = [worth for _, rows in sets for worth in table.ranked(rows)]
    bounds = {f.bound for worth in worths for f in (worth.time, getattr(worth, count)) if f}
    for bound, marker in BOUND_MARKERS.items():
        if bound and bound in bounds:
            legend[say(f"reports.mark_{bound}")] = {"color": "grey", "marker": marker, "ls": ""}
    height = 1.1 + 0.3 * len(table.ranked(sets[0][1]))
    panels = [partial(panel, *each) for each in sets]
    return canvas.draw(panels, legend, columns, height, 8 if columns == 1 else canvas.WIDTH)


def _technique(worth: Worth) -> str:
    same = table.same_search(worth)
    return f"{worth.technique} ({same})" if same else worth.technique


def _factors(axes: Axes, factors: Sequence[Factor | None], shift: float, colour: str) -> None:
    for number, factor in enumerate(factors):
        if factor:
            axes.plot(factor.interval or (nan, nan), [number + shift] * 2, color=colour)
            axes.plot(factor.ratio, number + shift, BOUND_MARKERS[factor.bound], color=colour)


def _median_curve(
    axes: Axes, summary: Summary, places: list[float], middles: list[float], look: Look
) -> None:
    limit = summary.settings.time_limit
    axes.plot(places, np.minimum(middles, limit), **look)
    unsolved = [place for place, time in zip(places, middles, strict=True) if not isfinite(time)]
    axes.plot(unsolved, [limit] * len(unsolved), **look | HOLLOW)


def _time_axis(axes: Axes, summary: Summary, to_limit: bool = True) -> None:
    """For the curves that are there."""
    limit = summary.settings.time_limit
    drawn = [time for line in axes.lines for time in np.asarray(line.get_ydata())]
    log_axis(axes.yaxis, drawn + [limit] * to_limit, duration)
    axes.axhline(limit, **GUIDE)
    axes.set_ylabel(say("bench.axis_time"))


def _percent(share: float) -> str:
    return f"{rounded(100 * share)}%"
