"""The public functions that explain and hint."""

from starcage._arguments import PuzzleLike, in_language, puzzle_of
from starcage._pickles import publish
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining
from starcage_solvers.hints.explaining import Explanation, Hint, Outcome
from starcage_solvers.hints.mistakes import Position
from starcage_solvers.hints.steps import Part, Step

publish(Explanation, Hint, Outcome, Part, Step)


def explain(
    puzzle: PuzzleLike, *, language: str = "en", time_limit: float | None = None
) -> Explanation:
    """Solve by human steps, in English (`en`) or Dutch (`nl`). A time limit keeps those so far."""
    puzzle = puzzle_of(puzzle)
    with in_language(language):
        return explaining.explain(puzzle, Budget.start(time_limit), language)


def hint(
    puzzle: PuzzleLike,
    position: str | Position | None = None,
    *,
    language: str = "en",
    time_limit: float | None = None,
) -> Hint:
    """The player's mistakes, or else the easiest next step. Raises `LimitReached` at the limit.

    The position is a text, or a value for each filled cell: a star is 1 and a cross is 0.
    On a Calcudoku, a set of digits stands for a cell's pencil marks.
    """
    puzzle = puzzle_of(puzzle)
    with in_language(language):
        if isinstance(position, str):
            from starcage_reading import read_position

            position = read_position(puzzle, position)
        return explaining.hint(puzzle, position or {}, Budget.start(time_limit), language)
