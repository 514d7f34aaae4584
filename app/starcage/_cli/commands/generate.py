"""`starcage generate`."""

import json
import re
import shlex
import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from starcage._cli import batch, output
from starcage._cli.batch import Report
from starcage._cli.options import Jobs, Json, Running, Scheduler, TimeLimit
from starcage._cli.output import Exit
from starcage._cli.progress import Progress
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_models.drawing import terminal
from starcage_models.drawing.terminal import Screen
from starcage_solvers.generation import generating
from starcage_solvers.generation.generating import Request

_LEVELS = f"{', '.join(generating.LEVELS)}, or all."
_FEEDING = "Add `| starcage solve -` or `> boards.txt` to use boards in other commands."


class Order(NamedTuple):
    """All that is needed to make one board again."""

    request: Request
    seed: int

    @property
    def options(self) -> dict[str, Any]:
        """Those that were asked for."""
        every = {**self.request._asdict(), "seed": self.seed}
        return {name: x for name, x in every.items() if x is not None and x is not False}

    @property
    def id(self) -> str:
        kind, size, stars, level, grade, *_ = self.request
        parts = kind, size, stars and f"{stars}star", level, grade and f"grade{grade}"
        return "-".join(map(str, [*filter(None, parts), self.seed]))

    @property
    def command(self) -> str:
        words = ["starcage", "generate", self.request.kind]
        for name, value in list(self.options.items())[1:]:
            words += [f"--{name.replace('_', '-')}", *[str(value)] * (value is not True)]
        return shlex.join(words)


def command(
    kind: Annotated[str, Argument(metavar="KIND", help="stardoku or calcudoku")],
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
    operators: Annotated[
        str | None,
        Option(metavar="SIGNS", help="Some of + - * / mod ^ |. By default, the level's."),
    ] = None,
    hide_operators: Annotated[bool, Option("--hide-operators", help="Print only targets.")] = False,
    first_digit: Annotated[int | None, Option(metavar="N", help="0, or else 1.")] = None,
    number: Annotated[int, Option(min=1, metavar="N", help="For each size and level.")] = 1,
    seed: Annotated[int | None, Option(metavar="N", help="By default, a random one.")] = None,
    time_limit: TimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> Exit:
    """Make new puzzles that have one solution."""
    sizes = [generating.generator(kind).USUAL_SIZE] if size is None else _sizes(size)
    requests = [
        generating.validated(
            Request(kind, rows, stars, name, grade, operators, hide_operators, first_digit)
        )
        for rows, name in product(sizes, _levels(level))
    ]
    seeds = generating.seeds(generating.random_seed() if seed is None else seed)
    orders = (Order(request, next(seeds)) for request in requests for _ in range(number))
    running = Running(time_limit, 1, jobs, scheduler)
    drawn = output.screen() if sys.stdout.isatty() and not as_json else None
    work = partial(_fill, running, as_json, drawn)
    status = batch.deliver(
        work, orders, lambda order: order.id, running, as_json, Progress(len(requests) * number)
    )
    if drawn:
        output.say(_FEEDING)
    return status


def _sizes(text: str) -> Iterator[int]:
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,3})(?:[-–]([0-9]{1,3}))?\s*", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise PuzzleError(f"--size {text!r} is not a size such as 6, or a range such as 4-9.")
        yield from range(int(match[1]), int(match[2] or match[1]) + 1)


def _levels(text: str | None) -> list[str | None]:
    if text is None:
        return [None]
    names = text.lower().replace(" ", "").split(",")
    return list(generating.LEVELS if names == ["all"] else names)


def _fill(running: Running, as_json: bool, drawn: Screen | None, order: Order) -> Report:
    def make() -> Report:
        board = generating.generate(order.request, order.seed, running.budget())
        return Report(_record(order, board) if as_json else _page(order, board, drawn))

    return batch.attempt(make, order.id, as_json)


def _record(order: Order, board: Solution) -> str:
    made = {"puzzle": str(board.puzzle), "solution": board.to_json(), "level": order.request.level}
    return json.dumps({"id": order.id, **order.options, **made})


def _page(order: Order, board: Solution, drawn: Screen | None) -> str:
    """A drawing for people, or else the text form, with the command that makes it again."""
    if drawn:
        drawing = terminal.draw(board.puzzle, drawn)
        return f"{board.puzzle.title}\n{drawing}\n{order.command}\n"
    return f"# id: {order.id}\n# {order.command}\n{board.puzzle}\n"
