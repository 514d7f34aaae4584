"""`starcage generate`."""

import json
import re
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice, product
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from starcage._arguments import asked_words, word_list
from starcage._cli import batch, output
from starcage._cli.batch import Report
from starcage._cli.options import (
    Jobs,
    Json,
    Language,
    Running,
    Scheduler,
    Seed,
    TimeLimit,
    WordFile,
)
from starcage._cli.output import Exit
from starcage._cli.parameters import Argument, Option
from starcage._cli.progress import Progress
from starcage._drawing import terminal
from starcage._drawing.terminal import Screen
from starcage._generating import template_of
from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_reading.calcudoku.digits import listed_digits
from starcage_reading.sources import file_lines, read_text
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation import generating
from starcage_solvers.generation.designs import Size, size_text
from starcage_solvers.generation.generating import Request
from starcage_solvers.generation.repeats import fingerprint
from starcage_solvers.hints import scoring

_LEVELS = f"{', '.join(generating.LEVELS)}, or all."
_FLAGS = {"with_words": "with", "score_range": "score"}
_IN_THE_PUZZLE = "digits", "boxes", "no_repeats", "region_stars", "no_regions"
"""Options that a record leaves to its `puzzle`: as keys, a reader would take them for rules."""

REPEATS = 300
"""After so many in a row, there seem to be no more puzzles."""


class Order(NamedTuple):
    """All that is needed to make one board again."""

    request: Request
    seed: int
    files: Mapping[str, str]
    """Where the template and the words came from."""

    @property
    def options(self) -> dict[str, Any]:
        """Those that were asked for, as they are written."""
        options: dict[str, Any] = {**self.request.asked, **self.files, "seed": self.seed}
        if score := options.pop("score", None):
            options["score_range"] = "{}-{}".format(*score)
        for name in "size", "boxes":
            if isinstance(options.get(name), tuple):
                options[name] = size_text(options[name])
        if digits := options.get("digits"):
            options["digits"] = ",".join(map(str, digits))
        return options

    @property
    def id(self) -> str:
        kind, size, stars, level, grade, *_ = self.request
        shape = size and size_text(size)
        parts = kind, shape, stars and f"{stars}star", level, grade and f"grade{grade}"
        return "-".join(map(str, [*filter(None, parts), self.seed]))

    @property
    def command(self) -> str:
        words = ["starcage", "generate", self.request.kind]
        for name, value in list(self.options.items())[1:]:
            written = " ".join(value) if isinstance(value, tuple) else str(value)
            words += [
                f"--{_FLAGS.get(name, name).replace('_', '-')}",
                *[written] * (value is not True),
            ]
        return printable(shlex.join(words))


class DistinctPuzzles:
    """Keeps repeats out of a run. They are rare but among small boards, which are quick to make."""

    def __init__(self, fill: Callable[[Order], Report], as_json: bool) -> None:
        self.fill, self.as_json = fill, as_json
        self.seen: set[bytes] = set()
        self.made = Counter[str]()
        self.exhausted: list[str] = []

    def without_repeat(self, report: Report) -> Report:
        if not report.product:
            return report
        order: Order = report.product[0]
        group = order._replace(seed=0).id
        others = islice(
            generating.seeds(order.seed), 1, 1 + REPEATS * (group not in self.exhausted)
        )
        while report.product and report.product[1] in self.seen:
            if (seed := next(others, None)) is None:
                self.exhausted += [group] * (group not in self.exhausted)
                return Report("")
            report = self.fill(order._replace(seed=seed))
        if report.product:
            self.seen.add(report.product[1])
            self.made[group] += 1
        return report

    def shortfalls(self, number: int) -> Iterator[Report]:
        for group in self.exhausted:
            name = group.removesuffix("-0")
            said = say("commands.generate_too_few", name=name, number=number, made=self.made[group])
            yield Report.failure(name, said, self.as_json)


