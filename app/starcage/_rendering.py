"""The public function that draws."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from starcage._drawing import booklet
from starcage._drawing.booklet import PAPERS, Panel
from starcage._drawing.sheets import Subject, puzzle_of, sheet
from starcage._solving import solve
from starcage._web.publishing import playable_page, stored_game
from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.files import replacing
from starcage_models.core.puzzle import Puzzle
from starcage_models.drawing.svg import svg
from starcage_solvers.engines.budget import Budget

FORMATS = ("svg", "png", "pdf", "html")
FOR_ONE = ("svg", "png")
ONLY_PUZZLES = "an .html file holds puzzles to play, and no solution or diagnosis."


def render(
    subject: Subject | Iterable[Subject],
    path: str | os.PathLike[str],
    *,
    title: str = "",
    paper: str = "a4",
    answers: bool = True,
    time_limit: float | None = None,
) -> None:
    """Draw a puzzle, a solution or a diagnosis as `.svg` or `.png`, or any number as `.pdf`.

    A PDF is on `a4` or `letter` paper, and has the answers at the back. In an `.html` file, any
    number of puzzles can be played. Each answer may take `time_limit` seconds to find.
    """
    format = checked_format(path, paper)
    panels = []
    for one in subject if isinstance(subject, Iterable) else [subject]:
        if not isinstance(one, Subject):
            raise TypeError("expected puzzles, solutions or diagnoses: see starcage.parse.")
        if format == "html":
            if not isinstance(one, Puzzle):
                raise PuzzleError(ONLY_PUZZLES)
            panels.append(Panel("", one, game=stored_game(one, Budget.start(time_limit))))
        elif answers and format == "pdf" and isinstance(one, Puzzle):
            panels.append(Panel("", one, solve(one, time_limit=time_limit)))
        else:
            panels.append(Panel("", one))
    check_count(len(panels), format)
    with replacing(path) as file:
        write(panels, file, format, title, paper)


def checked_format(path: str | os.PathLike[str], paper: str) -> str:
    """The format that the file's name asks for. What is bound to fail fails here, before work."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise PuzzleError(
            f"can't tell what to make of {path}: end it in .svg, .png, .pdf or .html."
        )
    if paper.lower() not in PAPERS:
        raise PuzzleError(f"there is no paper {paper!r}: use {' or '.join(PAPERS)}.")
    if format in ("png", "pdf"):
        require_extra("render", "matplotlib")
    return format


def check_count(count: int, format: str) -> None:
    if count == 0:
        raise PuzzleError("there is nothing to draw, so no file was written.")
    if count > 1 and format in FOR_ONE:
        raise PuzzleError(f"a .{format} file holds one puzzle, but there are more: write a .pdf.")


def write(panels: Sequence[Panel], file: BinaryIO, format: str, title: str, paper: str) -> None:
    if format == "pdf":
        from starcage._drawing.plotting import write_pdf

        title = title or "Puzzles"
        write_pdf(booklet.pages(panels, title, paper.lower()), title, file)
        return
    if format == "html":
        file.write(playable_page([(p.name, p.game) for p in panels], title).encode())
        return
    [panel] = panels
    drawing = sheet(panel.subject, title, panel.caveat)
    if format == "png":
        from starcage._drawing.plotting import write_png

        write_png(drawing, file)
    else:
        file.write(svg(drawing, title or puzzle_of(panel.subject).title).encode())
