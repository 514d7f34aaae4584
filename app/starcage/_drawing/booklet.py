"""Pages of puzzles, with the rules in front and the answers at the back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product

from starcage._drawing.figure import heading
from starcage._drawing.paging import GAP, NOTHING, filled
from starcage._drawing.panels import PAPERS, Edition, Panel, caveat_of
from starcage._drawing.puzzles import breadth, natural_width, own_rules
from starcage._drawing.shapes import FAINT, MUTED, Drawing, Path, Text, paragraph, stacked
from starcage._drawing.sheets import TEXT_SIZE, body, warning
from starcage._drawing.variants import short_title
from starcage_common.messages import say
from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.result import Result
from starcage_solvers.generation.generating import LEVELS

CAPTION = 33
BANNER = 34
GRIDS = ((2, 3), (2, 2), (1, 2))
"""The columns and rows of puzzles on a page, where it has more than one."""
LEAST_SCALE = 0.8
"""Of a puzzle with its added rules, if that keeps them on one page."""

Numbered = tuple[int, Panel]
Section = tuple[str, Iterable[Drawing]]
"""A name for the top of its pages, and those pages."""


class Booklet:
    def __init__(self, panels: Sequence[Panel], edition: Edition) -> None:
        self.edition = edition
        self.title = edition.title or say("book.puzzles")
        self.width, self.height = PAPERS[edition.paper]
        self.margin = 0.08 * self.width
        self.room = Drawing(self.width - 2 * self.margin, self.height - 2 * self.margin - BANNER)
        self.numbered = list(
            enumerate(sorted(panels, key=_order) if edition.is_book else panels, 1)
        )

    def pages(self) -> Iterator[Drawing]:
        if self.edition.is_book:
            yield self._cover()
        sections = self._book() if self.edition.is_book else self._leaflet()
        pages = ((name, page) for name, contents in sections for page in contents)
        for number, (name, page) in enumerate(pages, 1 + self.edition.is_book):
            footer = Text(
                self.width / 2, self.height - self.margin / 2, str(number), 8, "middle", MUTED
            )
            banner = stacked(heading(name, "", self.room.width, size=15))
            rule = Path([[(0, 23), (self.room.width, 23)]], FAINT, 0.5)
            framed = Drawing(0, 0, [*banner.shapes, rule, *page.at(0, BANNER)])
            yield Drawing(self.width, self.height, [*framed.at(self.margin, self.margin), footer])

    def _leaflet(self) -> Iterator[Section]:
        rules = self._rules(TEXT_SIZE - 1)
        top = stacked([*rules, Drawing(0, GAP / 2)])
        if top.height > self.room.height / 3:
            yield self.title, filled([rules], self.room)
            top = NOTHING
        yield self.title, filled(map(self._puzzle, self.numbered), self.room, top)
        yield from self._answers()

    def _book(self) -> Iterator[Section]:
        """Laid out before the contents are, which need the page numbers."""
        chapters = [
            (name, filled(map(self._puzzle, list(group)), self.room))
            for name, group in groupby(self.numbered, lambda one: _chapter(one[1]))
        ]
        sections = [(name, list(pages)) for name, pages in (*chapters, *self._answers())]

        def front(page: int) -> list[Drawing]:
            lines = []
            for name, pages in sections:
                lines.append(self._contents_line(name, page))
                page += len(pages)
            if rules := self._rules(TEXT_SIZE + 1):
                title = heading(say("book.rules"), "", self.room.width, size=15)
                lines += [Drawing(0, GAP), *title, *rules]
            return list(filled([lines], self.room))

        yield say("book.contents"), front(2 + len(front(0)))
        yield from sections

    def _cover(self) -> Drawing:
        width, count = self.room.width, len(self.numbered)
        size = self.width / (16 if len(self.title) < 60 else 28)
        subtitle = self.edition.subtitle or say("book.puzzle_count", puzzles=count)
        lines = [
            *paragraph(self.title[:200], width, size, bold=True),
            *paragraph(subtitle[:300], width, size / 2.4, MUTED),
        ]
        shapes = [
            text._replace(x=self.width / 2, anchor="middle")
            for text in stacked(lines).at(0, 0.12 * self.height)
            if isinstance(text, Text)
        ]
        shown = max((panel.puzzle for _, panel in self.numbered), key=lambda x: len(x.cells))
        # Without its rules, a variant would look like a plain puzzle.
        figure = stacked(body(shown, 0.7 * width)[: 1 if shown._is_plain else None])
        top = max(0.4 * self.height, 0.15 * self.height + stacked(lines).height)
        fits = top + figure.height < self.height - self.margin
        art = figure.at((self.width - figure.width) / 2, top) * fits
        return Drawing(self.width, self.height, [*shapes, *art])

    def _contents_line(self, name: str, page: int) -> Drawing:
        width = self.room.width
        first, *_ = paragraph(name, width - 30, TEXT_SIZE + 1)
        number = Text(width, TEXT_SIZE + 1, str(page), TEXT_SIZE + 1, "end")
        return Drawing(width, 1.2 * first.height, [*first.shapes, number])

    def _rules(self, size: float) -> list[Drawing]:
        if self.edition.rules is None:
            texts = _instructions([x.puzzle for _, x in self.numbered if x.subject is x.puzzle])
        else:
            texts = [" ".join(text.split()) for text in re.split(r"\n\s*\n", self.edition.rules)]
        width, space = self.room.width, Drawing(self.room.width, size / 2)
        return [line for text in texts if text for line in (*paragraph(text, width, size), space)]

    def _puzzle(self, numbered: Numbered) -> list[Drawing]:
        number, panel = numbered
        width, caption, kind = self._width(panel), panel.caption, short_title(panel.puzzle)
        figure, width = body(panel.subject, width), breadth(panel.puzzle, width)
        detail = _joined(kind * bool(caption.title), caption.printed_level, caption.id)
        lines = stacked(heading(f"{number}. {caption.title or kind}", detail, width))
        strips = [replace(lines, height=CAPTION), *figure, *warning(panel.caveat, width)]
        scale = self.room.height / sum(strip.height for strip in strips)
        is_shrunk = panel.puzzle._added and LEAST_SCALE <= scale < 1
        return [stacked(strips).scaled(scale)] if is_shrunk else strips

    def _width(self, panel: Panel) -> float:
        """As many to a page as leave room to write, and fill it."""
        room, least = self.room, 0.85 * natural_width(panel.puzzle)
        if isinstance(panel.subject, Diagnosis) and panel.subject.repair:
            return room.width
        if not isinstance(panel.puzzle, Board):
            return _share(room.width, 2) if _share(room.width, 2) >= least else room.width
        for columns, rows in GRIDS:
            tallest = _share(room.height, rows) - CAPTION
            side = min(_share(room.width, columns), tallest)
            if side >= max(least, 0.85 * tallest) and _rules_height(panel, side) <= 0.9 * side:
                return side
        # A smaller board may keep a long list of rules on its page.
        sides = [share * room.width for share in (1, 0.8, 0.6)]
        heights = {x: CAPTION + x + _rules_height(panel, x) for x in sides if x >= 0.8 * least}
        for scale, side in product((1, LEAST_SCALE), heights):
            if scale * heights[side] <= room.height:
                return side
        return room.width

    def _answers(self) -> Iterator[Section]:
        blocks = [
            self._answer(n, panel, panel.result) for n, panel in self.numbered if panel.result
        ]
        if blocks:
            yield say("book.answers"), filled(blocks, self.room)

    def _answer(self, number: int, panel: Panel, result: Result) -> list[Drawing]:
        widths = [_share(self.room.width, columns) for columns in (4, 3, 2)]
        least = (0.35 if isinstance(panel.puzzle, Board) else 0.42) * natural_width(panel.puzzle)
        caveat = caveat_of(result)
        width = next((w for w in widths if w >= max(least, 140 if caveat else 95)), self.room.width)
        name = panel.caption.title or panel.caption.id or short_title(panel.puzzle)
        lines = heading(f"{number}. {name}", "", width, size=8)
        if result.solutions:
            lines += body(result.solutions[0], width, brief=True)
        return lines + warning(caveat, width)


def _instructions(puzzles: Sequence[Puzzle]) -> list[str]:
    """A kind that has a variant among these gets wider words, which are true of all its puzzles."""
    varied = {x.kind for x in puzzles if not x._is_plain} & {"stardoku", "calcudoku"}
    wider = {say(f"instructions.{kind}"): say(f"instructions.{kind}_variants") for kind in varied}
    texts = dict.fromkeys(wider.get(text, text) for one in puzzles for text in one._instructions)
    return [*texts, *[say("instructions.added")] * any(one._added for one in puzzles)]


def _rules_height(panel: Panel, width: float) -> float:
    return sum(line.height for line in own_rules(panel.puzzle, breadth(panel.puzzle, width)))


def _order(panel: Panel) -> tuple[object, ...]:
    puzzle, level = panel.puzzle, panel.caption.level.lower()
    rank = LEVELS.index(level) if level in LEVELS else len(LEVELS)
    size = puzzle.size if isinstance(puzzle, Board) else 0
    return puzzle.kind, size, short_title(puzzle), rank, len(level), level


def _chapter(panel: Panel) -> str:
    return _joined(short_title(panel.puzzle), panel.caption.printed_level)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _share(length: float, parts: int) -> float:
    return (length + GAP) / parts - GAP
