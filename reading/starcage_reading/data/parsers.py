"""YAML, TOML, markup and literals in code, each as lists, mappings and text. None is executed."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from html.parser import HTMLParser
from itertools import groupby
from typing import Any

from starcage_common.messages import Message, say
from starcage_models.core.errors import PuzzleError
from starcage_reading import limits
from starcage_reading.data.json_text import mapping
from starcage_reading.patterns import pattern

_TOO_DEEP = Message("reading.data_too_deep", most=limits.DEPTH)
_TOKEN = pattern(
    r"""(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z)|(?:^|(?<=\s))[#%][^\n]*)"""
    r"""|(?P<string>\"\"\".*?\"\"\"|'''.*?'''|`[^`]*+`|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
    r"""|(?P<open>\[\||[\[({])|(?P<close>\|\]|[\])}])|(?P<key>=>|:=|[:=])"""
    r"""|(?P<word>\d+(?:-\d+)++|-?[\w.]++!?|[^\s\w,;])""",
    re.S,
)
_MORE_BRACKETS = pattern(r"\s*[\[{]|\w+\{")


def from_yaml(text: str) -> Any:
    """None if it is no YAML. Every value stays text, and tags mean nothing."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    text = re.sub(r"(?m)(?<=: )[-*%!](?= *$)", r"'\g<0>'", text)  # People leave these unquoted.
    with suppress(yaml.YAMLError, UnicodeError):
        _check_limits(yaml.parse(text, loader))
        documents = [_from_node(node) for node in yaml.compose_all(text, loader)]
        return documents[0] if len(documents) == 1 else documents
    return None


def _from_node(node: Any) -> Any:
    if node.id == "mapping":
        return mapping((str(_from_node(key)), _from_node(value)) for key, value in node.value)
    return [*map(_from_node, node.value)] if node.id == "sequence" else node.value


def _check_limits(events: Iterable[Any]) -> None:
    """On the parser's events, before an alias is followed or a level is entered."""
    import yaml

    values, depths = 0, [0]  # For each open level, how deep it goes on.
    opened: list[tuple[str, int]] = []
    anchored: dict[str, tuple[int, int]] = {}
    for event in events:
        size, depth = 1, 0
        if isinstance(event, yaml.AliasEvent):  # One inside its own anchor would never end.
            size, depth = anchored.get(str(event.anchor), (1, 0))
            depth += limits.DEPTH * any(event.anchor == name for name, _ in opened)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((str(event.anchor), values))
            depths.append(0)
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, start), depth = opened.pop(), depths.pop() + 1
            anchored[anchor] = values - start, depth
        values, depths[-1] = values + size, max(depths[-1], depth)
        if len(opened) + depth > limits.DEPTH:
            raise PuzzleError(str(_TOO_DEEP))
        if values > limits.VALUES:
            raise PuzzleError(say("reading.long_yaml", most=limits.VALUES))


def from_toml(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    return None


Pairs = list[tuple[str, Any]]


def from_code(text: str) -> Any:
    """The literals of JavaScript, Python, MiniZinc and their like. None if brackets don't match.

    No library for relaxed JSON takes tuples, calls or bare names, so this goes by brackets alone.
    """
    stack: list[Pairs] = [[]]
    keys, name_end = [""], -1
    for token in _TOKEN.finditer(text):
        pairs, kind = stack[-1], token.lastgroup
        if kind == "open":
            if len(stack) > limits.DEPTH:
                raise PuzzleError(str(_TOO_DEEP))
            stack.append([])
            if token.start() == name_end:  # A call. Of its name, only a sign says anything.
                keys[-1], name = pairs.pop()
                if name in ("+", "-", "*", "/"):
                    stack[-1].append(("", name))
            keys.append("")
        elif kind == "close":
            if len(stack) == 1:
                return None
            del stack[-1], keys[-1]
            # In `int[][] {…}` and `[][]int{…}`, the name is for what follows the empty brackets.
            if pairs or not _MORE_BRACKETS.match(text, token.end()):
                stack[-1].append((keys[-1], _gathered(pairs)))
                keys[-1] = ""
        elif kind == "key" and pairs and isinstance(pairs[-1][1], str) and not keys[-1]:
            key, name = pairs.pop()
            keys[-1] = key or name  # In `board: Grid = [`, the first is the name.
        elif kind in ("word", "string") and token[0] != "new":
            is_name = kind == "word" and not token[0].lstrip("-")[:1].isdigit()
            pairs.append((keys[-1], token[0] if kind == "word" else _unquoted(token[0])))
            keys[-1], name_end = "", token.end() if is_name else -1
    return _gathered(stack[0]) if len(stack) == 1 else None


def _unquoted(written: str) -> str:
    text = written[3:-3] if written[:3] in ('"""', "'''") else written[1:-1]
    text = re.sub(r"\\u([\da-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    return text.replace("\\n", "\n")


def _gathered(pairs: Pairs) -> Any:
    """A mapping if anything in it has a key, and else a list."""
    if any(key for key, _ in pairs):
        return mapping(pairs)
    items = [value for _, value in pairs]
    # MiniZinc ends each row of a matrix with a bar.
    rows = [list(row) for is_bar, row in groupby(items, lambda item: item == "|") if not is_bar]
    is_matrix = len(rows) > 1 and min(map(len, rows)) > 1
    return rows if is_matrix and all(isinstance(item, str) for item in items) else items


class _Markup(HTMLParser):
    """An element is its text, or else a mapping: its attributes, and its children by their tags."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[tuple[str, Pairs]] = [("", [])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "tr", "li", "p"):  # HTML lets their end tags be left out.
            while self.open[-1][0] in (tag, "td" if tag == "tr" else tag):
                self._close()
        if len(self.open) > limits.DEPTH // 2:
            raise PuzzleError(str(_TOO_DEEP))
        self.open.append((tag, [(key, "true" if value is None else value) for key, value in attrs]))
        if tag in ("br", "hr", "img", "input", "link", "meta"):
            self._close()

    def handle_endtag(self, tag: str) -> None:
        if any(name == tag for name, _ in self.open):
            while self._close() != tag:
                pass

    def handle_data(self, data: str) -> None:
        if data.strip():
            self.open[-1][1].append(("text", data.strip()))

    def _close(self) -> str:
        tag, pairs = self.open.pop()
        self.open[-1][1].append((tag, _element(pairs)))
        return tag

    def tree(self) -> Any:
        while self.open[1:]:
            self._close()
        return _element(self.open[0][1])


def _element(pairs: Pairs) -> Any:
    by_tag: dict[str, list[Any]] = {}
    for tag, value in pairs:
        by_tag.setdefault(tag, []).append(value)
    element = {tag: found if found[1:] else found[0] for tag, found in by_tag.items()}
    return element.get("text", "") if element.keys() <= {"text"} else element


def from_markup(text: str) -> Any:
    parser = _Markup()
    with suppress(AssertionError):  # It raises this for a malformed declaration.
        parser.feed(text)
    return parser.tree()
