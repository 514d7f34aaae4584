"""`starcage generate`."""

import json
import re
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice, product
from math import prod
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from starcage._arguments import asked_words, word_list
from starcage._cli import batch, output, sweeps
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
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_reading.calcudoku.digits import listed_digits
from starcage_reading.sources import file_lines, read_text
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation import generating, numbering
from starcage_solvers.generation.designs import size_text
from starcage_solvers.generation.generating import DRAFT_PARAMETERS, Request
from starcage_solvers.generation.repeats import fingerprint
from starcage_solvers.hints import scoring

_LEVELS = f"{', '.join(generating.LEVELS)}, or all."
_FLAGS = {"with_words": "with", "score_range": "score"}
_IN_THE_PUZZLE = "digits", "boxes", "no_repeats", "region_stars", "no_regions"
"""Options that a record leaves to its `puzzle`: as keys, a reader would take them for rules."""

REPEATS = 300
"""After so many in a row, there seem to be no more puzzles."""
REPEATS_BEFORE_LISTING = 10
MOST_COMBINATIONS = 10_000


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
        return f"{self.group}-{self.seed}"

    @property
    def group(self) -> str:
        """The name of all boards with this request."""
        kind, size, stars, level, grade, *_ = self.request
        shape = size and size_text(size)
        parts = kind, shape, stars and f"{stars}star", level, grade and f"grade{grade}"
        asked = self.request.asked
        drafted = [f"{x.split('_')[0]}{asked[x]}" for x in DRAFT_PARAMETERS if x in asked]
        named = filter(None, [*parts, self.request.draft and "draft", *drafted])
        return "-".join(map(str, named))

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

    def __init__(self, fill: Callable[[Order], Report], running: Running, as_json: bool) -> None:
        self.fill, self.running, self.as_json = fill, running, as_json
        self.seen: set[bytes] = set()
        self.made = Counter[str]()
        self.listed: dict[str, Iterator[int]] = {}
        """The seeds that are left for a group whose draws only repeat."""
        self.budget = Budget()
        """For those lists, which get the time limit anew for each puzzle."""
        self.exhausted: dict[str, Request] = {}

    def without_repeat(self, report: Report) -> Report:
        if not report.product:
            return report
        order: Order = report.product[0]
        return batch.attempt(partial(self._new, order, report), order.id, self.as_json)

    def _new(self, order: Order, report: Report) -> Report:
        others = self._other_seeds(order)
        while report.product and report.product[1] in self.seen:
            if (seed := next(others, None)) is None:
                self.exhausted[order.group] = order.request
                return Report("")
            report = self.fill(order._replace(seed=seed))
        if report.product:
            self.seen.add(report.product[1])
            self.made[order.group] += 1
        else:
            self.listed.pop(order.group, None)  # It would go on without the one that failed.
        return report

    def _other_seeds(self, order: Order) -> Iterator[int]:
        """Random ones, and once those only repeat, one for each puzzle that can be listed."""
        if order.group not in self.listed:
            repeats = REPEATS_BEFORE_LISTING if numbering.lister(order.request) else REPEATS
            yield from islice(generating.seeds(order.seed), 1, 1 + repeats)
            self.listed[order.group] = numbering.every_seed(order.request, self.budget)
        self.budget.deadline = self.running.budget().deadline
        try:
            # Not `yield from`, which would close the list along with this generator.
            while (seed := next(self.listed[order.group], None)) is not None:
                yield seed
        except LimitReached:
            del self.listed[order.group]  # Its end would pass for the end of the puzzles.
            raise

    def shortfalls(self, number: int) -> Iterator[Report]:
        for group, request in self.exhausted.items():
            code = (
                "generating.no_more" if numbering.lister(request) else "commands.generate_too_few"
            )
            said = say(code, name=group, number=number, made=self.made[group])
            yield Report.failure(group, said, self.as_json)


