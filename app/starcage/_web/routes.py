"""What each route under /api answers. docs/server.md lists their keys."""

from collections.abc import Callable
from typing import Any

from starcage._drawing.puzzles import puzzle_svg
from starcage._web.outlines import cage_combinations, outline
from starcage._web.question import Question, Upload
from starcage_common.messages import say
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_reading import notes_on_no_solution, writing
from starcage_reading.entries import read_picture
from starcage_reading.pictures.marks import UnclearMarks
from starcage_reading.pictures.reading import DoubtfulPicture, PictureReading
from starcage_reading.sources import is_picture
from starcage_solvers.diagnosis import diagnosing
from starcage_solvers.diagnosis.repairing import RepairOptions
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.result import Verdict
from starcage_solvers.generation import generating
from starcage_solvers.hints import explaining
from starcage_solvers.hints.mistakes import Position, PositionChecker

Answer = dict[str, Any]
Route = Callable[[Question, Budget], Answer]


def read(question: Question, budget: Budget) -> Answer:
    puzzle = question.puzzle()
    return {"puzzle": outline(puzzle), "formats": writing.written_formats(puzzle.kind)}


def picture(question: Question, budget: Budget) -> Answer:
    assert isinstance(question, Upload)
    if not is_picture(question.picture):
        raise PuzzleError(say("server.not_a_picture"))
    options, boards, faults = question.options(), [], []
    takes_doubtful = question.optional("doubtful", bool)
    for seen in read_picture(question.picture, options):
        if isinstance(seen, PictureReading):
            boards.append(_board(question, seen))
        elif takes_doubtful and isinstance(seen, DoubtfulPicture):
            doubt = "marks" if isinstance(seen, UnclearMarks) else "reading"
            boards.append(_board(question, seen.reading) | {"doubt": doubt, "cause": str(seen)})
        else:
            faults.append(str(seen))
        try:
            budget.check()
        except LimitReached:
            faults.append(say("server.more_boards"))
            break
    if not boards:
        raise PuzzleError(faults[0])
    question.notes = tuple(faults)
    return {"boards": boards}


def _board(question: Question, reading: PictureReading) -> Answer:
    return {
        "puzzle": outline(reading.puzzle),
        "position": [[*cell, value] for cell, value in reading.position.items()],
        "doubtful_clues": reading.doubtful_clues,
        "doubtful_walls": reading.doubtful_walls,
        "notes": [],
        **question.remarks(reading.notes),
    }


def convert(question: Question, budget: Budget) -> Answer:
    puzzle, to = question.puzzle(), question.required("to", str)
    return {"text": puzzle_svg(puzzle) if to == "svg" else _written(question, puzzle, to)}


def generate(question: Question, budget: Budget) -> Answer:
    seed = question.optional("seed", int)
    seed = generating.random_seed() if seed is None else seed
    request = _request(question)
    try:
        solution = generating.generate(request, seed, budget)
    except PuzzleError as error:
        raise PuzzleError(question.about_drawing(error)) from None
    return {"puzzle": outline(solution.puzzle), "solution": solution.to_json(), "seed": seed}


def obstacle(question: Question, budget: Budget) -> Answer:
    """Why `generate` would refuse this at once."""
    request = _request(question)
    try:
        generating.validated(request)
    except PuzzleError as error:
        return {"obstacle": question.about_drawing(error)}
    return {"obstacle": None}


def _request(question: Question) -> generating.Request:
    return generating.Request(
        question.required("kind", str),
        question.optional("size", int),
        question.optional("stars", int),
        question.optional("level", str),
        operators=question.optional("operators", str),
        hide_operators=question.optional("hide_operators", bool) or False,
        first_digit=question.optional("first_digit", int),
        template=question.template(),
        symmetry=question.optional("symmetry", str),
    )


def solve(question: Question, budget: Budget) -> Answer:
    result = answers.solve(puzzle := question.puzzle(), budget)
    if result.verdict is Verdict.NONE:
        question.notes += notes_on_no_solution(puzzle, budget)
    return {"verdict": result.verdict, "solutions": [one.to_json() for one in result.solutions]}


def diagnose(question: Question, budget: Budget) -> Answer:
    found = diagnosing.diagnose(
        puzzle := question.puzzle(),
        budget,
        repair=question.optional("repair", bool) is not False,
        grade=question.optional("grade", bool) is not False,
        droppable=question.optional("droppable", bool) is True,
        conflict=question.optional("conflict", bool) is not False,
        heat=question.optional("heat", bool) is True,
        options=RepairOptions(language="nl" if question.language() == "nl" else "en"),
    )
    if found.verdict is Verdict.NONE:
        question.notes += notes_on_no_solution(puzzle, budget)
    return found.to_json()


def explain(question: Question, budget: Budget) -> Answer:
    return explaining.explain(question.puzzle(), budget, question.language()).to_json()


def hint(question: Question, budget: Budget) -> Answer:
    puzzle = question.puzzle()
    position: Position = {**question.pencil_marks(puzzle), **question.position(puzzle)}
    return explaining.hint(puzzle, position, budget, question.language()).to_json()


def check(question: Question, budget: Budget) -> Answer:
    """Check a position that may be partial."""
    puzzle = question.puzzle()
    position = question.position(puzzle)
    checker = PositionChecker(puzzle, budget)
    solution = checker.solution_with(position)
    violations = []
    if len(position) == len(puzzle.cells):
        values = puzzle._packed(map(position.__getitem__, puzzle.cells))
        violations = Solution(puzzle, values).violations()
    return {
        "mistakes": () if solution else checker.mistakes(position),
        "solution": solution.to_json() if solution else None,
        "violations": [violation._asdict() for violation in violations],
    }


def combinations(question: Question, budget: Budget) -> Answer:
    puzzle = question.puzzle()
    if not isinstance(puzzle, Calcudoku):
        raise PuzzleError(say("server.no_cages"))
    return {"cages": cage_combinations(puzzle, budget)}


def _written(question: Question, puzzle: Puzzle, format: str) -> str:
    writing.require_format(format)
    question.notes += tuple(writing.caveats(puzzle, format))
    return writing.write(puzzle, format)


QUICK: tuple[Route, ...] = (read, convert)
SEARCHING: tuple[Route, ...] = (
    generate,
    obstacle,
    solve,
    diagnose,
    explain,
    hint,
    check,
    combinations,
)
UPLOADING: tuple[Route, ...] = (picture,)
