"""The public functions that read, write and check."""

import os
from pathlib import Path

from starcage.models import reading
from starcage.models.errors import PuzzleError
from starcage.models.puzzle import Puzzle, Solution, Violation


def parse(
    text: str,
    *,
    kind: str | None = None,
    format: str | None = None,
    stars: int | None = None,
    property: str | None = None,
    leading_zeros: bool = False,
) -> Puzzle:
    """The puzzle in a text of any format. The keywords overrule what is detected or assumed."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}: starcage.load reads a file.")
    options = reading.Options(kind, format, stars, property, leading_zeros)
    return _puzzle(reading.parse_entry(text, options))


def load(
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    format: str | None = None,
    stars: int | None = None,
    property: str | None = None,
    leading_zeros: bool = False,
) -> list[Puzzle]:
    """Every puzzle in a file. The first that can't be read raises `PuzzleError`."""
    options = reading.Options(kind, format, stars, property, leading_zeros)
    return [_puzzle(entry) for entry in reading.read_file(str(Path(path)), options)]


def convert(puzzle: Puzzle, to: str) -> str:
    """The puzzle as `text`, `json`, `sbn`, `puzzlink`, `keen` or `janko`, if that can hold it."""
    return reading.write(puzzle, to)


def check(puzzle: Puzzle, solution: Solution | str) -> list[Violation]:
    """Every rule that the solution breaks: none if it is right."""
    return reading.read_solution(puzzle, str(solution)).violations()


def _puzzle(entry: reading.Entry) -> Puzzle:
    if entry.puzzle is None:
        raise PuzzleError(entry.error)
    return entry.puzzle
