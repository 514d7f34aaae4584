"""The public function that draws."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from io import BytesIO, TextIOBase
from pathlib import Path
from typing import BinaryIO

from starcage._arguments import HoldsPuzzle, in_language, puzzle_of
from starcage._drawing.booklet import Booklet
from starcage._drawing.levels import level_of
from starcage._drawing.panels import MOST_PER_PAGE, Caption, Chapters, Edition, Panel
from starcage._drawing.paper import paper_size
from starcage._drawing.sheets import Subject, sheet
from starcage._drawing.svg import svg
from starcage._solving import warn_if_none
from starcage._web.publishing import Unplayable, playable_page, stored_game
from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError, require_extra, whole_number
from starcage_models.core.puzzle import Puzzle
from starcage_reading.files import replacing, require_own
from starcage_solvers.engines.answers import solve
from starcage_solvers.engines.budget import Budget, LimitReached

FORMATS = ("svg", "png", "pdf", "html")
FOR_ONE = ("svg", "png")
NUMBER = "{n}"

_MARKS = {
    "svg": rb'\A<svg [^>]* role="img" [^>]* stroke-linecap="square" font-family="DejaVu Sans, Verd',
    "png": rb"tEXtSoftware\0starcage",
    "pdf": rb"/Creator \(starcage\)",
    "html": rb'<script type="application/json" id="book">\{"title":',
}
"""What tells a file that `write` made from any other."""


def render(
    subject: Subject | HoldsPuzzle | Iterable[Subject | HoldsPuzzle],
    path: str | os.PathLike[str] | BinaryIO,
    *,
    title: str = "",
    paper: str = "a4",
    answers: bool = True,
    time_limit: float | None = None,
    book: bool = False,
    subtitle: str = "",
    language: str = "en",
    rules: str | None = None,
    captions: Sequence[Mapping[str, str]] = (),
    per_page: int | None = None,
    chapters: str | None = None,
    format: str | None = None,
) -> None:
    """Draw a puzzle, a solution or a diagnosis as `.svg` or `.png`, or any number as `.pdf`.

    A PDF is on `a4`, `a5` or `letter` paper, or on a size such as `6x9in`, and has the answers at
    the back. A `book` also has a cover and `chapters`, by `level`, `size`, `kind` or `none`.
    In an `.html` file puzzles can be played. With `{n}` in the path, each gets a numbered file.
    `captions` has a `title` or a `level` for each in turn, and `rules` is a text to print in place
    of ours. Each puzzle's answer and level may take `time_limit` seconds to find.

    `path` may be an open binary file. Unless its name or `format` says otherwise, it gets an SVG
    of one puzzle, and a PDF of a list or a book.
    """
    with in_language(language):
        edition = Edition(title, paper, rules, book, subtitle, per_page, chapters)
        if isinstance(path, str | os.PathLike):
            name, usual = os.fspath(path), ""
        else:
            name = _name_of(path)
            usual = "pdf" if book or isinstance(subject, Iterable) else "svg"
        format = checked_format(name, edition, format or ("" if Path(name).suffix else usual))
        panels = {}
        for number, one in enumerate(subject if isinstance(subject, Iterable) else [subject], 1):
            one = puzzle_of(one) if isinstance(one, HoldsPuzzle) else one
            if not isinstance(one, Subject):
                raise TypeError("expected puzzles, solutions or diagnoses: see starcage.parse.")
            caption = Caption.of("", captions[number - 1]) if captions[number - 1 :] else Caption()
            budget = Budget.start(time_limit)
            try:
                panel = panels[number] = panel_of(one, caption, format, answers, edition, budget)
            except Unplayable as why:  # A private class, which a pickle must not name.
                raise PuzzleError(str(why)) from None
            if panel.result:
                warn_if_none(panel.puzzle, panel.result.verdict, budget)
        if isinstance(path, str | os.PathLike):
            check_count(len(panels), path, format)
            save(panels, path, format, edition)
        else:
            check_count(len(panels), "", format)
            write([*panels.values()], whole := BytesIO(), format, edition)
            path.write(whole.getvalue())  # So a failure leaves nothing half written.


def _name_of(file: BinaryIO) -> str:
    if isinstance(file, TextIOBase) or not hasattr(file, "write"):
        raise TypeError(f"expected a path or a file opened with 'wb', not {type(file).__name__}.")
    return str(getattr(file, "name", ""))


def panel_of(
    subject: Subject, caption: Caption, format: str, answers: bool, edition: Edition, budget: Budget
) -> Panel:
    """With what the format needs beside it: a game to play, or the answer and the level."""
    if format == "html":
        if not isinstance(subject, Puzzle):
            raise PuzzleError(say("book.only_puzzles"))
        return Panel(subject, caption, game=stored_game(subject, budget))
    if format != "pdf" or not isinstance(subject, Puzzle):
        return Panel(subject, caption)
    result = solve(subject, budget) if answers else None
    if edition.is_graded and not caption.level:
        try:
            caption = replace(caption, level=level_of(subject, result, budget))
        except LimitReached:
            return Panel(subject, caption, result, is_grading_cut_short=True)
    return Panel(subject, caption, result)


def checked_format(path: str | os.PathLike[str], edition: Edition, asked: str = "") -> str:
    """That which is asked, or else the name's. What is bound to fail fails here, before work."""
    format = (asked or Path(path).suffix).lower().removeprefix(".")
    if format not in FORMATS and asked:
        raise PuzzleError(say("book.unknown_format", format=asked, known=either(FORMATS)))
    if format not in FORMATS:
        raise PuzzleError(say("book.no_format", path=path))
    paper_size(edition.paper)
    if edition.chapters not in (None, *Chapters):
        raise PuzzleError(say("book.no_chapters", by=edition.chapters, known=either(Chapters)))
    per_page = 1 if edition.per_page is None else whole_number(edition.per_page, "book.per_page")
    if not 1 <= per_page <= MOST_PER_PAGE:
        raise PuzzleError(say("book.odd_per_page", asked=per_page, most=MOST_PER_PAGE))
    if (edition.per_page or edition.chapters) and format != "pdf":
        raise PuzzleError(say("book.no_pages", format=format))
    if edition.is_book and format != "pdf":
        raise PuzzleError(say("book.not_a_pdf", format=format))
    if format in ("png", "pdf"):
        require_extra("render", "matplotlib")
    return format


