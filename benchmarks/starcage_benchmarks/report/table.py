"""The summary as text in cells, for the terminal and the report."""

from itertools import groupby, islice

from numpy import format_float_positional

from starcage_benchmarks.report.summary import Row, Summary
from starcage_common.text import aligned, printable

HEADINGS = "engine", "solved", "total", "median", "PAR-2", "ratio (95%)", "memory", "unsolved"


def duration(seconds: float) -> str:
    for unit, length in ("s", 1), ("ms", 1e-3):
        if seconds >= 0.9995 * length:
            return f"{_rounded(seconds / length)} {unit}"
    return f"{round(seconds * 1e3, 3):g} ms"


def sections(summary: Summary) -> list[tuple[str, list[tuple[str, ...]]]]:
    """Each set's name and rows."""
    return [
        (printable(name), [_cells(row, summary) for row in rows])
        for name, rows in groupby(summary.rows, lambda row: row.set)
    ]


def legend(summary: Summary) -> str:
    return (
        f"The ratio is {printable(summary.baseline)}'s total over the row's: above 1 is faster. "
        f"An unsolved\npuzzle counts as {summary.settings.time_limit:g} s in a total, "
        "and twice that in PAR-2."
    )


def text(summary: Summary) -> str:
    tables = [(name, [HEADINGS, *rows]) for name, rows in sections(summary)]
    lines = iter(aligned([row for _, rows in tables for row in rows], names=(0, len(HEADINGS) - 1)))
    blocks = ["\n  ".join([name, *islice(lines, len(rows))]) for name, rows in tables]
    return "\n\n".join([*blocks, legend(summary)])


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
        "baseline" if row.engine == summary.baseline else ratio,
        f"{row.peak_memory / 2**20:.0f} MB" if row.peak_memory else "-",
        ", ".join(f"{count} {printable(status)}" for status, count in row.unsolved.items()),
    )


def _rounded(number: float) -> str:
    """Three digits, or two below 1, and never an exponent."""
    digits = 3 if number >= 1 else 2
    return format_float_positional(number, digits, unique=False, fractional=False, trim="-")
