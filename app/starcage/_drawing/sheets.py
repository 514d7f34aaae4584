"""A puzzle, a solution or a diagnosis, with the words that go with it."""

from collections.abc import Iterable

from starcage._drawing import board_figure, findings
from starcage._drawing.figure import Overlay, standalone
from starcage._drawing.puzzles import breadth, figure, fitting_title, own_rules, standalone_width
from starcage._drawing.shapes import Drawing, abreast, paragraph, stacked
from starcage_common.messages import say
from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.diagnosis.diagnosing import Diagnosis

Subject = Puzzle | Solution | Diagnosis

GAP = 24
TEXT_SIZE = 9


def puzzle_of(subject: Subject) -> Puzzle:
    return subject if isinstance(subject, Puzzle) else subject.puzzle


def sheet(subject: Subject, title: str, level: str, caveat: str) -> Drawing:
    """A picture that stands alone."""
    puzzle = puzzle_of(subject)
    width = standalone_width(puzzle)
    if isinstance(subject, Diagnosis) and subject.repair and isinstance(puzzle, Board):
        strips, width = body(subject, 2 * width + GAP), 2 * width + GAP
    else:
        strips, width = body(subject, width), breadth(puzzle, width)
    name, *details = filter(None, (title, fitting_title(puzzle, width), level))
    return standalone(strips + warning(caveat, width), width, name, " · ".join(details))


def warning(text: str, width: float) -> list[Drawing]:
    return [Drawing(width, 3), *paragraph(text, width, TEXT_SIZE - 1, bold=True)] if text else []


def body(subject: Subject, width: float, brief: bool = False) -> list[Drawing]:
    if isinstance(subject, Diagnosis):
        return _report(subject, width)
    if isinstance(subject, Solution):
        filled = dict(zip(subject.puzzle.cells, subject.values, strict=True))
        return figure(subject.puzzle, width, Overlay(filled, brief=brief))
    return figure(subject, width, Overlay())


def _report(found: Diagnosis, width: float) -> list[Drawing]:
    filled, marked, heat = findings.filled(found), findings.marked(found), findings.heat(found)
    overlay = Overlay(filled, marked, found.conflict, named=True, heat=heat)
    changed = Overlay(shaded={cell for c in found.changes for cell in c.cells}, named=True)
    text = _text(findings.sentences(found), width if found.repair else breadth(found.puzzle, width))
    if not found.repair:
        return [*figure(found.puzzle, width, overlay), *text]
    if not isinstance(found.puzzle, Board):
        after = figure(found.repair, width, changed)
        return [*figure(found.puzzle, width, overlay), *text, Drawing(width, TEXT_SIZE), *after]
    assert isinstance(found.repair, Board)
    half = (width - GAP) / 2
    before = board_figure.figure(found.puzzle, half, overlay)
    after = board_figure.figure(found.repair, half, changed)
    before = [*_text([say("findings.as_it_is")], before[0].width), *before]
    after = [*_text([say("findings.repaired")], after[0].width), *after]
    both = abreast([stacked(before), stacked(after)], GAP)
    return [both, *own_rules(found.puzzle, width), *text]


def _text(sentences: Iterable[str], width: float) -> list[Drawing]:
    lines = (line for sentence in sentences for line in paragraph(sentence, width, TEXT_SIZE))
    return [Drawing(width, TEXT_SIZE), *lines]
