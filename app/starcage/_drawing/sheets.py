"""A puzzle, a solution or a diagnosis, with the words that go with it."""

from collections.abc import Iterable

from starcage._drawing import findings
from starcage._drawing.figures import Marks, figure, natural_width
from starcage._drawing.shapes import (
    INK,
    MUTED,
    Drawing,
    Text,
    abreast,
    paragraph,
    stacked,
    text_width,
)
from starcage.models.puzzle import Board, Puzzle, Solution
from starcage.models.text import printable
from starcage.solvers.diagnosing import Diagnosis

Subject = Puzzle | Solution | Diagnosis

GAP = 24
TEXT_SIZE = 9


def puzzle_of(subject: Subject) -> Puzzle:
    return subject if isinstance(subject, Puzzle) else subject.puzzle


def sheet(subject: Subject, title: str = "", caveat: str = "") -> Drawing:
    """A picture that stands alone."""
    puzzle = puzzle_of(subject)
    width = 1.25 * natural_width(puzzle)
    if isinstance(subject, Diagnosis) and subject.repair and isinstance(puzzle, Board):
        width = 2 * width + GAP
    lines = heading(title, puzzle.title, width) if title else heading(puzzle.title, "", width)
    return stacked([*lines, *body(subject, width), *warning(caveat, width)], margin=12)


def heading(name: str, detail: str, width: float, size: float = 11) -> list[Drawing]:
    """A line for each, so that the figures below the headings line up."""
    lines = [_one_line(name, width, size, INK, bold=True)]
    if detail:
        lines.append(_one_line(detail, width, 0.8 * size, MUTED))
    return [*lines, Drawing(width, 0.4 * size)]


def _one_line(text: str, width: float, size: float, colour: str, bold: bool = False) -> Drawing:
    """A long text shrinks a little, and then loses its end."""
    text = printable(text[:400])
    fitted = max(0.7 * size, min(size, width / (text_width(text, 1, bold) + 0.01)))
    while text_width(text, fitted, bold) > width:
        text = text[:-2] + "…"
    return Drawing(width, 1.4 * size, [Text(0, size, text, fitted, "start", colour, bold)])


def warning(text: str, width: float) -> list[Drawing]:
    return [Drawing(width, 3), *paragraph(text, width, TEXT_SIZE - 1, bold=True)] if text else []


def body(subject: Subject, width: float, brief: bool = False) -> list[Drawing]:
    if isinstance(subject, Diagnosis):
        return _report(subject, width)
    if isinstance(subject, Solution):
        filled = dict(zip(subject.puzzle.cells, subject.values, strict=True))
        return figure(subject.puzzle, width, Marks(filled, brief=brief))
    return figure(subject, width, Marks())


def _report(found: Diagnosis, width: float) -> list[Drawing]:
    marks = Marks(findings.filled(found), findings.marked(found), found.conflict, named=True)
    changed = Marks(shaded={cell for c in found.changes for cell in c.cells}, named=True)
    text = _text(findings.sentences(found, "that are shaded"), width)
    if not found.repair:
        return [*figure(found.puzzle, width, marks), *text]
    if not isinstance(found.puzzle, Board):
        after = figure(found.repair, width, changed)
        return [*figure(found.puzzle, width, marks), *text, Drawing(width, TEXT_SIZE), *after]
    half = (width - GAP) / 2
    panels = ("As it is", found.puzzle, marks), ("Repaired", found.repair, changed)
    pair = [stacked([*_text([name], half), *figure(p, half, m)]) for name, p, m in panels]
    return [abreast(pair, GAP), *text]


def _text(sentences: Iterable[str], width: float) -> list[Drawing]:
    lines = (line for sentence in sentences for line in paragraph(sentence, width, TEXT_SIZE))
    return [Drawing(width, TEXT_SIZE), *lines]
