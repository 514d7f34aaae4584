"""Where reading needs the solvers: to know the kinds, and to settle what a text leaves open."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from starcage_models.core.errors import MissingExtra, PuzzleError, require_extra
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kinds import kind_of, puzzle_types

if TYPE_CHECKING:
    from starcage_models.formats import Options
    from starcage_models.pictures.sighting import Sighting

SECOND_LOOK = 0.3
"""Seconds for another reading of a puzzle that has no solution."""


def _count_up_to_two(puzzle: Puzzle, seconds: float) -> int | None:
    result = answers.solve(puzzle, Budget.start(seconds, threads=1))
    return None if result.stopped else result.count


def may_have_solution(puzzle: Puzzle, seconds: float = SECOND_LOOK) -> bool:
    result = answers.solve(puzzle, Budget.start(seconds, threads=1), wanted=1)
    return bool(result.count or result.stopped)


def _read_picture(data: bytes, options: "Options") -> Iterator["Sighting | PuzzleError"]:
    try:
        require_extra("pictures", "PIL", "cv2", "onnxruntime", "pypdfium2", "rapidocr")
        from starcage_models.pictures.decoding import pages

        rest = pages(data)
        first = list(islice(rest, 1))  # A refusal need not wait for the large libraries.
        from starcage_solvers.pictures import sightings

        yield from sightings(chain(first, rest), options)
    except MissingExtra as error:  # The other inputs of a batch may need none.
        yield PuzzleError(f"it is a picture, and {error}")
    except PuzzleError as error:
        yield error


def reading_options(**said: Any) -> "Options":
    from starcage_models.formats import Options

    options = Options(puzzle_types(), _count_up_to_two, _read_picture, **said)
    options.check()
    return options


def notes_on_no_solution(puzzle: Puzzle, budget: Budget) -> tuple[str, ...]:
    """A note for each other way to read the puzzle in which it has a solution."""
    readings = kind_of(puzzle).other_readings
    return tuple(
        f"there is no solution as it stands, but there is one {how}."
        for how, other in (readings(puzzle) if readings else ())
        if answers.solve(other, budget.within(SECOND_LOOK), wanted=1).count
    )
