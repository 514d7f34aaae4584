"""A table with a head, and a puzzle in each row."""

import re
from typing import NamedTuple

from starcage_reading import limits
from starcage_reading.data.boards import BOARD_KEYS
from starcage_reading.data.json_text import LineSource, mapping
from starcage_reading.keys import Meaning, meaning_of, stem
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern

_WORD_FOR_A_BOARD = pattern("|".join(BOARD_KEYS), re.IGNORECASE)


class Spreadsheet(NamedTuple):
    keys: list[str]
    delimiter: str
    source: LineSource

    @classmethod
    def under(cls, head: Line, source: LineSource) -> "Spreadsheet | None":
        """If a column is named as a board. A title above a grid may have such a word too."""
        delimiter = max(",;\t", key=head.text.count)
        if delimiter not in head.text or not _WORD_FOR_A_BOARD.search(head.text[:1000]):
            return None
        keys = [key.strip() for key in _fields(head.raw.lstrip("\ufeff"), delimiter)]
        if BOARD_KEYS.isdisjoint(map(stem, keys)):
            return None
        if not (first := source.take_filled()):  # An empty table is not to pass for a sentence.
            return cls(keys, delimiter, source) if " " not in head.text else None
        source.put_back(first)
        fields = _fields(first.raw, delimiter)
        is_sure = any(map(_is_board, keys, fields)) or Meaning.STARS in map(meaning_of, keys)
        return cls(keys, delimiter, source) if is_sure and len(fields) > 1 else None

    def record(self, line: Line) -> dict[str, str]:
        """Of the row that starts on this line. A field in quotes may go on below."""
        text = line.raw
        while text.count('"') % 2 and len(text) < limits.PUZZLE_LENGTH:
            if not (more := self.source.take()):
                break
            text += f"\n{more.raw}"
        fields = [field.strip() for field in _fields(text, self.delimiter)]
        if len(fields) != len(self.keys):
            raise line.error("reading.field_count", fields=len(fields), columns=len(self.keys))
        return mapping(pair for pair in zip(self.keys, fields, strict=True) if pair[1])


def _is_board(key: str, field: str) -> bool:
    return stem(key) in ("puzzle", "sentence") or (stem(key) in BOARD_KEYS and len(field) > 7)


def _fields(text: str, delimiter: str) -> list[str]:
    import csv  # Most input never gets here.

    try:
        return next(csv.reader([text], delimiter=delimiter))
    except csv.Error:
        return []
