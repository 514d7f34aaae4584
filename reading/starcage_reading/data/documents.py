"""Where data starts and ends among the lines of a file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading import limits, notations, values
from starcage_reading.data import json_text
from starcage_reading.data.boards import BOARD_KEYS
from starcage_reading.data.json_text import LineSource
from starcage_reading.data.spreadsheets import Spreadsheet
from starcage_reading.excerpt import Document, Excerpt, Shape
from starcage_reading.keys import Meaning, Setting, stem
from starcage_reading.lines import ID_MARK, Line, is_added_rule, is_aside
from starcage_reading.options import Options
from starcage_reading.patterns import pattern
from starcage_reading.text.shapes import is_whole_board, shape_of

if TYPE_CHECKING:
    from starcage_reading.data.searching import BoardFinder, BoardsIn

_CODE = pattern(
    r"""(?:\b[a-zA-Z_]\w*+|[\]"']) ?(?:[=:]|:=)\s*[\w.!&<>\[\] ]{0,40}[\[{(`]"""  # A named literal.
    r"""|[\[{(]$|[a-z_\]] ?=$|\"\"\"|'''|^/\*|^\{\d"""  # One that goes on below.
    r"""|^[\[({][-\w'"]+[ ,][-\w\s,'"]+[\])}]$|\[\[(?:[^\],]+,){3}"""  # Rows.
    r"""|^<\w+ [^>]*=|^<[?!]|^<\w+>."""  # Markup.
    r"""|^-\s+(\w+:|[\[{"'&]|[A-Za-z]{3,}$|\d{3,}$|\S{8,}$)|^(- ){2,}[^\s-]+$"""  # YAML.
    r"""|^["']?\w+["']?: ?([|>]-?|['"][^'"]*)$"""
    r"""|^\[\[[a-z]|^(import|from \S+ import|def|class|package|using) """
)
_KEYED = pattern(r"""["']?(?:[a-zA-Z_]|\d{2}|(?<=["'])\d)[\w .-]*["']? ?(=|:( |$))|<\w+>$|---$""")
"""Such a line is a part of the data, if that follows."""
_UNDER_A_KEY = pattern(r"\s*- |\s+\S+:( |$)")
_ID = pattern(r"\w[\w./?-]*(?::[\w/][\w./?,-]*)?", re.ASCII)
"""Or a link. It is no start of data."""
_SETTING = pattern(r"(?i)given r\d+c\d|stars (row|col|reg)\w+ ?=")
_PROGRAM = pattern(r"(?m)^\s*(def|for|while|if|return|function|fn|func)\b[^:=]")
_SIGNS_OF_CODE = pattern(r"[\[\]{}()=<>;'\"`]|:( |$)")


def with_documents(
    lines: Iterable[Line | None], options: Options, boards_in: BoardsIn
) -> Iterator[Line | None]:
    """The lines that hold anything, with those of each document as one `Document`."""
    source, keyed = LineSource(lines), list[Line]()
    takes_code = not notations.are_on_one_line(options)
    for line in source:
        if line is None:
            yield from () if keyed else [None]
            continue
        text = line.text
        if not text:
            continue
        if not keyed and len(text) < 999 and (text.isalnum() or _ID.fullmatch(text)):
            yield line
            continue
        found: Iterable[Line]
        if _is_rule_line(line):
            found = [line]
        elif limits.is_too_long(text):
            most = limits.line_length(text)
            found = [_faulty(line, line.error("reading.long_line", most=most), options)]
        elif json_text.starts(text):
            found = [_json(json_text.whole(line, source), options, boards_in)]
        elif takes_code and _starts_code(line, keyed):
            found, keyed = _code([*keyed, line], source, options, boards_in), []
        elif _KEYED.match(text) and len(keyed) < limits.BOARD_LINES and takes_code:
            keyed.append(line)
            continue
        else:
            found = _spreadsheet(line, source, options, boards_in)
        if keyed:
            yield from keyed
            keyed = []
        yield from found
    yield from keyed


@cache
def _finder() -> type[BoardFinder]:
    """Input without data starts sooner without it."""
    from starcage_reading.data.searching import BoardFinder

    return BoardFinder


