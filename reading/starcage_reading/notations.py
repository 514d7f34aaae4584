"""The notation of each kind of puzzle, and what is asked of them all."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.words.properties import Property
from starcage_reading import calcudoku, stardoku, words
from starcage_reading.format import Format, Notation
from starcage_reading.keys import plain_key
from starcage_reading.lines import Line
from starcage_reading.options import Options
from starcage_reading.trials import SECOND_LOOK
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget

NOTATIONS: dict[str, Notation[Any]] = {
    "stardoku": stardoku.NOTATION,
    "calcudoku": calcudoku.NOTATION,
    "words": words.NOTATION,
}


@cache
def formats(kind: str | None = None, name: str | None = None) -> tuple[Format, ...]:
    """Those of one kind and name, or of any. The ones that have a mark are tried first."""
    every = (f for own, n in NOTATIONS.items() if kind in (None, own) for f in n.formats)
    chosen = (format for format in every if name in (None, "json", format.name))
    return tuple(sorted(chosen, key=lambda format: (not format.is_marked, not format.length)))


def are_on_one_line(options: Options) -> bool:
    """Whether the kind or the format that the user has named has a puzzle on each line."""
    is_named = options.kind or options.format
    return bool(is_named) and all(x.one_line for x in formats(options.kind, options.format))


def is_marked(line: Line) -> bool:
    """Whether the line is a link, an ID or the like, of any kind."""
    for format in formats():
        if not format.is_marked:  # Those that have a mark come first.
            break
        if format.is_marked(line):
            return True
    return False


def reading_options(*, ignore: str | Iterable[str] | None = None, **said: Any) -> Options:
    keys = [ignore] if isinstance(ignore, str) else ignore or ()
    options = Options(ignore=frozenset(filter(None, map(plain_key, keys))), **said)
    kind, stars = options.kind, options.stars
    require_choice("reading.no_such_kind", kind, list(NOTATIONS))
    require_choice("puzzle.no_property", options.property, list(Property))
    require_choice("marks.no_such_owner", options.marks, ["given", "player"])
    names = [*(format.name for format in formats(kind)), "json"]
    code = "reading.no_such_format_for_kind" if kind else "reading.no_such_format"
    require_choice(code, options.format, names, kind=kind)
    if isinstance(stars, str):
        if stars != "auto":
            raise PuzzleError(say("reading.stars_not_whole", text=repr(stars)))
    elif stars is not None and not 1 <= stars <= limits.STARS:
        raise PuzzleError(say("reading.stars_out_of_range", most=limits.STARS))
    return options


def require_choice(code: str, name: str | None, choices: Sequence[str], **values: object) -> None:
    if name is not None and name not in choices:
        raise PuzzleError(say(code, name=name, known=", ".join(dict.fromkeys(choices)), **values))


def notes_on_no_solution(puzzle: Puzzle, budget: Budget) -> tuple[str, ...]:
    """A note for each other way to read the puzzle in which it has a solution."""
    return tuple(
        str(note)
        for note, other in NOTATIONS[puzzle.kind].other_readings(puzzle)
        if answers.solve(other, budget.within(SECOND_LOOK), wanted=1).count
    )
