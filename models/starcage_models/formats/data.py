"""JSON, YAML, markup and literals in code, all as one kind of tree. Nothing is ever executed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html.parser import HTMLParser
from itertools import groupby
from math import isqrt
from typing import Any, NamedTuple

from starcage_models.core.errors import PuzzleError
from starcage_models.formats import limits


class Group(NamedTuple):
    """A list or a mapping. In a list the keys are empty, and in code a key may come twice."""

    keys: list[str]
    values: list["Group | str"]

    def add(self, key: str, value: "Group | str") -> None:
        self.keys.append(key)
        self.values.append(value)

    def items(self) -> Iterator[tuple[str, "Group | str"]]:
        return zip(self.keys, self.values, strict=True)

    def leaves(self) -> Iterator[str]:
        for value in self.values:
            yield from [value] if isinstance(value, str) else value.leaves()


class Context(NamedTuple):
    """What stands round a part of a document."""

    key: str
    facts: Mapping[str, str]
    """The plain values beside it and above it, by their keys in small letters without joints."""

    def fact(self, pattern: str) -> str | None:
        return next((v for key, v in self.facts.items() if re.fullmatch(pattern, key)), None)


NULL = "null"
STARS_KEY = r"(n|num|number(of)?)?(star|queen)s?(count|num|per\w+)?|k"
_TOO_DEEP = f"the data is nested too deeply; the limit is {limits.DEPTH} levels."
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z)|(?:^|(?<=\s))[#%][^\n]*)"""
    r"""|(?P<string>\"\"\".*?\"\"\"|'''.*?'''|`[^`]*+`|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
    r"""|(?P<open>\[\||[\[({])|(?P<close>\|\]|[\])}])|(?P<key>=>|:=|[:=])"""
    r"""|(?P<word>\d+(?:-\d+)++|-?[\w.]++!?|[^\s\w,;])""",
    re.S,
)


def plain_key(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()


def from_python(value: Any) -> Group | str:
    """What a JSON or YAML library gave."""
    if isinstance(value, dict):
        return Group([str(key) for key in value], [*map(from_python, value.values())])
    if isinstance(value, list):
        return Group([""] * len(value), [*map(from_python, value)])
    return NULL if value is None else str(value)


def from_yaml(text: str) -> Group | None:
    """None if it is no YAML. Every value stays text, and tags mean nothing."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    with suppress(yaml.YAMLError, UnicodeError):
        # The limits are checked on events, before an alias is followed or a level is entered.
        values, sizes, depths = 0, dict[str, tuple[int, int]](), [0]
        starts: list[tuple[Any, int]] = []
        for event in yaml.parse(text, loader):
            size, depth = (
                sizes.get(str(event.anchor), (1, 0))
                if isinstance(event, yaml.AliasEvent)
                else (1, 0)
            )
            values += size
            if isinstance(event, yaml.CollectionStartEvent):
                starts.append((event.anchor, values))
                depths.append(0)
            elif isinstance(event, yaml.CollectionEndEvent):
                (anchor, start), depth = starts.pop(), depths.pop() + 1
                sizes[anchor] = values - start, depth
            depths[-1] = max(depths[-1], depth)
            if len(starts) + depth > limits.DEPTH:
                raise PuzzleError(_TOO_DEEP)
            if values > limits.VALUES:
                raise PuzzleError(f"the YAML is past the limit of {limits.VALUES:,} values.")
        documents = [from_python(document) for document in yaml.load_all(text, loader)]
        return Group([""] * len(documents), documents)
    return None


