"""An audit's table, with a row for each size and level."""

from collections import Counter
from statistics import median
from typing import Any

from starcage_common.text import aligned, printable
from starcage_solvers.generation.generating import LEVELS

_COUNTS = ("Boards", "Unique", "Multiple", "None", "Other")
_MEDIANS = {"one_cell_cages": "One-cell cages", "rounds": "Rounds"}
_BY_TWO_STEPS = "Two steps"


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
        table = [["Puzzle", "Level", *_COUNTS, *[_BY_TWO_STEPS, *_MEDIANS.values()] * figures]]
        for (*_, title, level), row in zip(keys, rows, strict=True):
            table.append([title, printable(level), *row.cells()][: len(table[0])])
        lines = aligned(table, names=(0, 1)) if rows else []
        if figures:
            lines.append(
                "Two steps: the boards that they finish. The last two columns are medians."
            )
        unique = sum(row.counts["Unique"] for row in rows)
        errors = self.total - sum(row.counts["Boards"] for row in rows)
        failed = f" Not checked because of an error: {errors}." if errors else ""
        verdict = f"{unique} of {self.total} unique."
        if self.repeats:
            verdict = (
                f"{unique} of {self.total} have one solution. "
                f"Repeats of an earlier puzzle, maybe turned or mirrored: {self.repeats}."
            )
        return "\n".join([*lines, verdict + failed])


class _Row:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.figures: dict[str, Counter[int]] = {}

    def add(self, record: dict[str, Any]) -> None:
        verdict = record["verdict"].capitalize()
        clear = verdict in ("Multiple", "None") or not record["failure"]
        self.counts.update(["Boards", verdict if clear else "Other"])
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
