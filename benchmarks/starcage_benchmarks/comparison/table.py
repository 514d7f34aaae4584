"""A comparison as tables."""

from math import log

from starcage_benchmarks.comparison.matching import described
from starcage_benchmarks.comparison.rows import Change, Row
from starcage_benchmarks.report.layout import Cells, lay_out
from starcage_benchmarks.report.summary import OVERALL
from starcage_benchmarks.report.table import duration, rounded, with_interval
from starcage_common.messages import say

COLUMNS = "engine", "solved", "total", "totals", "runs", "search", "outcome"
CHANGE_COLUMNS = "puzzle", "engine", "old", "new", "ratio"
MOST_CHANGES = 5
"""That are listed each way."""


def text(rows: list[Row], threshold: float, form: str | None) -> str:
    sections: dict[str, list[Cells]] = {}
    for row in sorted(rows, key=lambda row: row.set == OVERALL):
        name = say("bench.overall") if row.set == OVERALL else row.set
        sections.setdefault(name + _settings(row, rows), []).append(_cells(row))
    legend = say("compare.legend", threshold=threshold)
    tables = [lay_out(_headings(COLUMNS), sections.items(), form, (0, 5, 6), legend)]
    changes = [(row, change) for row in rows if row.set != OVERALL for change in row.changes]
    changes.sort(key=lambda one: -abs(log(one[1].new_over_old)))
    lists = {
        say("compare.slowed_most"): [x for x in changes if x[1].new_over_old > threshold],
        say("compare.sped_up_most"): [x for x in changes if x[1].new_over_old < 1 / threshold],
    }
    listed = [
        (title, [_change_cells(*one, rows) for one in found[:MOST_CHANGES]])
        for title, found in lists.items()
        if found
    ]
    tables.append(lay_out(_headings(CHANGE_COLUMNS), listed, form, (0, 1)))
    return "\n\n".join(filter(None, tables))


def contestant(row: Row) -> str:
    return row.engine if row.engine == row.old_engine else f"{row.old_engine} / {row.engine}"


def _headings(columns: Cells) -> Cells:
    return [say(f"compare.column_{column}") for column in columns]


def _settings(row: Row, rows: list[Row]) -> str:
    telling = described([row.settings], [other.settings for other in rows])
    return telling and f" ({telling})"


def _cells(row: Row) -> Cells:
    search = "same" if row.same_work else "unknown"
    counted = {"changed": row.other_work, "pairs": row.same_work + row.other_work}
    return (
        contestant(row),
        say("compare.solved", old=row.old_solved, new=row.new_solved, puzzles=row.puzzles),
        f"{duration(row.old_total)}, {duration(row.new_total)}" if row.puzzles else "-",
        with_interval(row.new_over_old and row.new_total / row.old_total, row.total_interval),
        with_interval(row.new_over_old, row.interval),
        say(f"compare.search_{'changed' if row.other_work else search}", **counted),
        say("compare.answers_differ" if row.faults else f"compare.outcome_{row.outcome}"),
    )


def _change_cells(row: Row, change: Change, rows: list[Row]) -> Cells:
    old, new = change.old_seconds, change.new_seconds
    times = (say("compare.unsolved") if x is None else duration(x) for x in (old, new))
    bound = "≥ " if new is None else "≤ " if old is None else ""
    ratio = bound + rounded(change.new_over_old)
    return change.id, contestant(row) + _settings(row, rows), *times, ratio
