"""One HTML file with a search tree in it. `static/tree.js` reads what is stored here."""

import gzip
import json
from array import array
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from starcage._drawing import puzzles, shapes
from starcage._drawing.figure import Overlay
from starcage._drawing.svg import svg
from starcage._tracing.recording import Ending, Node
from starcage._tracing.sentences import Narrator, outcome
from starcage._web import document
from starcage_common.messages import language, section
from starcage_common.text import printable, signed
from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.puzzle import Puzzle, Solution

STATIC = Path(__file__).parent / "static"
SENTENCE_WIDTH = 220
"""A sentence wraps early, so that its boxes come out large enough for candidates."""
ORIGINS = "start", "guess", "refuted", "learned", "restart", "implied"
COLUMNS = {
    "levels": "I",
    "origins": "B",
    "steps": "I",
    "failures": "I",
    "solutions": "I",
    "sizes": "H",
    "gaps": "H",
    "masks": "I",
}
"""Arrays by their type codes. `steps` and `failures` are numbers of notes; 0 is none. A node has
as many changes as its size, each a gap from the last changed place and that place's new mask."""


class Page:
    """A listener that keeps only what changes from node to node."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._narrator = puzzle, Narrator(puzzle)
        self._columns = {name: array(code) for name, code in COLUMNS.items()}
        self._notes: dict[tuple[str, tuple[int, ...]], int] = {("", ()): 0}
        """Sentences with the places that they light, each stored once."""

    def node(self, node: Node) -> None:
        step, changed, columns = node.step, node.changed, self._columns
        decided = step.decision.places if step.decision else ()
        failure = 0
        if step.failure:
            text, units = self._narrator.failure(step.failure)
            named = self._puzzle._places(cell for unit in units for cell in unit.cells)
            failure = self._note(text, named or step.failure.places)
        columns["levels"].append(step.level)
        columns["origins"].append(ORIGINS.index(step.origin))
        columns["steps"].append(self._note(self._narrator.step(step), decided))
        columns["failures"].append(failure)
        columns["sizes"].append(len(changed))
        columns["gaps"].extend(map(int.__sub__, changed, [0, *changed]))
        columns["masks"].extend(map(step.candidates.__getitem__, changed))

    def solution(self, node: int, _: Solution) -> None:
        self._columns["solutions"].append(node)

    def _note(self, text: str, places: Iterable[int]) -> int:
        return self._notes.setdefault((text[:], tuple(places)), len(self._notes))

    def html(self, name: str, ending: Ending, remarks: Iterable[str]) -> str:
        puzzle = self._puzzle
        width = puzzles.standalone_width(puzzle) if isinstance(puzzle, Board) else SENTENCE_WIDTH
        drawing = shapes.stacked(puzzles.figure(puzzle, width, Overlay(named=True)), margin=3)
        about = {
            "notes": [*self._notes],
            "origins": ORIGINS,
            "isCutOff": ending.cut_off is not None,
            "board": _board(puzzle, drawing),
        }
        stored = {key: _packed(column.tobytes()) for key, column in self._columns.items()}
        stored["about"] = _packed(json.dumps(about, separators=(",", ":")).encode())
        extent, verdict, counts = outcome(ending)
        texts = {
            "title": f"{name}: {puzzle.title}" if name else puzzle.title,
            "extent": extent,
            "verdict": " ".join([verdict, *remarks]),
            "counts": counts,
            "language": language.get(),
            "extent_class": "cut-off" if ending.cut_off else "",
        }
        entries = {
            key.removeprefix("page_"): text
            for key, text in section("trace", language.get()).items()
            if key.startswith("page_")
        }
        return Template(_read(STATIC / "index.html")).substitute(
            {key: escape(printable(text)) for key, text in (entries | texts).items()},
            head=_head(),
            figure=svg(drawing, puzzle.title),
            catalogue=document.inert_json({language.get(): entries}),
            stored=json.dumps(stored),
        )


def _board(puzzle: Puzzle, drawing: shapes.Drawing) -> dict[str, Any]:
    """What the page needs to write candidates on the drawing."""
    printed = [*puzzle._places(puzzle.givens)]
    if isinstance(puzzle, Board):
        printed += (place for place, group in enumerate(puzzle.layout) if group == BLOCKED)
    return {
        "boxes": [[round(length, 2) for length in box] for box in _boxes(puzzle, drawing)],
        "unknowns": puzzle._places(puzzle._unknowns),
        "printed": printed,
        "symbols": [*map(signed, puzzle.domain)],
        "star": shapes.star(0, 0.03, 0.37) if puzzle._is_binary else None,
        "hasClues": isinstance(puzzle, Board) and bool(puzzle.clues),
        "hasLetters": not isinstance(puzzle, Board),
    }


def _boxes(puzzle: Puzzle, drawing: shapes.Drawing) -> list[tuple[float, float, float, float]]:
    """Each cell's left, top, width and height. A sentence's only lines are those boxes."""
    lines = [x for x in drawing.shapes if isinstance(x, shapes.Path) and x.width]
    if not isinstance(puzzle, Board):
        return [_bounds([line]) for line in lines]
    left, top, width, _ = _bounds(lines)
    side = width / puzzle.width
    return [(left + column * side, top + row * side, side, side) for row, column in puzzle.cells]


def _bounds(lines: Iterable[shapes.Path]) -> tuple[float, float, float, float]:
    xs, ys = zip(
        *(point for line in lines for piece in line.pieces for point in piece), strict=True
    )
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _head() -> str:
    scripts = {f"trace/{path.name}": path for path in sorted(STATIC.glob("*.js"))}
    scripts["starcage/catalogue.js"] = document.STATIC / "catalogue.js"
    urls = {name: document.data_url("text/javascript", _read(x)) for name, x in scripts.items()}
    start = urls.pop("trace/main.js")
    icon = document.data_url("image/svg+xml", _read(document.STATIC / "icon.svg"))
    head = document.offline_head(urls, start, _read(STATIC / "page.css"))
    return "\n  ".join([*head, f'<link rel="icon" href="{icon}">'])


def _packed(data: bytes) -> str:
    return b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def _read(path: Path) -> str:
    return path.read_text("utf-8")
