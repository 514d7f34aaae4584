"""Sorting puzzles into chapters."""

from collections.abc import Sequence
from math import inf

from starcage._drawing.panels import Chapters, Panel
from starcage._drawing.puzzles import natural_width
from starcage._drawing.variants import bare_title
from starcage_common.messages import say
from starcage_models.core.board import Board
from starcage_solvers.generation.generating import LEVELS


def chapters_of(panels: Sequence[Panel], by: Chapters) -> dict[str, list[Panel]]:
    """By their names, in order. Puzzles that need equal room are together, which fills pages."""
    if by is Chapters.NONE:
        return {say("book.puzzles"): list(panels)}
    ranks = {level: rank for rank, level in enumerate(_levels(panels))}

    def order(panel: Panel) -> tuple[object, ...]:
        puzzle, level = panel.puzzle, ranks[panel.caption.level.lower()]
        sides = (puzzle.size, puzzle.height, puzzle.width) if isinstance(puzzle, Board) else (inf,)
        room = natural_width(puzzle) if isinstance(puzzle, Board) else inf
        first = {Chapters.LEVEL: level, Chapters.SIZE: sides, Chapters.KIND: puzzle.kind}[by]
        return first, room, puzzle.kind, sides, level

    chapters: dict[str, list[Panel]] = {}
    # Of `Tough` and `tough`, the first names the chapter.
    names = {(name := _name(panel, by)).lower(): name for panel in reversed(panels)}
    unnamed = say("book.more_puzzles" if len(names) > 1 else "book.puzzles")
    for panel in sorted(panels, key=order):
        chapters.setdefault(names[_name(panel, by).lower()] or unnamed, []).append(panel)
    return chapters


def _levels(panels: Sequence[Panel]) -> list[str]:
    """Ours, the editor's numbers, the editor's words as they come, and last no level."""
    own = dict.fromkeys(panel.caption.level.lower() for panel in panels)
    numbers = sorted(filter(str.isdecimal, own), key=lambda number: (len(number), number))
    return [*dict.fromkeys([*LEVELS, *numbers, *filter(None, own)]), ""]


def _name(panel: Panel, by: Chapters) -> str:
    puzzle = panel.puzzle
    if by is Chapters.LEVEL:
        return panel.caption.printed_level
    if not isinstance(puzzle, Board):
        return bare_title(puzzle)
    return f"{puzzle.height}×{puzzle.width}" if by is Chapters.SIZE else puzzle.kind.title()
