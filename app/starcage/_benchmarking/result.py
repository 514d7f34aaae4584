"""What `starcage.bench` returns."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NoReturn

from starcage_common.text import printable

if TYPE_CHECKING:
    from starcage_benchmarks.report.summary import Summary


class BenchResult:
    """A benchmark's runs and its table. `str(result)` is the table, as the command prints it."""

    def __init__(self, runs: list[dict[str, Any]], summary: "Summary", stopped: bool) -> None:
        self._summary, self._stopped = summary, stopped
        self._runs = _plain(runs)
        self._rows = _plain([{**asdict(row), "baseline": summary.baseline} for row in summary.rows])

    @property
    def runs(self) -> list[dict[str, Any]]:
        """Each run, with the columns of `results.csv`."""
        return self._runs

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The table, as `bench --json` prints it."""
        return self._rows

    @property
    def faults(self) -> list[str]:
        """Wrong answers and disagreements. With any of these, the times prove nothing."""
        return [f"{id}: {text}" for id, text in self._summary.faults]

    @property
    def stopped(self) -> bool:
        """Whether `cancel` ended it. The table then has the puzzles that all contestants tried."""
        return self._stopped

    def to_markdown(self) -> str:
        return self._table("markdown")

    def to_latex(self) -> str:
        return self._table("latex")

    def __str__(self) -> str:
        return "\n".join([self._table(), *map(printable, self._complaints())])

    __repr__ = __str__

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a BenchResult can't be pickled: keep its runs and rows, or give bench `out`."
        )

    def _repr_html_(self) -> str:
        from starcage_benchmarks.report import notebook

        return notebook.html(self._summary)

    def _table(self, form: str | None = None) -> str:
        from starcage_benchmarks.report import table

        return table.text(self._summary, form) if self._summary.rows else ""

    def _complaints(self) -> list[str]:
        return [*self._summary.crashes.values(), *self.faults]


def _plain(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """With only the types of JSON."""
    return [json.loads(json.dumps(record)) for record in records]
