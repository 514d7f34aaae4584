"""The public functions that read, write and check."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from starcage._arguments import PuzzleLike, puzzle_of
from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError, ReadingNote
from starcage_models.core.puzzle import Puzzle, Solution, Violation
from starcage_reading import Entry, parse_entry, read_file, read_solution, reading_options, write
from starcage_reading.writing import caveats, require_format
from starcage_solvers.engines.budget import Budget, LimitReached

if TYPE_CHECKING:
    from starcage.assignment import Oplossing


def parse(
    text: str,
    *,
    kind: str | None = None,
    format: str | None = None,
    stars: int | Literal["auto"] | None = None,
    property: str | None = None,
    leading_zeros: bool = False,
    ignore: str | Iterable[str] | None = None,
    marks: Literal["given", "player"] | None = None,
    time_limit: float | None = None,
) -> Puzzle:
    """The puzzle in a text of any format. The keywords overrule what is detected or assumed.

    `time_limit` is for the choice of a star count that the text does not state.
    """
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}: starcage.load reads a file.")
    options = reading_options(
        kind=kind,
        format=format,
        stars=stars,
        property=property,
        leading_zeros=leading_zeros,
        ignore=ignore,
        marks=marks,
        budget=partial(Budget.start, time_limit),
    )
    return _puzzle(parse_entry(text, options))


def load(
    path: str | os.PathLike[str],
    *,
    kind: str | None = None,
    format: str | None = None,
    stars: int | Literal["auto"] | None = None,
    property: str | None = None,
    leading_zeros: bool = False,
    ignore: str | Iterable[str] | None = None,
    marks: Literal["given", "player"] | None = None,
    time_limit: float | None = None,
) -> list[Puzzle]:
    """Every puzzle in a text file, a picture or a PDF. One that is unreadable raises an error.

    That of a doubtful picture has the text as read in `puzzle`, and its `doubtful_cells`. Each
    board in a picture may take `time_limit` seconds, and then raises `LimitReached`.
    """
    options = reading_options(
        kind=kind,
        format=format,
        stars=stars,
        property=property,
        leading_zeros=leading_zeros,
        ignore=ignore,
        marks=marks,
        budget=partial(Budget.start, time_limit),
    )
    return list(map(_puzzle, read_file(str(Path(path)), options)))


def convert(puzzle: PuzzleLike, to: str) -> str:
    """The puzzle as `text`, `json`, `sbn`, `puzzlink`, `keen` or `janko`, if that can hold it."""
    puzzle = puzzle_of(puzzle)
    require_format(to)
    text = write(puzzle, to)
    for caveat in caveats(puzzle, to):
        warnings.warn(caveat, ReadingNote, stacklevel=2)
    return text


def check(
    puzzle: PuzzleLike, solution: "Solution | Oplossing | str | Mapping[str, int]"
) -> list[Violation]:
    """Every rule that the solution breaks: none if it is right. A mapping has letters' digits."""
    puzzle = puzzle_of(puzzle)
    if isinstance(solution, Mapping):
        solution = " ".join(f"{letter}={digit}" for letter, digit in solution.items())
    return read_solution(puzzle, str(solution)).violations()


def _puzzle(entry: Entry) -> Puzzle:
    if entry.is_stopped:
        raise LimitReached(entry.error)
    if entry.puzzle is None:
        lines = [say("files.as_read"), entry.as_read["puzzle"]] if entry.as_read else []
        error = PuzzleError("\n".join([str(entry.error), *lines]))
        vars(error).update(entry.as_read)
        raise error
    for note in entry.notes:
        warnings.warn(f"{printable(entry.id)}: {note}", ReadingNote, stacklevel=3)
    return entry.puzzle
