"""An audit's table, with a row for each size and level."""

from collections import Counter
from statistics import median
from typing import Any

from starcage_common.messages import say
from starcage_common.text import aligned, printable
from starcage_solvers.generation.generating import LEVELS

_COUNTS = "boards", "unique", "multiple", "none", "other"
_MEDIANS = "one_cell_cages", "rounds"


class AuditTable:
    """Takes the audit's JSON records. It keeps only counts, so any number of them fits."""

    def __init__(self) -> None:
        self.total = self.repeats = 0
        self._rows: dict[tuple[str, int, str, str], _Row] = {}

    def add(self, record: dict[str, Any] | None) -> None:
        """None stands for a puzzle that could not be audited."""
        self.total += 1
        if record:
            self.repeats += record["same_as"] is not None
            key = record["kind"], record["size"] or 0, record["title"], record["level"] or "-"
            self._rows.setdefault(key, _Row()).add(record)

    def __str__(self) -> str:
        keys = sorted(self._rows, key=lambda key: (key[:3], _rank(key[3])))
        rows = [self._rows[key] for key in keys]
        figures = any(row.figures for row in rows)
        columns = "puzzle", "level", *_COUNTS, *("two_steps", *_MEDIANS) * figures
        table = [[say(f"commands.column_{name}") for name in columns]]
        for (*_, title, level), row in zip(keys, rows, strict=True):
            table.append([title, printable(level), *row.cells()][: len(columns)])
        lines = aligned(table, names=(0, 1)) if rows else []
        if figures:
            lines.append(say("commands.audit_legend"))
        return "\n".join([*lines, self._totals()])

    def _totals(self) -> str:
        counts = sum((row.counts for row in self._rows.values()), Counter[str]())
        code = "commands.audit_total_with_repeats" if self.repeats else "commands.audit_total"
        said = say(code, unique=counts["unique"], total=self.total, repeats=self.repeats)
        if errors := self.total - counts["boards"]:
            said += " " + say("commands.audit_errors", errors=errors)
        return said


class _Row:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.figures: dict[str, Counter[int]] = {}

    def add(self, record: dict[str, Any]) -> None:
        verdict = record["verdict"]
        clear = verdict in ("multiple", "none") or not record["failure"]
        self.counts.update(["boards", verdict if clear else "other"])
        for name in _MEDIANS:
            if record.get(name) is not None:
                self.figures.setdefault(name, Counter())[record[name]] += 1

    def cells(self) -> list[str]:
        finished = str(self.figures.get("rounds", Counter()).total()) if self.figures else "-"
        medians = [
            f"{median(self.figures[name].elements()):g}" if name in self.figures else "-"
            for name in _MEDIANS
        ]
        return [*(str(self.counts[name]) for name in _COUNTS), finished, *medians]


def _rank(level: str) -> tuple[int, str]:
    return LEVELS.index(level) if level in LEVELS else len(LEVELS), level
