"""One HTML file in which puzzles are played with no server: the page, with the answers in it."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from starcage._web import document
from starcage._web.outlines import as_written, cage_combinations, outline
from starcage._web.stored_hints import stored_hints
from starcage_common.messages import language, say
from starcage_common.text import printable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.mistakes import LISTED, PositionChecker


class Unplayable(PuzzleError):
    """Without a solver, a player's entries could not be judged."""


def stored_game(puzzle: Puzzle, budget: Budget) -> dict[str, Any]:
    """All that the server would be asked in a game. Raises `Unplayable` and `LimitReached`."""
    puzzle = as_written(puzzle)
    checker = PositionChecker(puzzle, budget)
    if not checker.known:
        raise Unplayable(say("server.no_solution"))
    if not checker.knows_all:
        raise Unplayable(say("server.too_many_solutions", count=LISTED))
    return {
        "key": sha256(str(puzzle).encode()).hexdigest()[:16],
        "puzzle": outline(puzzle),
        "solutions": [solution.to_json() for solution in checker.known],
        "cages": cage_combinations(puzzle, budget) if isinstance(puzzle, Calcudoku) else None,
        **stored_hints(checker),
    }


def playable_page(games: Sequence[Mapping[str, Any]], title: str) -> str:
    """Each game has a `name` and a `level` too."""
    # English is also what is spoken when nobody chose, and then the visitor's browser decides.
    opening = None if language.get() == "en" else language.get()
    book = {"title": title, "language": opening, "games": games}
    return document.published(printable(title or "starcage"), book)