def command(
    kind: Annotated[str, Argument(metavar="KIND", help="stardoku, calcudoku or words")],
    size: Annotated[
        str | None,
        Option(metavar="N", help="Rows: 6, a rectangle 4x6, a range 4-9, or a list: 6,9."),
    ] = None,
    stars: Annotated[
        str | None,
        Option(metavar="N", help="In each row; or a range or list. By default, as usual."),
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
    draft: Annotated[
        bool, Option("--draft", help="Random boards, with any number of solutions or none.")
    ] = False,
    uneven: Annotated[
        str | None,
        Option(metavar="SHARE", help="How far a draft's regions differ in size, from 0 to 1."),
    ] = None,
    blocked_share: Annotated[
        str | None,
        Option(metavar="SHARE", help="Of a draft's cells: 0.2, a list, or a range 0-0.6:0.05."),
    ] = None,
    cage_size: Annotated[
        str | None, Option(metavar="N", help="The cells that a draft's cages grow to.")
    ] = None,
    wrong_share: Annotated[
        str | None, Option(metavar="SHARE", help="The chance that a draft's clue is made wrong.")
    ] = None,
    language: Language = None,
    number: Annotated[int, Option(min=1, metavar="N", help="For each combination of values.")] = 1,
    seed: Seed = None,
    time_limit: TimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> Exit:
    """Make new puzzles that have one solution, or random drafts.

    It can't make a puzzle with added rules, or with two sets of regions.
    """
    wanted = Request(
        *(kind, None, None, None, grade, operators, hide_operators, first_digit),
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
        draft=draft,
    )
    requests = _combinations(
        wanted,
        size=(size, sweeps.sizes),
        stars=(stars, sweeps.numbers),
        level=(level, _levels),
        uneven=(uneven, sweeps.shares),
        blocked_share=(blocked_share, sweeps.shares),
        cage_size=(cage_size, sweeps.numbers),
        wrong_share=(wrong_share, sweeps.shares),
    )
    files = {name: path for name, path in (("template", template), ("words", words)) if path}
    seeds = generating.seeds(generating.random_seed() if seed is None else seed)
    orders = (Order(request, next(seeds), files) for request in requests for _ in range(number))
    running = Running(time_limit, 1, jobs, scheduler)
    drawn = output.screen() if sys.stdout.isatty() and not as_json else None
    distinct = DistinctPuzzles(partial(_fill, running, as_json, drawn), running, as_json)
    progress = Progress(len(requests) * number)
    status = batch.deliver(
        distinct.fill, orders, attrgetter("id"), running, as_json, distinct.without_repeat, progress
    )
    for shortfall in distinct.shortfalls(number):
        status = max(status, batch.show(shortfall))
    if drawn:
        output.write(say("commands.generate_piping"))
    return status


def _combinations(
    wanted: Request, **options: tuple[str | None, Callable[[str], Iterable[Any]]]
) -> list[Request]:
    """A request for each combination of values. An option comes with the reader of its text."""
    values = {
        name: list(islice(read(text), MOST_COMBINATIONS + 1))
        for name, (text, read) in options.items()
        if text is not None
    }
    if prod(map(len, values.values())) > MOST_COMBINATIONS:
        raise PuzzleError(say("generating.too_many_combinations", most=MOST_COMBINATIONS))
    chosen = (dict(zip(values, choice, strict=True)) for choice in product(*values.values()))
    return [generating.validated(wanted._replace(**choice)) for choice in chosen]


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
    if not (sides := sweeps.rectangle(text)):
        raise PuzzleError(say("commands.not_boxes", text=text))
    return sides


def _levels(text: str) -> list[str]:
    names = text.lower().replace(" ", "").split(",")
    return list(generating.LEVELS if names == ["all"] else names)


def _fill(running: Running, as_json: bool, drawn: Screen | None, order: Order) -> Report:
    def make() -> Report:
        budget = running.budget()
        if order.request.draft:  # Repeats stay in, as to drop them would bias a sample.
            puzzle = generating.draft(order.request, order.seed, budget)
            return Report(_record(order, puzzle) if as_json else _page(order, puzzle, drawn))
        board = numbering.of_seed(order.request, order.seed, budget)
        if as_json:
            text = _record(order, board.puzzle, **_findings(order, board, budget))
        else:
            text = _page(order, board.puzzle, drawn)
        return Report(text, product=(order, fingerprint(board.puzzle)))

    return batch.attempt(make, order.id, as_json)


def _findings(order: Order, board: Solution, budget: Budget) -> dict[str, Any]:
    score = None
    with suppress(LimitReached):  # The puzzle is finished, and must come out.
        score = scoring.score(board.puzzle, budget)
    return {"solution": board.to_json(), "level": order.request.level, "score": score}


def _record(order: Order, puzzle: Puzzle, **findings: Any) -> str:
    options = {name: x for name, x in order.options.items() if name not in _IN_THE_PUZZLE}
    return json.dumps({"id": order.id, **options, "puzzle": str(puzzle), **findings})


def _page(order: Order, puzzle: Puzzle, drawn: Screen | None) -> str:
    """A drawing for people, or else the text form, with the command that makes it again."""
    if drawn:
        drawing = terminal.draw(puzzle, drawn)
        return f"{puzzle.title}\n{drawing}\n{order.command}\n"
    return f"# id: {order.id}\n# {order.command}\n{puzzle}\n"