def _is_rule_line(line: Line) -> bool:
    """As in the text form, and not a key or a statement."""
    is_one = is_added_rule(line) or bool(_SETTING.match(line.text))
    return is_one and not re.match(r"\w+ ?[:=]", line.text)


def _starts_code(line: Line, keyed: list[Line]) -> bool:
    text = line.text[:200]
    if (" " in text or text[:2] == "/*" or _SIGNS_OF_CODE.search(text)) and _CODE.search(text):
        return not is_aside(line)
    if keyed and keyed[-1].text[-1] == ":":
        return bool(_UNDER_A_KEY.match(line.raw))
    key, _, value = line.text.partition(": ")
    if value and stem(key) in BOARD_KEYS:
        return key == "sentence" or is_whole_board(Line(0, value))
    return text.startswith("#include")


def _faulty(line: Line, fault: PuzzleError, options: Options) -> Document:
    return _document(line, [Excerpt(line.number, options, fault=fault)])


def _document(line: Line, excerpts: list[Excerpt]) -> Document:
    for place, excerpt in enumerate(excerpts if excerpts[1:] else (), 1):
        excerpt.place = place
    return Document(line.number, line.text, gap=line.gap, excerpts=excerpts)


def _json(line: Line, options: Options, boards_in: BoardsIn) -> Document:
    try:
        return _document(line, _in_json(line, _finder()(line.number, options, boards_in)))
    except PuzzleError as fault:
        return _faulty(line, fault, options)


def _in_json(line: Line, search: BoardFinder) -> list[Excerpt]:
    try:
        tree = json_text.decode(line)
    except PuzzleError:  # It may be a literal of JavaScript or Python.
        from starcage_reading.data import parsers

        # With a quote missing, there is no telling what is a key and what a value.
        quotes = (part.replace('\\"', "").count('"') for part in line.text.split("\n"))
        if any(count % 2 for count in quotes) or len(line.text) > limits.PUZZLE_LENGTH:
            raise
        tree = parsers.from_code(line.text)
        is_one = isinstance(tree, list) and len(tree) == 1
        if not is_one or not (excerpts := search.in_document(tree[0])):
            raise
        return excerpts
    if isinstance(tree, list) and tree and all(isinstance(item, str) for item in tree):
        return search.in_lines(tree)
    if excerpts := search.in_document(tree):
        return excerpts
    return [search.faulty(tree, PuzzleError(say("reading.json_without_board")))]


