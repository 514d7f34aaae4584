"""Which lines of prose are puzzles. Beside a board none is; in a list, all but its title are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, starmap, takewhile

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading import values
from starcage_reading.excerpt import BOARD, Block, Document, Excerpt, Shape
from starcage_reading.lines import ID_MARK, Line, is_added_rule
from starcage_reading.options import Options
from starcage_reading.patterns import pattern
from starcage_reading.text.shapes import is_whole_board, shape_of

_NO_ITEMS = Shape.HEADER, Shape.GRID, Shape.CLUES, Shape.CAGES, Shape.ID
_NO_SENTENCE = pattern(r"[\d{}\[\]<>#|]|^\w+ ?=|\w\(|\w\.\w")
_TITLE = pattern(
    r"(?i):$|\b(puzz(le|el)s?|square words|sentences|star ?battles?|stardoku|calcudoku|kenken)\b"
)
_HEADING = pattern(r"[A-Z][a-z]+( \d+)?|.*:")
"""Such as `Easy:`, `Monday` or `Week 3`."""
_CODE_WORD = pattern(r"\d[^\W\dx]\w{2}|^\w\w\d[We]|[a-z][A-Z]\w*\d|\d,\d|[{}\[\]]")
"""What is left of an ID or a record, and is in no title."""
_ADDRESS = pattern(r"https?://|www\.|(\w+\.)+(com|org|net|io)/")
_LOOKS = {
    "markup": r"^<",
    "data": r"[{}\[\]]|^\w+ ?[:=]|^- ",
    "drawing": r"[-+#|=]{3}|[─│]",
    "numbers": r"^[\d\W]+$",
    "prose": r"",
}
"""What many lines look like, if they have this pattern."""


def with_items(blocks: list[Block], options: Options, before: Block | None) -> list[Block]:
    """Each line that is an item of a list becomes a whole puzzle. `before` ended the last batch."""
    if all(block.shape in _NO_ITEMS for block in blocks):
        return blocks
    starts = [at for at, block in enumerate(blocks) if block.shape is Shape.ID]
    found: list[Block] = []
    for start, end in pairwise([0, *starts, len(blocks)]):
        section = blocks[start:end]
        is_above_ids = not start and not before and bool(starts)
        prose = (block.lines[0].text for block in section if block.shape is Shape.PROSE)
        if is_above_ids and not all(map(str.isupper, prose)):
            found += section
        else:
            found += _section(section, options, None if start else before)
    return found


def as_items(lines: list[Line], options: Options, is_first: bool) -> list[Block]:
    """Where the user has said that there is a puzzle on each line."""
    titles = title_length(lines) if is_first and not lines[0].text.startswith(ID_MARK) else 0
    blocks = []
    for at, line in enumerate(lines):
        line.set_off = line.gap > 0
        if (shape := shape_of(line)) in (Shape.ID, Shape.COMMENT, Shape.RULE, Shape.WHOLE):
            blocks.append(Block(shape, [line]))
        elif at < titles:
            blocks.append(Block(Shape.PROSE, [line]))
        else:
            blocks.append(_item(line, options, among_records=options.format == "json"))
    return blocks


def is_item(line: Line, is_first: bool) -> bool:
    """In such a list: whether it is surely one, whatever follows."""
    shape = shape_of(line)
    may_be_title = is_first and shape is Shape.PROSE and not is_sentence(line)
    return shape not in (Shape.ID, Shape.COMMENT) and not may_be_title


def _section(blocks: list[Block], options: Options, before: Block | None) -> list[Block]:
    """The blocks up to the next id."""
    shapes = {block.shape for block in blocks}
    if shapes <= {Shape.WHOLE, Shape.ID, Shape.COMMENT}:
        return blocks
    last = before.lines[0] if before and before.shape is Shape.WHOLE else None
    is_going_on = last and not isinstance(last, Document) and not is_whole_board(last)
    if Shape.WHOLE in shapes or (last and not is_going_on):
        return _among_puzzles(blocks, options, before)
    if (before and not is_going_on) or _has_board(blocks, shapes):
        return blocks
    lines = [
        x for block in blocks if block.shape not in (Shape.COMMENT, Shape.ID) for x in block.lines
    ]
    if fault := _unknown(
        [line for line in lines if line.text[0] != "#" and not is_added_rule(line)], shapes
    ):
        return [x for x in blocks if x.shape is Shape.ID] + [_faulty(lines[-1], fault, options)]
    first = [block.lines[0] for block in blocks if block.shape in (Shape.PROSE, *BOARD)]
    titles = [] if before or Shape.ID in shapes else first[: title_length(first)]
    found = []
    for block in blocks:
        is_listed = block.shape in (Shape.PROSE, *BOARD) and block.lines[0] not in titles
        found += [Block(Shape.WHOLE, [line]) for line in block.lines] if is_listed else [block]
    return found


def _has_board(blocks: list[Block], shapes: set[Shape]) -> bool:
    """In a list of sentences, a few short ones may happen to be a square."""
    boards = [block for block in blocks if block.shape in BOARD]
    if not boards or Shape.HEADER in shapes or {Shape.GRID, Shape.CLUES} <= shapes:
        return bool(boards)
    for block in boards:
        are_letters = all(map(str.isalpha, values.flat(block.rows)))
        if len(block.lines) > 2 and (values.has_patches(block.rows) or not are_letters):
            return True
    return sum(x.shape is Shape.PROSE and is_sentence(x.lines[0]) for x in blocks) < 2


def _among_puzzles(blocks: list[Block], options: Options, before: Block | None) -> list[Block]:
    """In a paragraph of links, IDs or records, any other line is one too, or a faulty one."""
    found: list[Block] = []
    for paragraph in _paragraphs(blocks):
        items = [x for x in paragraph if x.shape is Shape.WHOLE and _is_one_line(x)]
        if before and before.shape is Shape.WHOLE and not found and not paragraph[0].lines[0].gap:
            items.append(before)
        longest = max((len(x.lines) for x in paragraph if x.shape in BOARD), default=0)
        if not items or longest > max(len(items), 2):
            found += paragraph
            continue
        are_records = all(item.lines[0].text[:1] == "{" for item in items)
        titles = 0 if found or before else _titles_of(paragraph)
        for at, block in enumerate(paragraph):
            line = block.lines[0]
            is_apart = len(items) == 1 and line.gap > 0
            is_title = at < titles or is_apart or _HEADING.fullmatch(line.text)
            if block.shape in BOARD or (block.shape is Shape.PROSE and not is_title):
                found += [_item(line, options, are_records) for line in block.lines]
            else:
                found.append(block)
    return found


def _paragraphs(blocks: list[Block]) -> list[list[Block]]:
    starts = [at for at, block in enumerate(blocks) if not at or not block.is_glued]
    return [blocks[start:end] for start, end in pairwise([*starts, len(blocks)])]


def _titles_of(paragraph: list[Block]) -> int:
    remarks = list(takewhile(lambda x: x.shape in (Shape.PROSE, Shape.COMMENT), paragraph))
    return title_length([block.lines[0] for block in paragraph[: len(remarks) + 1]])


def _is_one_line(block: Block) -> bool:
    """A link, an ID or a line of JSON, and not a statement in a program."""
    text = block.lines[0].text
    return not block.lines[1:] and "\n" not in text and not re.match(r"[\w ]+= ?[\[{(\w]+\W", text)


def title_length(lines: Sequence[Line]) -> int:
    """How many of the first lines of a list are not its items, sound or faulty."""
    return len(list(takewhile(bool, starmap(_is_title, pairwise(lines)))))


def _is_title(line: Line, below: Line) -> bool:
    text = line.text
    if (text.islower() and not below.gap) or (_CODE_WORD.search(text) and text[0] != "#"):
        return False
    if _TITLE.search(text) or text[0] in "#/=`" or not any(map(str.isalpha, text)):
        return True
    if len(line.words) == 1 and not _HEADING.fullmatch(text):
        return False
    stands_out = not text.isupper() and (below.text.isupper() or not is_sentence(below))
    if is_sentence(line):
        return stands_out and (below.gap > 0 or text.istitle() or below.text[:1] == "{")
    return stands_out or below.set_off


def is_sentence(line: Line) -> bool:
    letters = {letter for word in line.words for letter in word.partition(":")[0].upper()}
    return not _NO_SENTENCE.search(line.text) and sum(map(str.isalpha, letters)) <= 10


def _item(line: Line, options: Options, among_records: bool) -> Block:
    if not among_records:
        return Block(Shape.WHOLE, [line])
    return _faulty(line, line.error("reading.not_json"), options)


def _faulty(line: Line, fault: PuzzleError, options: Options) -> Block:
    number = getattr(fault, "number", line.number)
    excerpt = Excerpt(number, options, fault=fault)
    return Block(Shape.WHOLE, [Document(number, "", set_off=line.set_off, excerpts=[excerpt])])


def _unknown(lines: Sequence[Line], shapes: set[Shape]) -> PuzzleError | None:
    """Where many lines are no sentence, the few that are mean nothing."""
    if len(lines) == 1 and _ADDRESS.match(lines[0].text):
        return lines[0].error("reading.address_without_board")
    texts = [text.strip() for line in lines for text in line.text.split("\n") if text.strip()]
    odd = sum(bool(_NO_SENTENCE.search(text)) for text in texts)
    is_data = any(isinstance(line, Document) for line in lines) and Shape.PROSE not in shapes
    failed = sum(not is_sentence(line) for line in lines)
    if not is_data and (odd < 2 or 3 * odd < len(texts)) and failed < max(5, len(lines) / 2):
        return None
    looks = Counter(next(x for x in _LOOKS if re.search(_LOOKS[x], text)) for text in texts)
    look = next((x for x in _LOOKS if 3 * looks[x] >= len(texts)), "prose")
    like, nearest = say(f"reading.look_{look}"), say(f"reading.nearest_to_{look}")
    return lines[0].error("reading.unknown_form", lines=len(texts), look=like, nearest=nearest)
