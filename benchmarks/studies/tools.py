"""What several studies need."""

import json
import shutil
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

from starcage import Stardoku
from starcage_reading.files import replacing

T = TypeVar("T")

STARCAGE = sys.executable, "-m", "starcage"


def command_line(description: str | None) -> ArgumentParser:
    return ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)


def only_argument(description: str | None, name: str, default: str | None = None) -> str:
    parser = command_line(description)
    parser.add_argument(name, nargs="?" if default else None, default=default)
    return str(getattr(parser.parse_args(), name))


def timed(function: Callable[..., T], *arguments: Any, **options: Any) -> tuple[T, float]:
    started = perf_counter()
    return function(*arguments, **options), perf_counter() - started


def find_keen(name: str = "sgt-keen") -> str:
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    return path or sys.exit(f"{name} is missing: install Debian's sgt-puzzles.")


def label_grid(board: Stardoku) -> list[list[str | None]]:
    """As `Stardoku` takes it: None is a blocked cell."""
    regions = zip(board.labels, board.regions, strict=True)
    labels = {cell: label for label, region in regions for cell in region}
    return [[labels.get(cell) for cell in row] for row in board.rows]


def write_collections(
    folder: Path, kinds: Iterable[str], records: Callable[[str], Iterable[dict[str, Any]]]
) -> None:
    folder.mkdir(exist_ok=True)
    for kind in kinds:
        with replacing(folder / f"{kind}.jsonl") as file:
            file.writelines(json.dumps(record).encode() + b"\n" for record in records(kind))


def print_headings(*headings: str) -> None:
    """Of a table in Markdown, with names in the first column and numbers in the others."""
    print_row(*headings)
    print("|---|" + "--:|" * (len(headings) - 1))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