def _code(
    lines: list[Line], source: LineSource, options: Options, boards_in: BoardsIn
) -> Iterable[Line]:
    """YAML, TOML, markup or a program. If it holds no board, it may be text after all."""
    from starcage_reading.data import parsers, settings  # Most input never gets here.

    is_markup = lines[-1].text[0] == "<"
    lines += _rest_of_code(lines, source, is_markup)
    text = "\n".join(line.raw for line in lines).lstrip("\ufeff").replace("\u00a0", " ")
    filled = [line for line in lines if line.text]
    whole = Line(lines[0].number, text, gap=lines[0].gap)
    languages = {
        parsers.from_markup: is_markup,
        parsers.from_yaml: _is_like_yaml(filled),
        parsers.from_toml: bool(json_text.TOML_TABLE.search(text)),
        parsers.from_code: not is_markup,
    }
    search = _finder()(whole.number, options, boards_in)
    is_program = bool(_PROGRAM.search(text)) and not is_markup
    trees, excerpts = [], list[Excerpt]()
    try:
        for parse in filter(languages.get, languages):
            trees.append(tree := parse(text))
            is_code = parse is parsers.from_code
            excerpts = search.in_code(tree, is_program) if is_code else search.in_document(tree)
            if excerpts:
                break
    except PuzzleError as fault:
        return [_faulty(whole, fault, options)]
    if excerpts:
        comments = [_title(line) for line in filled if is_aside(line) and not is_program]
        for excerpt in excerpts:
            excerpt.has_more = True
            excerpt.settings += comments[: limits.SETTINGS // 2]
        return [_document(whole, excerpts)]
    tree = next(filter(None, trees), None)
    if not tree and 2 * sum(line.text[-1] in ",[]{}" for line in filled) > len(filled) > 2:
        return [_faulty(whole, whole.error("reading.unmatched_brackets"), options)]
    rows = sum(_is_text(line) for line in filled)
    if not isinstance(tree, dict) or 2 * rows > len(filled) > 1:
        return filled
    return [Document(whole.number, text, gap=whole.gap, settings=settings.of_keys(tree, options))]


def _is_text(line: Line) -> bool:
    """A cage may have brackets, and a clue a colon."""
    shape = shape_of(line)
    is_row = shape is Shape.GRID and all(map(str.isalnum, line.words)) and len(line.cells) > 3
    return is_row or (shape in (Shape.CLUES, Shape.CAGES) and line.text[0] != "-")


def _title(comment: Line) -> Setting:
    return Setting("", comment.text, Meaning.OTHER, is_doubtful=True)


def _rest_of_code(start: list[Line], source: LineSource, is_markup: bool) -> list[Line]:
    """Up to an id, the end of a fence, or a board in plain text; and less the prose at its end."""
    rest: list[Line] = []
    last, depth, is_quoted, length = start[-1], 0, False, 0
    line: Line | None = last
    while line:
        depth += sum(map(line.text.count, "[({")) - sum(map(line.text.count, "])}"))
        is_quoted ^= sum(map(line.raw.count, ('"""', "'''", "`"))) % 2 == 1
        if (length := length + len(line.raw) + 1) > (limit := limits.PUZZLE_LENGTH):
            raise start[0].error("reading.long_data", most=limit)
        last, line = line if line.text else last, source.take()
        is_open = is_markup or depth > 0 or is_quoted
        if not line:
            break
        is_below_markup = is_markup and re.fullmatch(r"</\w+>", last.raw) and _is_rule_line(line)
        is_text = is_below_markup or (not is_open and _is_plain_board(line, last))
        if is_text or line.text.startswith((ID_MARK, "```")):
            source.put_back(line)
            break
        rest.append(line)
    while rest and not is_open and _is_no_code(rest[-1]):
        source.put_back(rest.pop())
    return rest


def _is_no_code(line: Line) -> bool:
    return not _SIGNS_OF_CODE.search(line.raw) and (not line.text or line.raw[0] not in " \t-")


def _is_plain_board(line: Line, above: Line) -> bool:
    if line.raw[:2] in ("[[", '{"') and json_text.starts(line.text):
        return above.text[-1:] in "]}"
    if _is_rule_line(line):
        return line.raw[0] not in " \t"
    if not line.text or line.raw[0] in " \t-#" or re.search(r"[\[\]{}()=<>\"']", line.text):
        return False
    has_run = values.repeats(line.cells) > 0 and not line.text.islower()
    is_row = shape_of(line) is Shape.GRID and (has_run or line.text.isdecimal())
    return is_row or notations.is_marked(line)


def _is_like_yaml(lines: Sequence[Line]) -> bool:
    """It has a key, or is a list as a whole."""
    has_key = any(re.match(r"[\w -]+:(\s|$)", line.text) for line in lines)
    is_list = all(x.raw[0] in " -#" for x in lines) and any(x.text[0] == "-" for x in lines)
    return has_key or is_list


def _spreadsheet(
    head: Line, source: LineSource, options: Options, boards_in: BoardsIn
) -> Iterator[Line]:
    """A puzzle for each row, if this line is the head of such a table. Else just this line."""
    if not (table := Spreadsheet.under(head, source)):
        yield head
        return
    while line := source.take_filled():
        line.gap = 1  # No row is in one list with a title above the head.
        if line.text.startswith(ID_MARK) or is_aside(line):
            yield line
            continue
        try:
            excerpts = _finder()(line.number, options, boards_in).in_document(table.record(line))
            if not excerpts:
                raise line.error("reading.no_puzzle")
        except PuzzleError as fault:
            yield _faulty(line, fault, options)
        else:
            yield _document(line, excerpts)
