"""The summary's tables, as text in cells."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from numpy import format_float_positional

from starcage_benchmarks.harness.records import Scalar, Status
from starcage_benchmarks.report.ablation import Worth
from starcage_benchmarks.report.layout import Cells, lay_out
from starcage_benchmarks.report.resampling import Interval
from starcage_benchmarks.report.samples import Factor
from starcage_benchmarks.report.summary import OVERALL, Row, Summary
from starcage_common.messages import say, with_local_marks
from starcage_common.text import printable
from starcage_reading.files import without_folders

COLUMNS = "engine", "solved", "total", "median", "par2", "ratio", "memory", "unsolved"
MAIN_COUNTS = "decisions", "conflicts"
OUR_COUNTS = *MAIN_COUNTS, "propagations", "restarts", "learned", "lp_iterations", "states"
NARROW_COUNTS = 3
"""How many statistics a terminal or a printed page has room for."""
BOUND_SIGNS = {None: "", "lower": "≥ ", "upper": "≤ ", "neither": "? "}


def text(summary: Summary, form: str | None = None) -> str:
    """For a terminal, or as `markdown` or `latex`."""
    parts = [times(summary, form), all_runs(summary, form)]
    return "\n\n".join([*parts, *([worths(summary, form)] if summary.ablated else [])])


def times(summary: Summary, form: str | None) -> str:
    def cells(row: Row) -> Cells:
        return (
            row.engine,
            f"{row.solved}/{row.puzzles}",
            duration(row.total),
            _duration_or_dash(row.median),
            duration(row.par2),
            _against_baseline(summary, row, row.ratio, row.interval),
            f"{row.peak_memory / 2**20:.0f} MB" if row.peak_memory else "-",
            ", ".join(f"{count} {status_name(status)}" for status, count in row.unsolved.items()),
        )

    headings = [say(f"bench.column_{column}") for column in COLUMNS]
    limit = summary.settings.time_limit
    legend = say("bench.legend", baseline=printable(summary.baseline), limit=limit)
    sections = zip(titles(summary, form), _each(summary, cells), strict=True)
    return lay_out(headings, sections, form, (0, len(COLUMNS) - 1), legend)


def all_runs(summary: Summary, form: str | None) -> str:
    """What the medians hide. Only a page has room for the ratio, and for all statistics apart."""
    wide = form == "html"
    names = [] if wide else _counted(summary)[:NARROW_COUNTS]

    def cells(row: Row) -> Cells:
        hidden = f" ({row.hidden_failures})" if row.hidden_failures else ""
        return (
            row.engine,
            _count(row.runs),
            _count(row.failed_runs) + hidden,
            duration(row.mean),
            _duration_or_dash(row.slowest),
            *[_against_baseline(summary, row, row.mean_ratio, row.mean_interval)] * wide,
            *(_count(row.statistics.get(name)) for name in names),
        )

    headings = (
        say("bench.column_engine"),
        *(say(f"reports.column_{column}") for column in ("runs", "failed", "mean", "slowest")),
        *[say("reports.column_mean_ratio")] * wide,
        *map(count_name, names),
    )
    legend = [say("reports.legend_runs")]
    legend += [say("reports.legend_hidden")] * any(row.hidden_failures for row in summary.rows)
    legend += [say("reports.legend_medians")] * bool(names)
    sections = zip(titles(summary, form), _each(summary, cells), strict=True)
    return lay_out(headings, sections, form, legend="\n".join(legend))


def statistics(summary: Summary, form: str | None) -> str:
    """Empty if nobody reported any."""
    names = _counted(summary)

    def cells(row: Row) -> Cells:
        figures = ((row.statistics.get(name), row.statistics_total.get(name)) for name in names)
        return row.engine, *(
            _count(median) + ("" if total is None else f" ({_count(total)})")
            for median, total in figures
        )

    headings = say("bench.column_engine"), *map(count_name, names)
    sections = zip(titles(summary, form), _each(summary, cells), strict=True)
    return lay_out(headings, sections, form, legend=say("reports.legend_totals")) if names else ""


def worths(summary: Summary, form: str | None) -> str:
    shown = ["time", *(("mean_time", *MAIN_COUNTS) if form == "html" else [main_count(summary)])]
    tables = [ranked(rows) for rows in summary.tables]
    rows = (
        [(w.technique, *(_factor(getattr(w, each)) for each in shown), _finding(w)) for w in table]
        for table in tables
    )
    headings = [say(f"reports.worth_{column}") for column in ("technique", *shown, "finding")]
    everything = [worth for table in tables for worth in table]
    bounds = {f.bound for worth in everything for each in shown if (f := getattr(worth, each))}
    legend = [
        say("reports.legend_worth", engine=printable(str(summary.ablated))),
        *(say(f"reports.bound_{bound}") for bound in BOUND_SIGNS if bound and bound in bounds),
        *[say("reports.legend_same")] * any(map(same_search, everything)),
    ]
    sections = zip(titles(summary, form), rows, strict=True)
    return lay_out(headings, sections, form, (0, len(headings) - 1), "\n".join(legend))


def ranked(rows: Sequence[Row]) -> list[Worth]:
    """The most valuable technique first."""
    found = (row.worth for row in rows if row.worth)
    return sorted(found, key=lambda worth: -worth.time.ratio if worth.time else 0)


def same_search(worth: Worth) -> str:
    """Empty unless the technique left the search as it was."""
    return "" if worth.search in (None, "different") else say(f"reports.search_{worth.search}")


def main_count(summary: Summary) -> str:
    """The statistic to set beside the time, in an ablation."""
    found = [row.worth for row in summary.rows if row.worth]
    return max(MAIN_COUNTS, key=lambda name: any(getattr(worth, name) for worth in found))


def titles(summary: Summary, form: str | None) -> Iterator[str]:
    """Of the tables. What may be published names no folder, and numbers files of one name."""
    seen = Counter[str]()
    for row, *_ in summary.tables:
        if row.key is not None:
            yield _group_title(row)
        elif row.set == OVERALL:
            yield say("bench.overall")
        else:
            seen[name := without_folders(row.set) if form else row.set] += 1
            yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def value_name(value: Scalar) -> str:
    if value is None:
        return say("reports.no_value")
    return printable(value) if isinstance(value, str) else with_local_marks(json.dumps(value))


def count_name(name: str) -> str:
    return say(f"reports.count_{name}") if name in OUR_COUNTS else name


def status_name(status: str) -> str:
    """A results file may hold one that we don't know."""
    return say(f"bench.status_{status}") if status in tuple(Status) else printable(status)


