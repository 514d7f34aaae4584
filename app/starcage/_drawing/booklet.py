"""Pages of puzzles, with the rules in front and the answers at the back."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from starcage._drawing.blocks import answer_block, joined, puzzle_block
from starcage._drawing.chapters import chapters_of
from starcage._drawing.figure import heading
from starcage._drawing.paging import GAP, Block, Page, capacity, filled
from starcage._drawing.panels import Chapters, Edition, Panel
from starcage._drawing.paper import FOOT, Paper, paper_size
from starcage._drawing.shapes import FAINT, MUTED, Drawing, Path, Text, paragraph, stacked
from starcage._drawing.sheets import TEXT_SIZE, body
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle

BANNER = 34
TITLE_SIZE = 15
FRONT_SIZES = 12, 11, 10, 9, 8
"""Of the contents and the rules."""


class Section(NamedTuple):
    name: str
    """For the top of its pages."""
    pages: list[Page]


class Booklet:
    def __init__(self, panels: Sequence[Panel], edition: Edition) -> None:
        self.edition = edition
        self.title = edition.title or say("book.puzzles")
        self.paper = Paper(*paper_size(edition.paper), edition.is_book)
        self.room = Drawing(self.paper.type_width, self.paper.type_height - BANNER)
        self.chapters = chapters_of(panels, edition.chapters_by)
        self.panels = [panel for chapter in self.chapters.values() for panel in chapter]

    def pages(self) -> Iterator[Drawing]:
        sections = [*self._chapters(), *self._answers()]
        if self.edition.is_book:
            yield self._cover()
            sections[:0] = self._front(sections)
        numbers = count(1 + self.edition.is_book)
        for name, pages in sections:
            for page in pages:
                yield self._framed(page, next(numbers), name, is_opening=page is pages[0])

    def _framed(self, page: Page, number: int, name: str, is_opening: bool) -> Drawing:
        """A book has its running heads and page numbers on the outside."""
        paper, width = self.paper, self.room.width
        folio = Text(width / 2, paper.type_height + FOOT, str(number), 8, "middle", MUTED)
        [title] = stacked(heading(name, "", width, TITLE_SIZE)).shapes
        if paper.is_bound:
            folio = folio._replace(x=width * (number % 2), anchor="end" if number % 2 else "start")
        if paper.is_bound and not is_opening:
            assert isinstance(title, Text)
            title = folio._replace(y=title.y, text=title.text, size=10)
        rule = Path([[(0, 23), (width, 23)]], FAINT, 0.5)
        framed = Drawing(0, 0, [title, rule, *page.drawn().at(0, BANNER), folio])
        return Drawing(paper.width, paper.height, framed.at(paper.left(number), paper.margin))

    def _chapters(self) -> Iterator[Section]:
        """A leaflet has no front pages, so its first chapter starts with the rules."""
        edition, numbers = self.edition, count(1)
        chapters = {
            name: [puzzle_block(next(numbers), x, self.room, bool(edition.per_page)) for x in group]
            for name, group in self.chapters.items()
        }
        self._check_per_page([*chapters.values()])
        rules = [] if edition.is_book else self._rules(TEXT_SIZE - 1)
        for name, blocks in chapters.items():
            opening, rules = [Block.fixed(rules, self.room)] if rules else [], []
            if not edition.is_book:
                is_named = edition.chapters_by is not Chapters.NONE
                name = joined(edition.title, name) if is_named else self.title
            yield Section(name, filled([*opening, *blocks], self.room, edition.per_page))

    def _check_per_page(self, chapters: Sequence[Sequence[Block]]) -> None:
        """Some pages may hold fewer than was asked, but not all."""
        asked = self.edition.per_page
        if asked and asked <= max(map(len, chapters)):
            most = max(capacity(blocks, self.room, asked) for blocks in chapters)
            if most < asked:
                raise PuzzleError(say("book.crowded", asked=asked, most=most))

    def _answers(self) -> Iterator[Section]:
        numbered = enumerate(self.panels, 1)
        if blocks := [answer_block(n, x, x.result, self.room) for n, x in numbered if x.result]:
            yield Section(say("book.answers"), filled(blocks, self.room))

    def _front(self, sections: Sequence[Section]) -> list[Section]:
        """The contents and the rules, in the largest type that takes the fewest pages."""

        def length(front: Sequence[Section]) -> int:
            return sum(len(section.pages) for section in front)

        def front(size: float, first_page: int) -> list[Section]:
            contents, rules = self._contents(sections, first_page, size), self._rules(size)
            title = heading(say("book.rules"), "", self.room.width, TITLE_SIZE)
            both = [*contents, Drawing(0, GAP), *title, *rules] if rules else contents
            if len(pages := self._text_pages(both)) == 1 or not rules:
                return [Section(say("book.contents"), pages)]
            return [
                Section(say("book.contents"), self._text_pages(contents)),
                Section(say("book.rules"), self._text_pages(rules)),
            ]

        lengths = {size: length(front(size, 0)) for size in FRONT_SIZES}
        size = min(lengths, key=lengths.__getitem__)
        return front(size, 2 + lengths[size])

    def _text_pages(self, lines: Sequence[Drawing]) -> list[Page]:
        return filled([Block.fixed(list(lines), self.room)], self.room)

    def _contents(self, sections: Sequence[Section], page: int, size: float) -> list[Drawing]:
        width, lines = self.room.width, []
        for name, pages in sections:
            first, *_ = paragraph(name, width - 3 * size, size)
            number = Text(width, size, str(page), size, "end")
            rule = Path([[(0, 1.4 * size), (width, 1.4 * size)]], FAINT, 0.25)
            lines.append(Drawing(width, 1.7 * size, [*first.shapes, number, rule]))
            page += len(pages)
        return lines

    def _rules(self, size: float) -> list[Drawing]:
        if self.edition.rules is None:
            texts = _instructions([x.puzzle for x in self.panels if x.subject is x.puzzle])
        else:
            texts = [" ".join(text.split()) for text in re.split(r"\n\s*\n", self.edition.rules)]
        width, space = self.room.width, Drawing(self.room.width, size / 2)
        lines = [line for text in texts if text for line in (space, *paragraph(text, width, size))]
        return lines[1:]

    def _cover(self) -> Drawing:
        paper, width = self.paper, self.room.width
        size = min(paper.width, paper.height) / (14 if len(self.title) < 60 else 28)
        subtitle = self.edition.subtitle or say("book.puzzle_count", puzzles=len(self.panels))
        lines = stacked(
            [
                *paragraph(self.title[:200], width, size, bold=True),
                *paragraph(subtitle[:300], width, size / 2.4, MUTED),
            ]
        )
        shapes = [
            text._replace(x=width / 2, anchor="middle")
            for text in lines.at(0, 0.12 * paper.height)
            if isinstance(text, Text)
        ]
        top = max(0.33 * paper.height, 0.15 * paper.height + lines.height)
        height = paper.height - 2 * paper.margin - top
        # A variant needs its rules, without which it would look like a plain puzzle.
        shown = max((x.puzzle for x in self.panels), key=lambda x: (x._is_plain, len(x.cells)))
        side = max(60, min(0.85 * width, height))
        figure = stacked(body(shown, side)[: 1 if shown._is_plain else None])
        art = figure.at((width - figure.width) / 2, top) * (figure.height <= height + paper.margin)
        cover = Drawing(0, 0, [*shapes, *art])
        return Drawing(paper.width, paper.height, cover.at(paper.left(1), 0))


def _instructions(puzzles: Sequence[Puzzle]) -> list[str]:
    """A kind that has a variant among these gets wider words, which are true of all its puzzles."""
    varied = {x.kind for x in puzzles if not x._is_plain} & {"stardoku", "calcudoku"}
    texts: list[str] = []
    for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.kind):
        of_kind, *others = puzzle._instructions
        is_varied = puzzle.kind in varied
        texts += say(f"instructions.{puzzle.kind}_variants") if is_varied else of_kind, *others
    return [*dict.fromkeys(texts), *[say("instructions.added")] * any(x._added for x in puzzles)]
