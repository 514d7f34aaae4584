"""`results.jsonl`: a line for each run, added as the run ends."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from starcage_benchmarks.harness.records import (
    Instance,
    Measurement,
    Results,
    Run,
    Scalar,
    Settings,
    as_dict,
)
from starcage_common.messages import cause_of, say
from starcage_models.core.errors import PuzzleError
from starcage_solvers.engines.result import UNKNOWN_COUNTS

FORMAT = 1
RESULTS = "results.jsonl"

Host = dict[str, dict[str, Any]]
"""The `machine` and the `versions` with which a run was made."""

_LATER_KEYS: dict[str, Any] = {"keys": {}, "statistics": None, "orientation": 0, "engine_seed": 0}
"""Older files lack these."""


class Line(NamedTuple):
    """One line of the file."""

    set: str
    kind: str
    size: int
    keys: dict[str, Scalar]
    run: Run
    measurement: Measurement
    settings: Settings
    host: Host


class Store:
    """Lines with other settings stay in the file, but count for nothing."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.path = folder / RESULTS
        self.results: Results = {}
        self.hosts: dict[Run, Host] = {}
        self._settings = settings
        self._known_hosts: dict[str, Host] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                file.seek(0)
                for line in _lines(file, self.path):
                    if line.settings == settings:
                        self._keep(line.run, line.measurement, line.host)
                _end_with_whole_line(file)
        except OSError as error:
            raise PuzzleError(
                say("bench.unwritable", folder=folder, cause=cause_of(error))
            ) from error

    def add(self, instance: Instance, run: Run, measurement: Measurement, host: Host) -> None:
        line = {"format": FORMAT, **self._row(instance, run, measurement), **host}
        with self.path.open("ab") as file:
            file.write(json.dumps(line).encode() + b"\n")
        self._keep(run, measurement, host)

    def rows(self, runs: Iterable[tuple[Instance, Run]]) -> Iterator[dict[str, Any]]:
        """Those of the runs that were made. The usual statistics get columns of their own."""
        for instance, run in runs:
            if measurement := self.results.get(run):
                known = measurement.statistics or {}
                columns = {name: known.get(name) for name in UNKNOWN_COUNTS}
                yield self._row(instance, run, measurement, **columns)

    def as_csv(self, runs: Iterable[tuple[Instance, Run]]) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        for number, row in enumerate(self.rows(runs)):
            if number == 0:
                writer.writerow(row)
            writer.writerow(map(_cell, row.values()))
        return text.getvalue().encode(errors="backslashreplace")

    def _row(
        self, instance: Instance, run: Run, measurement: Measurement, **more: Any
    ) -> dict[str, Any]:
        puzzle = {
            "set": instance.set,
            "id": instance.id,
            "kind": instance.puzzle.kind,
            "size": instance.size,
        }
        found = as_dict(run) | as_dict(measurement) | more
        return puzzle | found | {"keys": instance.keys} | as_dict(self._settings)

    def _keep(self, run: Run, measurement: Measurement, host: Host) -> None:
        self.results[run] = measurement
        self.hosts[run] = self._known_hosts.setdefault(repr(host), host)


def read_lines(folder: Path) -> list[Line]:
    """Every run in a folder, whatever its settings, oldest first. This writes nothing."""
    path = folder / RESULTS
    try:
        with path.open("rb") as file:
            return list(_lines(file, path))
    except OSError as error:
        raise PuzzleError(say("bench.unreadable", path=path, cause=cause_of(error))) from error


def _lines(file: io.BufferedReader | io.BufferedRandom, path: Path) -> Iterator[Line]:
    """Leaves the file's position before a torn last line."""
    for number, text in enumerate(file, 1):
        try:
            if text.strip():
                yield _line(json.loads(text), path, number)
        except PuzzleError:
            raise
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            if isinstance(error, ValueError) and _is_torn(text) and not file.peek(1):
                file.seek(-len(text), os.SEEK_END)
                return
            raise PuzzleError(say("bench.not_a_result", path=path, line=number)) from error


def _line(line: dict[str, Any], path: Path, number: int) -> Line:
    if line["format"] != FORMAT:
        formats = {"ours": FORMAT, "found": line["format"]}
        raise PuzzleError(say("bench.other_format", path=path, line=number, **formats))
    line = _LATER_KEYS | line
    run, measurement, settings = (_record(each, line) for each in (Run, Measurement, Settings))
    hash((run, settings))  # A list or an object in the place of a value is a TypeError.
    if not isinstance(measurement.seconds + measurement.count, int | float):
        raise TypeError
    if not isinstance(measurement.statistics, dict | None):
        raise TypeError
    host = {key: dict(line[key]) for key in ("machine", "versions")}
    puzzle = line["set"], line["kind"], line["size"], dict(line["keys"])
    return Line(*puzzle, run, measurement, settings, host)


def _record(record: type, line: dict[str, Any]) -> Any:
    return record(*(line[field.name] for field in fields(record)))


def _end_with_whole_line(file: io.BufferedRandom) -> None:
    if file.peek(1):
        file.truncate(file.tell())
    if file.seek(0, os.SEEK_END):
        file.seek(-1, os.SEEK_END)
        if file.read(1) != b"\n":
            file.write(b"\n")


def _is_torn(line: bytes) -> bool:
    """Whether a write that was cut short, or a power cut's zeros, can have left this."""
    start = f'{{"format": {FORMAT}, "set": '.encode()
    return start.startswith(line.rstrip(b"\0\r\n")[: len(start)])


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, dict):
        return json.dumps(value)
    if isinstance(value, str) and (
        value.lstrip()[:1] in tuple("=+-@") or value[:1] in tuple("\t\r")
    ):
        return f"'{value}"
    return value
