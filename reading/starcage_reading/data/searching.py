"""Finding the path at which boards stand in a document, and taking all that stands there."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading import limits, notations, values
from starcage_reading.data import boards, cages, settings, siblings
from starcage_reading.data.boards import BOARD_KEYS, REGION_KEYS
from starcage_reading.data.siblings import Path
from starcage_reading.excerpt import Block, Excerpt, Shape
from starcage_reading.keys import NO_RULE, Meaning, Setting, meaning_of, plain_key, stem
from starcage_reading.lines import quoted
from starcage_reading.options import Options

BoardsIn = Callable[[str, Options], list[Excerpt]]
"""The boards in a string."""

_BOARD_ONLY_KEYS = BOARD_KEYS - {"puzzle", "sentence"}
_RECORD_KEYS = 12
"""A mapping with more keys is a collection."""


class BoardFinder:
    def __init__(self, number: int, options: Options, boards_in: BoardsIn) -> None:
        self._number, self._options, self._boards_in = number, options, boards_in
        self._trusts_keys = False
        self._script: Any = None
        self._is_program = False

    def in_document(self, tree: Any) -> list[Excerpt]:
        """By shape. Only if that finds nothing is a key such as `grid` taken at its word."""
        if not values.is_nested(tree):
            return []
        self._trusts_keys = False
        if found := self._find(tree, "", None):
            return found
        self._trusts_keys = True
        return self._find(tree, "", [] if isinstance(tree, list) and tree[1:] else None)

    def in_code(self, tree: Any, is_program: bool) -> list[Excerpt]:
        """At its top, each name may hold a board of its own. A program has other names too."""
        self._script, self._is_program = tree, is_program
        return self.in_document(tree)

    def in_lines(self, lines: list[str]) -> list[Excerpt]:
        """In a list of strings that are the lines of a text, or else a puzzle each."""
        found = [] if any("\n" in x for x in lines) else self._in_string("\n".join(lines))
        are_rows = len(lines) > 2 and all(map(str.isalnum, lines)) and values.rows_of(lines)
        return found or (self.in_document(lines) if are_rows else [*map(self._text, lines)])

    def faulty(self, value: Any, fault: PuzzleError) -> Excerpt:
        """For a value that should have held a board."""
        id = _id_text(value.get(_id_key(value))) if isinstance(value, dict) else None
        excerpt = self._excerpt()
        excerpt.fault, excerpt.id = fault, id
        return excerpt

    def _find(self, value: Any, key: str, wanted: Path | None) -> list[Excerpt]:
        """`wanted` is where a board must be, as the value's siblings have one there."""
        if key and not self._is_searched(key):
            return []
        is_sure = wanted == [] or (self._trusts_keys and stem(key) in BOARD_KEYS)
        if isinstance(value, str):
            if is_sure:
                return [self._text(value, stem(key) in _BOARD_ONLY_KEYS)]
            return self._in_string(value) if len(value) > 7 and plain_key(key) != "id" else []
        if not values.is_nested(value) or not value:
            return []
        if isinstance(value, dict) and (found := self._in_one_record(value)):
            return found
        if board := self._as_board(value, key):
            return [board]
        if (fields := boards.by_field(value)) and (found := self._in_cells(fields, is_sure)):
            return found
        if is_sure and (rows := boards.any_rows(value)) and not values.is_empty(value):
            return [self._grid(rows)]
        if isinstance(value, list):
            return self._in_list(value, wanted)
        return self._in_mapping(value, wanted)

    def _is_searched(self, key: str) -> bool:
        """Boards may stand under `queens`, or under `toroidal`, which then speaks of them."""
        if (meaning := meaning_of(key)) in (Meaning.STARS, Meaning.LACKING):
            return True
        is_plain = meaning in (Meaning.OTHER, Meaning.HARMLESS)
        return is_plain and plain_key(key) not in self._options.ignore

    def _in_one_record(self, record: dict[str, Any]) -> list[Excerpt]:
        """Our own, with the text of a `puzzle`; or one whose keys make a Calcudoku between them."""
        text = record.get("puzzle")
        # Beside a board, one line under `puzzle` may just be its name.
        if type(text) is str and ("\n" in text or len(BOARD_KEYS & {*map(stem, record)}) == 1):
            return self._with_keys(record, {"puzzle": [self._text(text)]})
        if not (calcudoku := cages.with_clues_apart(record)):
            return []
        own, *used = calcudoku.keys
        excerpt = self._board(calcudoku.blocks, *calcudoku.settings)
        return self._with_keys(record, {own: [excerpt]} | {key: [] for key in used})

    def _as_board(self, value: Any, key: str) -> Excerpt | None:
        rows = values.rows_of(value)
        if rows and values.is_like_regions(rows) and "cage" not in plain_key(key):
            return self._grid(rows)
        if calcudoku := cages.as_list(value, key):
            return self._board(calcudoku.blocks, *calcudoku.settings, *settings.of_items(value))
        regions = boards.as_regions(value, key)
        return self._board([regions], *settings.of_items(value)) if regions else None

    def _in_cells(self, fields: dict[str, values.Rows], is_sure: bool) -> list[Excerpt]:
        """One board, whose other fields speak of it."""
        if not (found := self._in_one_record(fields)):
            keys = [key for key in fields if self._is_searched(key)]
            likely = [key for key in keys if values.is_like_regions(fields[key])]
            if is_sure and not likely:
                likely = sorted(keys, key=lambda key: -sum(map(values.repeats, fields[key])))
                likely = [key for key in likely if len({*values.leaves(fields[key])}) > 1]
            found = self._with_keys(fields, {key: [self._grid(fields[key])] for key in likely[:1]})
        for excerpt in found:
            excerpt.path, excerpt.id, excerpt.has_more = [], None, True
        return found

    def _in_list(self, items: list[Any], wanted: Path | None) -> list[Excerpt]:
        inner = wanted[1:] if wanted and isinstance(wanted[0], int) else None
        found = {n: own for n, item in enumerate(items) if (own := self._find(item, "", None))}
        if not found and inner is not None:
            found = {n: own for n, x in enumerate(items) if (own := self._find(x, "", inner))}
        is_most = 2 * len(found) > len(items)
        if not found or (not is_most and values.rows_of(items)):  # One row of a square is no board.
            return []
        model, path = _model(items, found)
        excerpts = []
        for place, item in enumerate(items):
            is_peer = is_most and (type(item) is type(model) or item in (None, [], {}))
            if place not in found and (is_peer or siblings.is_alike(item, model, path)):
                found[place] = self._required(item, path)
            for excerpt in found.get(place, ()):
                excerpt.path = [place, *(excerpt.path or ())]
                excerpts.append(excerpt)
        for excerpt in excerpts if len(found) < len(items) else ():
            excerpt.has_more = True
        return excerpts

    def _in_mapping(self, mapping: dict[str, Any], wanted: Path | None) -> list[Excerpt]:
        found = {}
        for key, item in mapping.items():
            if own := self._find(item, key, wanted[1:] if wanted and key == wanted[0] else None):
                found[key] = own
        if not found:
            return []
        name = self._keep_one_board(mapping, found)
        model, path = _model(mapping, found)
        stems = {*map(stem, found)} - REGION_KEYS - {""}
        for key, item in mapping.items():
            if key in found or meaning_of(key) not in NO_RULE or not self._is_searched(key):
                continue
            is_namesake = stem(key) in stems and type(item) is type(model)
            are_records = isinstance(item, dict) and isinstance(model, dict)
            is_peer = are_records and item.keys() <= model.keys() and 2 * len(found) > len(mapping)
            if is_namesake or is_peer or (not name and siblings.is_alike(item, model, path)):
                found[key] = self._required(item, path)
        return self._with_keys(mapping, {key: found[key] for key in mapping if key in found})

    def _required(self, item: Any, path: Path) -> list[Excerpt]:
        if found := self._find(item, "", path):
            return found
        keys = [quoted(key) for key in path if isinstance(key, str) and stem(key)]
        code = "reading.item_without_board_under" if keys else "reading.item_without_board"
        return [self.faulty(item, PuzzleError(say(code, key=keys[-1] if keys else "")))]

    def _keep_one_board(self, record: dict[str, Any], found: dict[str, list[Excerpt]]) -> str:
        """A record may have its board twice, as labels and as colours, say, or a second grid.

        Gives the key that names its board, if it has one. Other grids then only speak of that.
        """
        direct = [key for key, own in found.items() if len(own) == 1 and not own[0].path]
        named = [key for key in direct if stem(key) in BOARD_KEYS]
        name = min(named, key=lambda key: not found[key][0].lines(Shape.CAGES), default="")
        if not direct[1:]:
            return name
        is_script, seen = record is self._script, set[tuple[int, ...]]()
        for key in sorted(direct, key=lambda key: key != name):
            layout = _layout(found[key][0])
            is_namesake = stem(key) == stem(name) and (is_script or stem(key) not in REGION_KEYS)
            is_copy = bool(layout) and layout in seen and len(record) <= _RECORD_KEYS
            is_namesake |= sum(stem(key) == stem(other) for other in direct) > 1 and not name
            if key != name and not is_namesake and (is_copy or (name and not is_script)):
                del found[key]
            seen.add(layout)
        return name

    def _with_keys(self, record: dict[str, Any], found: dict[str, list[Excerpt]]) -> list[Excerpt]:
        """The record's other keys speak of each board in it."""
        others = {key: value for key, value in record.items() if key not in found}
        excerpts = [excerpt for own in found.values() for excerpt in own]
        is_alone = len(excerpts) == 1 and int not in map(type, excerpts[0].path or ())
        if is_alone and excerpts[0].id is None:
            excerpts[0].id = _id_text(others.pop(_id_key(others), None))
        said = settings.of_keys(others, self._options)
        if self._is_program and record is self._script:
            said = settings.of_program(said)
        if sum(x.meaning is not Meaning.ADDED for x in said) > limits.SETTINGS:
            raise PuzzleError(say("reading.too_many_keys", most=limits.SETTINGS))
        is_own = is_alone and "puzzle" in found
        has_more = not is_own and any(meaning_of(key) in NO_RULE for key in others)
        for key, own in found.items():
            for excerpt in own:
                excerpt.path = [key, *(excerpt.path or ())]
                distance = len(excerpt.path)
                excerpt.settings += (
                    said if is_alone else [x._replace(distance=distance) for x in said]
                )
                excerpt.has_more |= has_more
                if key != "puzzle" and meaning_of(key) is Meaning.LACKING:
                    excerpt.settings.append(Setting(key, True, Meaning.LACKING))
        if is_own:
            excerpts[0].record, excerpts[0].options = others, self._of_kind(others.get("kind"))
        return excerpts

    def _of_kind(self, kind: Any) -> Options:
        """A sentence may look like a board on one line."""
        options = self._options
        is_open = not options.kind and not options.has_format()
        is_known = isinstance(kind, str) and kind in notations.NOTATIONS
        return options._replace(kind=kind) if is_open and is_known else options

    def _excerpt(self) -> Excerpt:
        excerpt = Excerpt(self._number, self._options)
        excerpt.path = []
        return excerpt

    def _board(self, blocks: list[Block], *said: Setting) -> Excerpt:
        excerpt = self._excerpt()
        excerpt.blocks, excerpt.settings, excerpt.is_like_queens = blocks, [*said], True
        return excerpt

    def _grid(self, rows: values.Rows) -> Excerpt:
        excerpt = self._board([boards.grid_block(rows)])
        width = Counter([len(rows), *map(len, rows)]).most_common(1)[0][0]
        for number, row in enumerate(rows, 1):
            if len(row) != width and not excerpt.fault:
                lengths = {"number": number, "cells": len(row), "width": width}
                excerpt.fault = PuzzleError(say("reading.numbered_row_length", **lengths))
        return excerpt

    def _text(self, text: str, is_board: bool = False) -> Excerpt:
        excerpt = self._excerpt()
        excerpt.text, excerpt.is_board = text, is_board
        return excerpt

    def _in_string(self, text: str) -> list[Excerpt]:
        excerpts = self._boards_in(text, self._options)
        for excerpt in excerpts:
            excerpt.number, excerpt.path = self._number, []
        return excerpts


def _id_key(record: dict[str, Any]) -> str:
    return next(filter(record.__contains__, ("id", "ID", "Id")), "id")


def _id_text(id: Any) -> str | None:
    return id if id is None or isinstance(id, str) else json.dumps(id, default=str)


def _model(container: Any, found: dict[Any, list[Excerpt]]) -> tuple[Any, Path]:
    """The first item that holds a board, and the path to it."""
    place, excerpts = next(iter(found.items()))
    return container[place], list(excerpts[0].path or ())


def _layout(excerpt: Excerpt) -> tuple[int, ...]:
    numbers: dict[str, int] = {}
    labels = (label for line in excerpt.lines(Shape.GRID) for label in line.cells)
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)