def check_count(count: int, path: str | os.PathLike[str], format: str) -> None:
    if count == 0:
        raise PuzzleError(say("book.nothing_to_draw"))
    if count > 1 and format in FOR_ONE and NUMBER not in os.fspath(path):
        raise PuzzleError(say("book.holds_one", format=format))


def files_for(panels: Mapping[int, Panel], path: str | os.PathLike[str]) -> dict[str, list[Panel]]:
    """The panels have their places in the input, so that a file's number says which it is."""
    name, digits = os.fspath(path), len(str(max(panels)))
    if NUMBER not in name:
        return {name: list(panels.values())}
    return {name.replace(NUMBER, f"{n:0{digits}}"): [panel] for n, panel in panels.items()}


def save(
    panels: Mapping[int, Panel], path: str | os.PathLike[str], format: str, edition: Edition
) -> None:
    def is_own(old: Path) -> bool:
        return bool(re.search(_MARKS[format], old.read_bytes()))

    files = files_for(panels, path)
    if NUMBER in os.fspath(path):  # The user has not named these files, and may not think of them.
        require_own(map(Path, files), is_own, say("book.a_drawing"))
    for name, contents in files.items():
        with replacing(name) as file:
            write(contents, file, format, edition)


def write(panels: Sequence[Panel], file: BinaryIO, format: str, edition: Edition) -> None:
    if format == "pdf":
        from starcage._drawing.plotting import write_pdf

        booklet = Booklet(panels, edition)
        write_pdf(booklet.pages(), booklet.title, file)
    elif format == "html":
        games = [
            {"name": x.caption.title or x.caption.id, "level": x.caption.level, **x.game}
            for x in panels
        ]
        file.write(playable_page(games, edition.title).encode())
    else:
        [panel] = panels
        title, level = edition.title or panel.caption.title, panel.caption.printed_level
        drawing = sheet(panel.subject, title, level, panel.caveat)
        if format == "png":
            from starcage._drawing.plotting import write_png

            write_png(drawing, file)
        else:
            file.write(svg(drawing, title or panel.puzzle.title).encode())
