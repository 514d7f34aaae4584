"""The public function that draws."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

from starcage._arguments import in_language
from starcage._drawing.booklet import Booklet
from starcage._drawing.panels import PAPERS, Caption, Edition, Panel
from starcage._drawing.sheets import Subject, sheet
from starcage._drawing.svg import svg
from starcage._solving import warn_if_none
from starcage._web.publishing import Unplayable, playable_page, stored_game
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.puzzle import Puzzle
from starcage_reading.files import replacing, require_own
from starcage_solvers.engines.answers import solve
from starcage_solvers.engines.budget import Budget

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
    subject: Subject | Iterable[Subject],
    path: str | os.PathLike[str],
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
) -> None:
    """Draw a puzzle, a solution or a diagnosis as `.svg` or `.png`, or any number as `.pdf`.

    A PDF is on `a4`, `a5` or `letter` paper, and has the answers at the back; a `book` also has a
    cover and chapters. In an `.html` file puzzles can be played. With `{n}` in the path, each
    gets a numbered file. `captions` has a `title` or a `level` for each in turn, and `rules` is
    a text to print in place of ours. Each answer may take `time_limit` seconds to find.
    """
    with in_language(language):
        edition = Edition(title, paper.lower(), rules, book, subtitle)
        format = checked_format(path, edition)
        panels = {}
        for number, one in enumerate(subject if isinstance(subject, Iterable) else [subject], 1):
            if not isinstance(one, Subject):
                raise TypeError("expected puzzles, solutions or diagnoses: see starcage.parse.")
            caption = Caption.of("", captions[number - 1]) if captions[number - 1 :] else Caption()
            budget = Budget.start(time_limit)
            try:
                panel = panels[number] = panel_of(one, caption, format, answers, budget)
            except Unplayable as why:  # A private class, which a pickle must not name.
                raise PuzzleError(str(why)) from None
            if panel.result:
                warn_if_none(panel.puzzle, panel.result.verdict, budget)
        check_count(len(panels), path, format)
        save(panels, path, format, edition)


def panel_of(
    subject: Subject, caption: Caption, format: str, answers: bool, budget: Budget
) -> Panel:
    """With what the format needs beside it: a game to play, or the answer."""
    if format == "html":
        if not isinstance(subject, Puzzle):
            raise PuzzleError(say("book.only_puzzles"))
        return Panel(subject, caption, game=stored_game(subject, budget))
    if answers and format == "pdf" and isinstance(subject, Puzzle):
        return Panel(subject, caption, solve(subject, budget))
    return Panel(subject, caption)


def checked_format(path: str | os.PathLike[str], edition: Edition) -> str:
    """The format that the file's name asks for. What is bound to fail fails here, before work."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise PuzzleError(say("book.no_format", path=path))
    if edition.paper not in PAPERS:
        raise PuzzleError(say("book.no_paper", paper=edition.paper))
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