def from_code(text: str) -> Group | None:
    """The literals of JavaScript, Python, MiniZinc and their like. None if brackets don't match.

    No library for relaxed JSON takes tuples, calls or bare names, so this goes by brackets alone.
    """
    stack, keys, name_end = [Group([], [])], [""], -1
    for token in _TOKEN.finditer(text):
        group, kind = stack[-1], token.lastgroup
        if kind == "open":
            if len(stack) > limits.DEPTH:
                raise PuzzleError(_TOO_DEEP)
            stack.append(Group([], []))
            if token.start() == name_end:  # A call. Of its name, only a sign says anything.
                keys[-1], name = group.keys.pop(), group.values.pop()
                if name in ("+", "-", "*", "/"):
                    stack[-1].add("", name)
            keys.append("")
        elif kind == "close":
            if len(stack) == 1:
                return None
            del stack[-1], keys[-1]
            stack[-1].add(keys[-1], _with_rows(group) if "|" in group.values else group)
            keys[-1] = ""
        elif kind == "key" and group.values and isinstance(group.values[-1], str) and not keys[-1]:
            name = str(group.values.pop())
            keys[-1] = group.keys.pop() or name  # In `board: Grid = [`, the first is the name.
        elif kind in ("word", "string") and token[0] != "new":
            group.add(keys[-1], token[0] if kind == "word" else _unquoted(token[0]))
            keys[-1] = ""
            is_name = kind == "word" and not token[0][0].isdigit()
            name_end = token.end() if is_name else -1
    return stack[0] if len(stack) == 1 else None


def _unquoted(written: str) -> str:
    text = written[3:-3] if written[:3] in ('"""', "'''") else written[1:-1]
    text = re.sub(r"\\u([\da-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    return text.replace("\\n", "\n")


def _with_rows(group: Group) -> Group:
    """MiniZinc ends each row of a matrix with a bar."""
    rows = [
        list(row) for is_bar, row in groupby(group.values, lambda value: value == "|") if not is_bar
    ]
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        return group
    return Group([""] * len(rows), [Group([""] * len(row), row) for row in rows])


class _Markup(HTMLParser):
    """An element's attributes come first, and its children after them, as one list."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [("", Group([], []))]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if len(self.open) > limits.DEPTH // 2:
            raise PuzzleError(_TOO_DEEP)
        children = Group([], [])
        element = Group([key for key, _ in attrs], [value or "" for _, value in attrs])
        element.add(tag, children)
        self.open[-1][1].add("", element)
        if tag not in ("br", "hr", "img", "input", "link", "meta"):
            self.open.append((tag, children))

    def handle_endtag(self, tag: str) -> None:
        tags = [name for name, _ in self.open]
        if tag in tags:
            del self.open[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_data(self, data: str) -> None:
        if data.strip():
            self.open[-1][1].add("", data.strip())


def from_markup(text: str) -> Group:
    parser = _Markup()
    with suppress(AssertionError):  # It raises this for a malformed declaration.
        parser.feed(text)
    return parser.open[0][1]


def matrices(group: Group) -> Iterator[list[list[str]]]:
    """Each way to see this as a square of plain values: by rows, or as one list of its cells."""
    rows = [_row(value) for value in group.values]
    size = len(rows)
    if size > 1 and all(len(row) == size for row in rows):
        cells = [cell for row in rows for cell in row]
    elif (size := isqrt(size)) > 3 and size * size == len(rows):
        cells = group.values
    else:
        return
    if all(isinstance(cell, str) for cell in cells):
        flats = [[str(cell) for cell in cells]]
    else:
        flats = _fields([cell for cell in cells if isinstance(cell, Group)], size)
    for flat in flats:
        yield [flat[start : start + size] for start in range(0, len(flat), size)]


def _row(value: Group | str) -> list[Group | str]:
    if isinstance(value, str):
        return [*(words if len(words := re.split(r"[\s,]+", value.strip())) > 1 else value)]
    lists = [inner for inner in value.values if isinstance(inner, Group)]
    return (
        _row(lists[0])
        if len(lists) == 1 and (any(value.keys) or len(value.values) == 1)
        else value.values
    )


def _fields(cells: list[Group], size: int) -> list[list[str]]:
    """Where each cell is a record: a list for each of their fields that is no coordinate."""
    records = [
        {plain_key(k): v for k, v in cell.items() if k and isinstance(v, str)} for cell in cells
    ]
    if len(records) != size * size:
        return []
    shared = [key for key in records[0] if all(key in record for record in records)]
    if axes := next((pair for pair in AXES if set(pair) <= set(shared)), None):
        records.sort(key=lambda record: [record[axis].zfill(4) for axis in axes])
    return [[record[key] for record in records] for key in shared if key not in (axes or ())]


AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))
"""The keys for a row and a column."""