def command(
    kind: Annotated[str, Argument(metavar="KIND", help="stardoku, calcudoku or words")],
    size: Annotated[
        str | None,
        Option(metavar="N", help="Rows: 6, a rectangle 4x6, a range 4-9, or a list: 6,9."),
    ] = None,
    stars: Annotated[
        int | None,
        Option(min=1, metavar="N", help="In each row. By default, as usual for the size."),
    ] = None,
    region_stars: Annotated[
        int | None, Option(min=1, metavar="N", help="In each region. By default, as in a line.")
    ] = None,
    no_regions: Annotated[bool, Option("--no-regions", help="Block cells instead.")] = False,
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
    digits: Annotated[
        str | None, Option(metavar="LIST", help="A Calcudoku's own: 1,2,3,5,8 or -2..2.")
    ] = None,
    boxes: Annotated[
        str | None, Option(metavar="RxC", help="Boxes in which no digit repeats: 2x3.")
    ] = None,
    no_repeats: Annotated[bool, Option("--no-repeats", help="No digit repeats in a cage.")] = False,
    template: Annotated[
        str | None, Option(metavar="FILE", help="A grid of shapes to keep, with . in free cells.")
    ] = None,
    symmetry: Annotated[
        str | None, Option(metavar="NAME", help="Of the walls: rotate, or mirror for a Calcudoku.")
    ] = None,
    score: Annotated[
        str | None, Option(metavar="RANGE", help="The effort to solve it: 40-80, 100- or -30.")
    ] = None,
    words: WordFile = None,
    with_words: Annotated[
        list[str] | None, Option("--with", metavar="WORD", help="Must be in the sentence.")
    ] = None,
    language: Language = None,
    number: Annotated[int, Option(min=1, metavar="N", help="For each size and level.")] = 1,
    seed: Seed = None,
    time_limit: TimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> Exit:
    """Make new puzzles that have one solution.

    It can't make a puzzle with added rules, or with two sets of regions.
    """
    wanted = Request(
        *(kind, None, stars, None, grade, operators, hide_operators, first_digit),
        template=None if template is None else template_of(read_text(template)),
        symmetry=symmetry,
        score=None if score is None else _scores(score),
        words=word_list(words and file_lines(words)),
        with_words=asked_words(with_words),
        language=language,
        digits=None if digits is None else _digits(digits),
        boxes=None if boxes is None else _boxes(boxes),
        no_repeats=no_repeats,
        region_stars=region_stars,
        no_regions=no_regions,
    )
    requests = [
        generating.validated(wanted._replace(size=rows, level=name))
        for rows, name in product([None] if size is None else _sizes(size), _levels(level))
    ]
    files = {name: path for name, path in (("template", template), ("words", words)) if path}
    seeds = generating.seeds(generating.random_seed() if seed is None else seed)
    orders = (Order(request, next(seeds), files) for request in requests for _ in range(number))
    running = Running(time_limit, 1, jobs, scheduler)
    drawn = output.screen() if sys.stdout.isatty() and not as_json else None
    distinct = DistinctPuzzles(partial(_fill, running, as_json, drawn), as_json)
    progress = Progress(len(requests) * number)
    status = batch.deliver(
        distinct.fill, orders, attrgetter("id"), running, as_json, distinct.without_repeat, progress
    )
    for shortfall in distinct.shortfalls(number):
        status = max(status, batch.show(shortfall))
    if drawn:
        output.write(say("commands.generate_piping"))
    return status


def _scores(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{0,6})(?:([-–:,]|\.\.)([0-9]{0,6}))?\s*", text)
    if not match or not (match[1] or match[3]):
        raise PuzzleError(say("commands.not_a_score", text=text))
    return int(match[1] or 0), int(match[3] or 999_999 if match[2] else match[1])


def _digits(text: str) -> tuple[int, ...]:
    if not (digits := listed_digits(text)):
        raise PuzzleError(say("commands.not_digits", text=text))
    return tuple(digits)


def _boxes(text: str) -> tuple[int, int]:
    if not (sides := _rectangle(text)):
        raise PuzzleError(say("commands.not_boxes", text=text))
    return sides


def _rectangle(text: str) -> tuple[int, int] | None:
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*[xX×]\s*([0-9]{1,3})\s*", text)
    return (int(match[1]), int(match[2])) if match else None


def _sizes(text: str) -> Iterator[Size]:
    for part in text.split(","):
        if sides := _rectangle(part):
            yield sides
            continue
        match = re.fullmatch(r"\s*([0-9]{1,3})(?:[-–]([0-9]{1,3}))?\s*", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise PuzzleError(say("commands.not_a_size", text=text))
        yield from range(int(match[1]), int(match[2] or match[1]) + 1)


def _levels(text: str | None) -> list[str | None]:
    if text is None:
        return [None]
    names = text.lower().replace(" ", "").split(",")
    return list(generating.LEVELS if names == ["all"] else names)


def _fill(running: Running, as_json: bool, drawn: Screen | None, order: Order) -> Report:
    def make() -> Report:
        budget = running.budget()
        board = generating.generate(order.request, order.seed, budget)
        text = _record(order, board, budget) if as_json else _page(order, board, drawn)
        return Report(text, product=(order, fingerprint(board.puzzle)))

    return batch.attempt(make, order.id, as_json)


def _record(order: Order, board: Solution, budget: Budget) -> str:
    made = {"puzzle": str(board.puzzle), "solution": board.to_json(), "level": order.request.level}
    score = None
    with suppress(LimitReached):  # The puzzle is finished, and must come out.
        score = scoring.score(board.puzzle, budget)
    options = {name: x for name, x in order.options.items() if name not in _IN_THE_PUZZLE}
    return json.dumps({"id": order.id, **options, **made, "score": score})


def _page(order: Order, board: Solution, drawn: Screen | None) -> str:
    """A drawing for people, or else the text form, with the command that makes it again."""
    if drawn:
        drawing = terminal.draw(board.puzzle, drawn)
        return f"{board.puzzle.title}\n{drawing}\n{order.command}\n"
    return f"# id: {order.id}\n# {order.command}\n{board.puzzle}\n"
