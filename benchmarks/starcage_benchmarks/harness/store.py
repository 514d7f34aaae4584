"""`results.jsonl`: a line for each run, added as the run ends."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from starcage_benchmarks.harness.records import (
    Instance,
    Measurement,
    Results,
    Run,
    Settings,
    as_dict,
)
from starcage_common.messages import cause_of, say
from starcage_models.core.errors import PuzzleError

FORMAT = 1
RESULTS = "results.jsonl"

Host = dict[str, dict[str, Any]]
"""The `machine` and the `versions` with which a run was made."""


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
                self._read(file)
        except OSError as error:
            raise PuzzleError(
                say("bench.unwritable", folder=folder, cause=cause_of(error))
            ) from error

    def add(self, instance: Instance, run: Run, measurement: Measurement, host: Host) -> None:
        line = {"format": FORMAT, **self._row(instance, run, measurement), **host}
        with self.path.open("ab") as file:
            file.write(json.dumps(line).encode() + b"\n")
        self._keep(run, measurement, host)

    def as_csv(self, runs: Iterable[tuple[Instance, Run]]) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        for number, (instance, run) in enumerate(runs):
            row = self._row(instance, run, self.results[run])
            if number == 0:
                writer.writerow(row)
            writer.writerow(map(_inert, row.values()))
        return text.getvalue().encode(errors="backslashreplace")

    def _row(self, instance: Instance, run: Run, measurement: Measurement) -> dict[str, Any]:
        puzzle = {
            "set": instance.set,
            "id": instance.id,
            "kind": instance.puzzle.kind,
            "size": instance.size,
        }
        return puzzle | as_dict(run) | as_dict(measurement) | as_dict(self._settings)

    def _keep(self, run: Run, measurement: Measurement, host: Host) -> None:
        self.results[run] = measurement
        self.hosts[run] = self._known_hosts.setdefault(repr(host), host)

    def _read(self, file: io.BufferedRandom) -> None:
        file.seek(0)
        line = b"\n"
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    self._restore(json.loads(line), number)
            except PuzzleError:
                raise
            except (ValueError, LookupError, TypeError, RecursionError) as error:
                if isinstance(error, ValueError) and _is_torn(line) and not file.peek(1):
                    file.truncate(file.seek(-len(line), os.SEEK_END))
                    return
                raise PuzzleError(say("bench.not_a_result", path=self.path, line=number)) from error
        if not line.endswith(b"\n"):
            file.write(b"\n")

    def _restore(self, line: dict[str, Any], number: int) -> None:
        if line["format"] != FORMAT:
            formats = {"ours": FORMAT, "found": line["format"]}
            raise PuzzleError(say("bench.other_format", path=self.path, line=number, **formats))
        if Settings(*_values(Settings, line)) == self._settings:
            measurement = Measurement(*_values(Measurement, line))
            if not isinstance(measurement.seconds + measurement.count, int | float):
                raise TypeError
            host = {key: dict(line[key]) for key in ("machine", "versions")}
            self._keep(Run(*_values(Run, line)), measurement, host)


def _values(record: type, line: dict[str, Any]) -> Iterator[Any]:
    return (line[field.name] for field in fields(record))


def _is_torn(line: bytes) -> bool:
    """Whether a write that was cut short, or a power cut's zeros, can have left this."""
    start = f'{{"format": {FORMAT}, "set": '.encode()
    return start.startswith(line.rstrip(b"\0\r\n")[: len(start)])


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str) and (
        value.lstrip()[:1] in tuple("=+-@") or value[:1] in tuple("\t\r")
    ):
        return f"'{value}"
    return value
