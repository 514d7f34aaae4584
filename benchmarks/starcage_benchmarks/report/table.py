"""The summary as text in cells, for the terminal and the report."""

from itertools import groupby, islice

from numpy import format_float_positional

from starcage_benchmarks.harness.records import Status
from starcage_benchmarks.report.summary import OVERALL, Row, Summary
from starcage_common.messages import say, with_local_marks
from starcage_common.text import aligned, printable

COLUMNS = "engine", "solved", "total", "median", "par2", "ratio", "memory", "unsolved"


def headings() -> tuple[str, ...]:
    return tuple(say(f"bench.column_{column}") for column in COLUMNS)


def status_name(status: str) -> str:
    """A results file may hold one that we don't know."""
    return say(f"bench.status_{status}") if status in tuple(Status) else printable(status)


def duration(seconds: float) -> str:
    for unit, length in ("s", 1), ("ms", 1e-3):
        if seconds >= 0.9995 * length:
            return f"{_rounded(seconds / length)} {unit}"
    return say("bench.milliseconds", number=round(seconds * 1e3, 3))


def sections(summary: Summary) -> list[tuple[str, list[tuple[str, ...]]]]:
    """Each set's name and rows."""
    return [
        (_set_name(name), [_cells(row, summary) for row in rows])
        for name, rows in groupby(summary.rows, lambda row: row.set)
    ]


def legend(summary: Summary) -> str:
    baseline = printable(summary.baseline)
    return say("bench.legend", baseline=baseline, limit=summary.settings.time_limit)


def text(summary: Summary) -> str:
    tables = [(name, [headings(), *rows]) for name, rows in sections(summary)]
    lines = iter(aligned([row for _, rows in tables for row in rows], names=(0, len(COLUMNS) - 1)))
    blocks = ["\n  ".join([name, *islice(lines, len(rows))]) for name, rows in tables]
    return "\n\n".join([*blocks, legend(summary)])


def _set_name(name: str) -> str:
    return say("bench.overall") if name == OVERALL else printable(name)


def _cells(row: Row, summary: Summary) -> tuple[str, ...]:
    ratio = "-" if row.ratio is None else _rounded(row.ratio)
    if row.interval:
        ratio += f" ({_rounded(row.interval[0])}–{_rounded(row.interval[1])})"
    return (
        printable(row.engine),
        f"{row.solved}/{row.puzzles}",
        duration(row.total),
        "-" if row.median is None else duration(row.median),
        duration(row.par2),
        say("bench.baseline") if row.engine == summary.baseline else ratio,
        f"{row.peak_memory / 2**20:.0f} MB" if row.peak_memory else "-",
        ", ".join(f"{count} {status_name(status)}" for status, count in row.unsolved.items()),
    )


def _rounded(number: float) -> str:
    """Three digits, or two below 1, and never an exponent."""
    digits = 3 if number >= 1 else 2
    text = format_float_positional(number, digits, unique=False, fractional=False, trim="-")
    return with_local_marks(text)
