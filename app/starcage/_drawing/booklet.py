"""Pages of puzzles, with the rules in front and the answers at the back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from starcage._drawing.sheets import GAP, TEXT_SIZE, Subject, body, puzzle_of, warning
from starcage_models.core.board import Board
from starcage_models.drawing.figure import heading
from starcage_models.drawing.shapes import MUTED, Drawing, Text, paragraph, shelves, stacked
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.result import Result, Verdict

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 48
HEADING = 36

CAVEATS = {
    Verdict.MULTIPLE: "One of several solutions.",
    Verdict.NONE: "There is no solution.",
    Verdict.SOLVED: "This is a solution; there may be more.",
    Verdict.UNKNOWN: "No solution was found within the time limit.",
}


@dataclass(frozen=True)
class Panel:
    name: str
    subject: Subject
    result: Result | None = None
    """For the answers at the back."""
    caveat: str = ""
    game: Mapping[str, Any] = field(default_factory=dict)
    """For a page on which it is played."""


def pages(panels: Sequence[Panel], title: str, paper: str) -> Iterator[Drawing]:
    page_width, page_height = PAPERS[paper]
    room = Drawing(page_width - 2 * MARGIN, page_height - 2 * MARGIN)
    numbered = list(enumerate(panels, 1))
    puzzles: Iterable[list[Drawing]] = (_puzzle(n, panel, room) for n, panel in numbered)
    answers = [_answer(n, panel, panel.result, room) for n, panel in numbered if panel.result]
    sections = [(_front(panels, title, room.width), puzzles)]
    if answers:
        sections.append((_banner("Answers", room.width), answers))
    contents = (page for top, blocks in sections for page in _filled(top, blocks, room))
    for number, content in enumerate(contents, 1):
        footer = Text(page_width / 2, page_height - 28, str(number), 8, "middle", MUTED)
        yield Drawing(page_width, page_height, [*content.at(MARGIN, MARGIN), footer])


def _banner(title: str, width: float) -> Drawing:
    return stacked(heading(title, "", width, size=20))


def _front(panels: Sequence[Panel], title: str, width: float) -> Drawing:
    lines = [_banner(title, width)]
    to_solve = (panel.subject for panel in panels if panel.subject is puzzle_of(panel.subject))
    for rules in dict.fromkeys(
        text for subject in to_solve for text in puzzle_of(subject)._instructions
    ):
        lines += [*paragraph(rules, width, TEXT_SIZE - 1, MUTED), Drawing(width, 3)]
    return stacked(lines)


def _puzzle(number: int, panel: Panel, room: Drawing) -> list[Drawing]:
    """Four, two or one to a page, whichever leaves room to write."""
    puzzle, tallest = puzzle_of(panel.subject), room.height / 2 - HEADING - GAP / 2
    widths = [_column(room, 2), *[tallest] * isinstance(puzzle, Board), room.width]
    width = next((w for w in widths if w >= 0.9 * puzzle._natural_width), room.width)
    if isinstance(panel.subject, Diagnosis) and panel.subject.repair:
        width = room.width
    lines = heading(f"{number}. {puzzle.title}", panel.name, width)
    return lines + body(panel.subject, width) + warning(panel.caveat, width)


def _answer(number: int, panel: Panel, result: Result, room: Drawing) -> list[Drawing]:
    puzzle = puzzle_of(panel.subject)
    widths = [_column(room, columns) for columns in (3, 2, 1)]
    width = next((w for w in widths if w >= 0.42 * puzzle._natural_width), room.width)
    lines = heading(f"{number}. {panel.name or puzzle.title}", "", width, size=9)
    if result.solutions:
        lines += body(result.solutions[0], width, brief=True)
    return lines + warning(CAVEATS.get(result.verdict, ""), width)


def _column(room: Drawing, columns: int) -> float:
    return (room.width + GAP) / columns - GAP


def _filled(top: Drawing, blocks: Iterable[list[Drawing]], room: Drawing) -> Iterator[Drawing]:
    """Pages with the blocks in reading order, below `top` on the first one."""
    first_room = room.height - top.height - GAP
    pieces = (piece for strips in blocks for piece in _pieces(strips, first_room))
    shapes, y = list(top.shapes), top.height + GAP / 2
    for row in shelves(pieces, room.width, GAP):
        if y + row.height > room.height:
            yield Drawing(room.width, room.height, shapes)
            shapes, y = [], 0
        shapes += row.at((room.width - row.width) / 2, y)
        y += row.height + GAP
    yield Drawing(room.width, room.height, shapes)


def _pieces(strips: list[Drawing], height: float) -> Iterator[Drawing]:
    """A block stays in one piece, unless it is taller than a page."""
    piece: list[Drawing] = []
    for strip in strips:
        if piece and sum(other.height for other in piece) + strip.height > height:
            yield stacked(piece)
            piece = []
        piece.append(strip)
    yield stacked(piece)
