"""From the blocks of one puzzle to its excerpt: what is not the board becomes its settings."""

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading import limits, values
from starcage_reading.excerpt import Block, Document, Excerpt, Shape, has_shape
from starcage_reading.keys import Meaning, Setting, meaning_of
from starcage_reading.lines import ID_MARK, Line, is_regions_line, is_rule, quoted
from starcage_reading.options import Options
from starcage_reading.text.grouping import BODY, Group, caption_of
from starcage_reading.text.shapes import mistyped_rule, setting_of

NAMED_SKIPS = 8

_OWN = *BODY, Shape.HEADER


class Assembler:
    """It keeps what a puzzle needs to know of the earlier ones."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.last: Block | None = None
        """Of the last board."""
        self.usual: Shape | None = None
        """What came first in the last Calcudoku: the grid or the clues."""
        self._heading: list[Setting] = []
        """What stands above the first puzzle, and so may speak of them all."""

    def of_line(self, line: Line) -> list[Excerpt]:
        """For a link, an ID or a document with nothing beside it."""
        self.last = Block(Shape.WHOLE, [line])
        if not isinstance(line, Document):
            return [Excerpt(line.number, self._options, [self.last], self._heading)]
        for excerpt in line.excerpts:
            excerpt.settings += self._heading
        return line.excerpts

    def of_group(self, group: Group) -> list[Excerpt]:
        own = [block for block in group.blocks if block.shape in _OWN]
        if not own and all(block.shape is Shape.COMMENT for block in group.blocks):
            return []
        first = (own or group.blocks)[0].lines[0]
        excerpt = Excerpt(first.number, self._options, own, fault=group.fault)
        for at, block in enumerate(group.blocks):
            if block.shape not in _OWN:
                _add_aside(excerpt, block, caption_of(group.blocks[at - 1]) if at else "")
        for block in group.shared:
            excerpt.settings.append(setting_of(block.lines[0])._replace(is_doubtful=True))
        if excerpt.settings or self._heading:
            self._share_heading(excerpt, group)
        body = [block for block in own if block.shape is not Shape.HEADER]
        if not body:
            excerpt.fault = excerpt.fault or _no_board(group)
            return [excerpt]
        if sum(x.meaning is not Meaning.ADDED for x in excerpt.settings) > limits.SETTINGS:
            excerpt.fault = PuzzleError(say("reading.too_many_remarks", most=limits.SETTINGS))
        self.last, self.usual = body[-1], body[0].shape if len(body) == 2 else self.usual
        line = body[0].lines[0]
        return _in_document(line, excerpt) if isinstance(line, Document) else [excerpt]

    def _share_heading(self, excerpt: Excerpt, group: Group) -> None:
        above = [x for x in excerpt.settings if (x.number or 0) < (excerpt.number or 0)]
        if not self.last:
            ids = [block.lines[0].number for block in group.blocks if block.shape is Shape.ID]
            self._heading = [
                setting._replace(is_doubtful=True)
                for setting in above[: limits.SETTINGS // 2]
                if setting.meaning not in (Meaning.GIVENS, Meaning.BLOCKED)
                and all((setting.number or 0) < number for number in ids)
            ]
        else:  # Where each puzzle has a title, the last ones above the first are its own.
            excerpt.settings += self._heading[: max(len(self._heading) - len(above), 0)]


def _add_aside(excerpt: Excerpt, block: Block, caption: str) -> None:
    line = block.lines[0]
    if block.shape is Shape.ID:
        excerpt.id = line.text.removeprefix(ID_MARK).strip()
    elif isinstance(line, Document):
        excerpt.settings += [setting._replace(number=line.number) for setting in line.settings]
        excerpt.has_more = True
    elif block.shape is Shape.MARKS:
        _add_marks(excerpt, block, caption)
    elif block.shape is Shape.RULE and is_regions_line(line):
        excerpt.settings.append(
            Setting("regions", block.lines[1:], Meaning.SECOND_REGIONS, line.number)
        )
    elif block.shape is Shape.RULE:  # One without a value is a caption.
        excerpt.settings += [x for x in map(setting_of, block.lines) if x.value != ""]
    elif not is_rule(line):
        _add_remark(excerpt, block)


def _add_marks(excerpt: Excerpt, block: Block, caption: str) -> None:
    first, last = block.lines[0].number, block.lines[-1].number
    meaning = meaning_of(caption)
    if meaning is Meaning.ANSWER or (not caption and values.is_solution(block.rows)):
        excerpt.notes.append(say("reading.skipped_solution", first=first, last=last))
        meaning = Meaning.ANSWER
    excerpt.has_more |= meaning not in (Meaning.GIVENS, Meaning.BLOCKED)
    text = "\n".join(line.text for line in block.lines)
    excerpt.settings.append(Setting(caption, text, meaning, first))


def _add_remark(excerpt: Excerpt, block: Block) -> None:
    line = block.lines[0]
    setting = setting_of(line)
    if block.shape is Shape.COMMENT:  # It may name a rule, but the cells in it are switched off.
        setting = setting._replace(value=values.CELL_NAME.sub("", str(setting.value)))
    is_below = line.number > (excerpt.number or 0)
    if block.shape is Shape.PROSE and is_below and setting.meaning is Meaning.OTHER:
        setting = mistyped_rule(line) or setting
    excerpt.settings.append(setting)
    excerpt.has_more = True
    is_caption = caption_of(block) or (line.text[-1] == ":" and not line.words[1:])
    if block.shape is Shape.PROSE and not is_caption and len(excerpt.notes) < NAMED_SKIPS:
        code = "reading.skipped_line" if is_below else "reading.skipped_title"
        excerpt.notes.append(say(code, number=line.number, text=quoted(line.text)))


def _no_board(group: Group) -> PuzzleError:
    if has_shape(group.blocks, Shape.RULE):
        return PuzzleError(say("reading.rule_without_board"))
    if has_shape(group.blocks, Shape.HEADER):
        return PuzzleError(say("reading.count_without_grid"))
    return PuzzleError(say("reading.no_puzzle"))


def _in_document(document: Document, around: Excerpt) -> list[Excerpt]:
    """What stands round a document speaks of each puzzle in it."""
    first, *others = document.excerpts
    for excerpt in document.excerpts:
        excerpt.settings += [setting._replace(number=None) for setting in around.settings]
        excerpt.has_more |= around.has_more
    if headers := around.blocks[:-1]:
        first.blocks[:0] = headers
        if others or first.text is not None:
            first.fault = PuzzleError(say("reading.count_above_data"))
    first.id = around.id if first.id is None else first.id
    first.notes[:0] = around.notes
    return document.excerpts
