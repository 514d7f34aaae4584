"""All that starcage says. A message is a code and its values, and the catalogue has its words.

The code `puzzle.outside` stands for the entry `outside` of `catalogue/<language>/puzzle.json`.
An entry is a format string, with two additions:

    {stars:# star|# stars}    the form for one, and for any other number or length of list
    "name@page": "…"          what the page says in place of `name`, which may speak of options

A value may be text, a number, a cell, a list ("a, b and c"), or anything that has a `str`.
"""

import errno
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from typing import Any

LANGUAGES = ("en", "nl")
CATALOGUE = os.path.join(os.path.dirname(__file__), "catalogue")

language = ContextVar("language", default="en")
_on_page = ContextVar("on_page", default=False)


@contextmanager
def speaking(chosen: str, on_page: bool = False) -> Iterator[None]:
    """For this thread. Another thread or process speaks English until it is told."""
    before = language.set(chosen), _on_page.set(on_page or _on_page.get())
    try:
        yield
    finally:
        language.reset(before[0])
        _on_page.reset(before[1])


class Said(str):
    """A message in words. It keeps its code and values, so that nothing need look in the words."""

    code: str
    values: dict[str, object]

    def __str__(self) -> str:
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self[:],)  # What users store must not depend on our codes.


def say(code: str, /, **values: object) -> str:
    template = _template(code, language.get(), _on_page.get())
    said = Said(template.format_map({name: _Blank(value) for name, value in values.items()}))
    said.code, said.values = code, values
    return said


class Message:
    """To be said later, if at all: `str` gives it in the language of that moment."""

    __slots__ = "code", "values"

    def __init__(self, code: str, /, **values: object) -> None:
        self.code, self.values = code, values

    def __str__(self) -> str:
        return say(self.code, **self.values)


class Series:
    """Items in a row. With the code of a conjunction, the last two are joined by that."""

    def __init__(self, items: Iterable[object], separator: str, conjunction: str = "") -> None:
        self.items, self.separator, self.conjunction = list(items), separator, conjunction

    def __len__(self) -> int:
        return len(self.items)

    def __str__(self) -> str:
        words = [format(_Blank(item)) for item in self.items]
        if self.conjunction and len(words) > 1:
            return say(self.conjunction, first=self.separator.join(words[:-1]), last=words[-1])
        return self.separator.join(words)


def either(items: Iterable[object]) -> Series:
    """`a, b or c`."""
    return Series(items, ", ", "grammar.or")


def chained(conjunction: str, items: Iterable[object]) -> object:
    """`a and b and c`."""
    return reduce(lambda first, last: say(conjunction, first=first, last=last), items)


def with_local_marks(number: str) -> str:
    """`1,234.5` is `1.234,5` in Dutch."""
    return number.translate(str.maketrans(",.", say("grammar.marks")))


def cause_of(error: OSError) -> str:
    """A rare one comes in the system's own words."""
    if not error.errno or error.errno not in errno.errorcode:
        return error.strerror or str(error)
    name = errno.errorcode[error.errno]
    return say(f"system.{name}") if name in section("system", "en") else os.strerror(error.errno)


@cache
def section(name: str, language: str) -> dict[str, str]:
    with open(os.path.join(CATALOGUE, language, f"{name}.json"), "rb") as file:
        entries: dict[str, str] = json.load(file)
    return entries


@cache
def _template(code: str, language: str, on_page: bool) -> str:
    name, key = code.split(".", 1)
    entries = section(name, language)
    return entries.get(f"{key}@page", entries[key]) if on_page else entries[key]


class _Blank:
    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __repr__(self) -> str:
        return repr(self.value)

    def __format__(self, spec: str) -> str:
        value = self.value
        if "|" in spec:
            count = len(value) if hasattr(value, "__len__") else value
            return spec.split("|")[count != 1].replace("#", str(count))
        match value:
            case int() | float() if spec:
                return with_local_marks(format(value, spec))
            case list():
                return str(Series(value, ", ", "grammar.and"))
            case (int(row), int(column)):
                return say("grammar.cell", row=row + 1, column=column + 1)
        return str(value)