def duration(seconds: float) -> str:
    for unit, length in ("s", 1), ("ms", 1e-3):
        if seconds >= 0.9995 * length:
            return f"{rounded(seconds / length)} {unit}"
    return say("bench.milliseconds", number=round(seconds * 1e3, 3))


def rounded(number: float) -> str:
    """Three digits, or two below 1, and never an exponent."""
    digits = 3 if abs(number) >= 1 else 2
    text = format_float_positional(number, digits, unique=False, fractional=False, trim="-")
    return with_local_marks(text)


def with_interval(ratio: float | None, interval: Interval | None) -> str:
    if ratio is None:
        return "-"
    return rounded(ratio) + (f" ({'–'.join(map(rounded, interval))})" if interval else "")


def _each(summary: Summary, cells: Callable[[Row], Cells]) -> Iterator[list[Cells]]:
    return (list(map(cells, rows)) for rows in summary.tables)


def _counted(summary: Summary) -> list[str]:
    """The statistics that anyone knows. A user's own come before our lesser ones."""
    known = (name for row in summary.rows for name, n in row.statistics.items() if n is not None)
    return sorted(dict.fromkeys(known), key=lambda n: (n not in MAIN_COUNTS, n in OUR_COUNTS))


def _group_title(row: Row) -> str:
    code = "reports.group_undecided" if row.undecided else "reports.group"
    counts = {"solvable": row.solvable, "puzzles": row.puzzles, "undecided": row.undecided}
    return say(code, key=row.key, value=value_name(row.value), **counts)


def _against_baseline(
    summary: Summary, row: Row, ratio: float | None, interval: Interval | None
) -> str:
    is_baseline = row.engine == summary.baseline
    return say("bench.baseline") if is_baseline else with_interval(ratio, interval)


def _factor(factor: Factor | None) -> str:
    if not factor:
        return "-"
    return BOUND_SIGNS[factor.bound] + with_interval(factor.ratio, factor.interval)


def _finding(worth: Worth) -> str:
    """It claims no effect that longer runs could undo."""
    time = worth.time
    if not time:
        finding = "nothing_solved"
    elif not time.interval:
        finding = "one_run"
    elif time.interval[0] <= 1 <= time.interval[1]:
        finding = "holds_one"
    elif time.ratio > 1 and time.bound in (None, "lower"):
        finding = "helps"
    elif time.ratio < 1 and time.bound in (None, "upper"):
        finding = "hurts"
    else:
        finding = "helps_so_far" if time.ratio > 1 else "hurts_so_far"
    return "; ".join(filter(None, [same_search(worth), say(f"reports.finding_{finding}")]))


def _duration_or_dash(seconds: float | None) -> str:
    return "-" if seconds is None else duration(seconds)


def _count(number: float | None) -> str:
    if number is None:
        return "-"
    return with_local_marks(f"{number:,.0f}") if abs(number) >= 100 else rounded(number)
