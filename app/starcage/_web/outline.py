"""A puzzle as the page draws it: its text form, and a grid with a label for each cell."""

from functools import singledispatch
from typing import Any

import starcage
from starcage.models.calcudoku.puzzle import Calcudoku
from starcage.models.puzzle import BLOCKED, Board, Puzzle
from starcage.models.stardoku.puzzle import Stardoku
from starcage.models.words.puzzle import Words


def outline(puzzle: Puzzle) -> dict[str, Any]:
    # The page sends this text back, so steps and conflicts will use the labels that it has.
    text = str(puzzle)
    return {"kind": puzzle.kind, "text": text} | _drawing(starcage.parse(text, kind=puzzle.kind))


@singledispatch
def _drawing(puzzle: Puzzle) -> dict[str, Any]:
    raise NotImplementedError(puzzle.kind)


@_drawing.register
def _(puzzle: Stardoku) -> dict[str, Any]:
    return {"grid": _grid(puzzle, puzzle.labels), "stars": puzzle.stars}


@_drawing.register
def _(puzzle: Calcudoku) -> dict[str, Any]:
    clues = {label: cage.clue for label, cage in zip(puzzle.labels, puzzle.cages, strict=True)}
    return {"grid": _grid(puzzle, puzzle.labels), "clues": clues}


@_drawing.register
def _(puzzle: Words) -> dict[str, Any]:
    return {"grid": [list(word) for word in puzzle.words], "properties": puzzle.properties}


def _grid(board: Board, labels: tuple[str, ...]) -> list[list[str | None]]:
    flat = [None if group == BLOCKED else labels[group] for group in board.layout]
    return [flat[start : start + board.size] for start in range(0, len(flat), board.size)]
