"""`starcage generate`."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from typing import Annotated, NamedTuple

from typer import Argument, Option

from starcage._cli import output
from starcage._cli.options import Jobs, Json, Scheduler, TimeLimit
from starcage._cli.output import Exit
from starcage._cli.progress import Progress
from starcage._drawing import terminal
from starcage.models.errors import PuzzleError
from starcage.models.puzzle import Solution
from starcage.solvers import generating
from starcage.solvers.budget import Budget, LimitReached
from starcage.solvers.parallel import ordered_map

_LEVELS = f"{', '.join(generating.LEVELS)}, or all."
_FEEDING = "Add `| starcage solve -` or `> boards.txt` to use boards in other commands."


class Order(NamedTuple):
    """All that is needed to make one board again."""

    kind: str
    size: int
    stars: int | None
    level: str | None
    grade: int | None
    seed: int

    @property
    def id(self) -> str:
        stars, grade = self.stars and f"{self.stars}star", self.grade and f"grade{self.grade}"
        return "-".join(map(str, [*filter(None, (*self[:2], stars, self.level, grade)), self.seed]))

    @property
    def command(self) -> str:
        options = list(self._asdict().items())[1:]
        words = (f"--{name} {value}" for name, value in options if value is not None)
        return " ".join(["starcage generate", self.kind, *words])


def command(
    kind: Annotated[str, Argument(metavar="KIND", help=" or ".join(generating.USUAL))],
    size: Annotated[
        str | None, Option(metavar="N", help="Rows: 6, a range such as 4-9, or a list: 6,9.")
    ] = None,
    stars: Annotated[
        int | None,
        Option(min=1, metavar="N", help="In each row. By default, as usual for the size."),
    ] = None,
    level: Annotated[str | None, Option(metavar="NAME", help=_LEVELS)] = None,
    grade: Annotated[
        int | None, Option(metavar="N", help="The highest rung of logic that it must need.")
    ] = None,
    number: Annotated[int, Option(min=1, metavar="N", help="For each size and level.")] = 1,
    seed: Annotated[int | None, Option(metavar="N", help="By default, a random one.")] = None,
    time_limit: TimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> Exit:
    """Make new puzzles that have one solution."""
    sizes = [generating.usual(kind)[0]] if size is None else _sizes(size)
    requests = [
        (kind, rows, stars, generating.validate(kind, rows, stars, name, grade), grade)
        for rows, name in product(sizes, _levels(level))
    ]
    seeds = generating.seeds(generating.random_seed() if seed is None else seed)
    orders = (Order(*request, next(seeds)) for request in requests for _ in range(number))
    made = ordered_map(partial(_make, time_limit), orders, jobs=jobs, scheduler=scheduler)
    status, drawn = Exit.ANSWERED, sys.stdout.isatty() and not as_json
    with closing(made), Progress(len(requests) * number) as progress:
        for order, board in made:
            with progress.paused(for_errors=not isinstance(board, Solution)):
                if isinstance(board, Solution):
                    output.say(_record(order, board) if as_json else _page(order, board, drawn))
                else:
                    status = max(status, _report_failure(order, board, as_json))
            progress.done += 1
    if drawn:
        output.say(_FEEDING)
    return status


def _sizes(text: str) -> Iterator[int]:
    for item in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,3})(?:[-–]([0-9]{1,3}))?\s*", item)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise PuzzleError(f"--size {text!r} is not a size such as 6, or a range such as 4-9.")
        yield from range(int(match[1]), int(match[2] or match[1]) + 1)


def _levels(text: str | None) -> list[str | None]:
    if text is None:
        return [None]
    names = text.lower().replace(" ", "").split(",")
    return list(generating.LEVELS if names == ["all"] else names)


def _make(time_limit: float | None, order: Order) -> tuple[Order, Solution | Exception]:
    try:
        return order, generating.generate(budget=Budget.start(time_limit, 1), **order._asdict())
    except (LimitReached, PuzzleError) as error:
        return order, error


def _record(order: Order, board: Solution) -> str:
    asked = {name: value for name, value in order._asdict().items() if value is not None}
    made = {"puzzle": str(board.puzzle), "solution": board.to_json(), "level": order.level}
    return json.dumps({"id": order.id, **asked, **made})


def _page(order: Order, board: Solution, drawn: bool) -> str:
    """A drawing for people, or else the text form, with the command that makes it again."""
    if drawn:
        drawing = terminal.draw(board.puzzle, output.screen())
        return f"{board.puzzle.title}\n{drawing}\n{order.command}\n"
    return f"# id: {order.id}\n# {order.command}\n{board.puzzle}\n"


def _report_failure(order: Order, error: Exception, as_json: bool) -> Exit:
    timed_out = isinstance(error, LimitReached)
    message = f"{order.id}: {'the time limit ended the work.' if timed_out else error}"
    output.complain(message)
    if as_json:
        output.say(json.dumps({"id": order.id, "error": message}))
    return Exit.LIMIT if timed_out else Exit.BAD_INPUT
