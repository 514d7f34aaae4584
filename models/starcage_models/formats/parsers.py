"""YAML, TOML, markup and literals in code, each as a tree of `data`. Nothing is ever executed."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from html.parser import HTMLParser
from itertools import groupby
from typing import Any

from starcage_models.core.errors import PuzzleError
from starcage_models.formats import limits
from starcage_models.formats.data import Group, from_python

_TOO_DEEP = f"the data is nested too deeply; the limit is {limits.DEPTH} levels."
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z)|(?:^|(?<=\s))[#%][^\n]*)"""
    r"""|(?P<string>\"\"\".*?\"\"\"|'''.*?'''|`[^`]*+`|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
    r"""|(?P<open>\[\||[\[({])|(?P<close>\|\]|[\])}])|(?P<key>=>|:=|[:=])"""
    r"""|(?P<word>\d+(?:-\d+)++|-?[\w.]++!?|[^\s\w,;])""",
    re.S,
)


def from_yaml(text: str) -> Group | None:
    """None if it is no YAML. Every value stays text, and tags mean nothing."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    text = re.sub(r"(?m)(?<=: )[-*%!](?= *$)", r"'\g<0>'", text)  # People leave these unquoted.
    with suppress(yaml.YAMLError, UnicodeError):
        _check_limits(yaml.parse(text, loader))
        documents = [from_python(document) for document in yaml.load_all(text, loader)]
        return Group([""] * len(documents), documents)
    return None


def _check_limits(events: Iterable[Any]) -> None:
    """On the parser's events, before an alias is followed or a level is entered."""
    import yaml

    values, depths = 0, [0]  # For each open level, how deep it goes on.
    opened: list[tuple[str, int]] = []
    anchored: dict[str, tuple[int, int]] = {}
    for event in events:
        size, depth = 1, 0
        if isinstance(event, yaml.AliasEvent):
            size, depth = anchored.get(str(event.anchor), (1, 0))
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((str(event.anchor), values))
            depths.append(0)
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, start), depth = opened.pop(), depths.pop() + 1
            anchored[anchor] = values - start, depth
        values, depths[-1] = values + size, max(depths[-1], depth)
        if len(opened) + depth > limits.DEPTH:
            raise PuzzleError(_TOO_DEEP)
        if values > limits.VALUES:
            raise PuzzleError(f"the YAML is past the limit of {limits.VALUES:,} values.")


def from_toml(text: str) -> Group | str | None:
    with suppress(ValueError, RecursionError):
        return from_python(tomllib.loads(text))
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
