"""A Calcudoku in data: a list of cages, or their labels or cells with the clues beside them."""

import re
from typing import Any, NamedTuple

from starcage_models.calcudoku.signs import SIGN, operator_of
from starcage_models.core import limits
from starcage_models.core.grid import cells_by_label
from starcage_reading import values
from starcage_reading.calcudoku.cage_lines import scan
from starcage_reading.cell_lists import written_cells
from starcage_reading.data.boards import grid_block, list_block
from starcage_reading.excerpt import Block, Shape
from starcage_reading.keys import Meaning, Setting, meaning_of, plain_key
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern

_CLUE = rf"(?:(-?\d+)(?:\.0)? ?({SIGN})?|({SIGN}) ?(\d+))"
_TARGET_KEY = pattern(
    "target|result|total|goal|clue|value|val|sum|answer|hint|constraint|num(ber)?s?$"
)
_SURE_TARGET_KEY = pattern("target|result|total|goal")
_CELLS_KEY = pattern("cell|coord|pos|square|tile|box|loc|ind(ic|ex)es|member|point|field")
_OPERATOR_KEY = pattern("^op(?!tion)|op(erat(or|ion))?s?$|sign|symbol|action")
_LABEL_KEY = pattern("cage|(cage)?(id|label|name|index|key|letter|size)|cagenum(ber)?")
_NOTHING = ("", values.NULL, ".", " ")
_MOST = limits.CALCUDOKU_SIZE**2


class _Clue(NamedTuple):
    sign: str
    target: str


class FoundCages(NamedTuple):
    blocks: list[Block]
    settings: list[Setting]
    keys: list[str]
    """Of a record: those that the blocks are from."""


def as_list(value: Any, key: str) -> FoundCages | None:
    """If most of its items are cages."""
    items = list(value.items()) if isinstance(value, dict) else [("", item) for item in value]
    if not 1 < len(items) <= _MOST + 1 or not _has_cages(items[:9], "cage" in plain_key(key)):
        return None
    block = list_block(Shape.CAGES, [_as_line(name, cage) for name, cage in items])
    return FoundCages([block], _coded_operators(block, {"": values.members(value)}), [])


def _has_cages(sample: list[tuple[str, Any]], is_named: bool) -> bool:
    """Most of them, or three. Plain values are quick to judge, and often settle it."""
    spare = len(sample) - min(len(sample) // 2 + 1, 3)
    for name, item in sorted(sample, key=lambda pair: values.is_nested(pair[1])):
        spare -= not _is_cage(name, item, is_named)
        if spare < 0:
            return False
    return True


def _is_clue(key: str) -> bool:
    return any(map(str.isdecimal, key)) and bool(re.fullmatch(_CLUE, key))


def _is_cage(name: str, item: Any, is_named: bool) -> bool:
    """With one clue: a list of mere cells has none, and a whole board has many."""
    if values.is_nested(item) and len(item) > _MOST:
        return False
    cage = scan(Line(0, _as_line(name, item)[:2000]))
    # Without an operator, a target is known by its key, or by standing beside a list of cells.
    is_pair = isinstance(item, list) and len({*map(values.is_nested, item)}) == 2
    has_target = isinstance(item, dict) or (is_named and is_pair)
    is_negative = len(cage.operators) == 2 and len(cage.negatives) == 1
    has_clue = len(cage.operators) == 1 or is_negative or (has_target and not cage.operators)
    return cage.is_cage and has_clue and len(cage.others) < 4 * len(cage.numbers + cage.names)


def _as_line(key: str, cage: Any) -> str:
    """Empty if it has no cage's shape. Its clue, or its cells, may be its key."""
    if not values.is_nested(cage):
        text = values.text_of(cage)
        is_part = _is_clue(key) or re.fullmatch(r"[\d\W]+", key)
        return f"{key} {text}" if is_part else text
    if isinstance(cage, list):
        is_clue = _is_clue(key) and not key.isdecimal()
        return " ".join([key if is_clue else "", *map(_flattened, cage)])
    lists = [value for name, value in cage.items() if _CELLS_KEY.search(plain_key(name))]
    lists = lists or [x for x in cage.values() if values.is_nested(x) and not _clue_in(x)]
    if not lists or not (clue := _clue_in(cage)):
        return ""
    cells: list[str] = max(map(written_cells, lists), key=len)
    return " ".join([*clue, *cells])


def _flattened(part: Any) -> str:
    """A record of a cell may have its column first, and a clue must keep its sign."""
    if not values.is_nested(part):
        return values.text_of(part)
    texts = (x for x in values.members(part) if isinstance(x, str))
    is_clue = any(operator_of(text) or not text[:1].isalnum() for text in texts)
    return " ".join(values.leaves(part) if is_clue else written_cells(part))


def _clue_in(value: Any) -> _Clue | None:
    """From `6+`, `[6, "+"]` or a record."""
    if isinstance(value, dict):
        return _clue_in_record({plain_key(key): inner for key, inner in value.items()})
    if isinstance(value, list) and len(value) > 2:
        return None
    text = " ".join(leaf for leaf in values.leaves(value) if leaf not in _NOTHING)
    match = re.fullmatch(_CLUE, text.strip())
    return match and _Clue(match[2] or match[3] or "", match[1] or match[4])


def _clue_in_record(fields: dict[str, Any]) -> _Clue | None:
    """The keys tell the target from other numbers. The operator may be its key: {"add": 6}."""
    keys = [key for key in fields if _TARGET_KEY.search(key) or operator_of(key)]
    keys = [key for key in keys if "cell" not in key and not _LABEL_KEY.fullmatch(key)]
    clues = {key: clue for key in keys if (clue := _clue_in(fields[key]))}
    clues = {key: clues[key] for key in clues if _SURE_TARGET_KEY.search(key)} or clues
    if len({clue.target for clue in clues.values()}) != 1:
        return None
    key, (sign, target) = min(clues.items())
    texts = {k: values.text_of(x) for k, x in fields.items() if not values.is_nested(x)}
    signs = [x for name, x in texts.items() if _OPERATOR_KEY.search(name) and x not in _NOTHING]
    signs += [x for name, x in texts.items() if operator_of(x) and not _LABEL_KEY.fullmatch(name)]
    return _Clue(_as_sign(next(filter(None, [*signs, sign, operator_of(key)]), "")), target)


def _as_sign(written: str) -> str:
    """An operator that is a number has no agreed meaning, and must not be taken for a cell."""
    return "" if written in _NOTHING else re.sub(r"\d+", "numbered", written)


def _coded_operators(clues: Block, columns: dict[str, list[Any]]) -> list[Setting]:
    """Where no cage has an operator: the keys that may hold those, with a value for each cage."""
    if any(scan(line).operators for line in clues.lines):
        return []
    fields = {
        key: value
        for name, items in columns.items()
        for item in items
        for key, value in (item.items() if isinstance(item, dict) else [(name, item)])
        if not values.is_nested(value) and values.text_of(value) not in (*_NOTHING, "?", "=")
    }
    return [
        Setting(key, value, Meaning.CODED_OPERATORS)
        for key, value in fields.items()
        for name in [plain_key(key)]
        if name and meaning_of(key) is not Meaning.HARMLESS and not _LABEL_KEY.fullmatch(name)
        if not _TARGET_KEY.search(name) and not _CELLS_KEY.search(name)
    ]


def with_clues_apart(record: dict[str, Any]) -> FoundCages | None:
    """One key has a square of labels or the cells of each cage, and others have the clues."""
    keys = [key for key in record if meaning_of(key) in (Meaning.OTHER, Meaning.HARMLESS)]
    lists = [key for key in keys if values.is_nested(record[key]) and 1 < len(record[key]) <= _MOST]
    if not lists or len(keys) > 30:
        return None
    for key in keys:
        if lists == [key] or not (cages := _Cages.of(record[key])):
            continue
        columns = {k: column for k in lists if k != key and (column := cages.column(record[k]))}
        if not (found := _clues_among(columns)):
            continue
        clues, used = found
        blocks = cages.blocks(clues)
        coded = _coded_operators(blocks[-1], {k: [*x.values()] for k, x in columns.items()})
        return FoundCages(blocks, coded, [key, *used])
    return None


class _Cages(NamedTuple):
    """Without their clues."""

    labels: list[str]
    """In the order that a list of clues has."""
    rows: values.Rows
    cells: list[list[str]]
    """Of each cage, where there are no rows."""

    @classmethod
    def of(cls, value: Any) -> "_Cages | None":
        rows = values.rows_of(value)
        if rows and rows[1:] and not values.is_filled_in(rows):
            labels = sorted({*values.flat(rows)}, key=lambda label: label.zfill(9))
            if len(rows) <= len(labels) < len(rows) ** 2 and all(map(str.isalnum, labels[1:-1])):
                return cls(labels, rows, [])
        groups = values.members(value) if values.is_nested(value) else []
        if not 1 < len(groups) <= _MOST or not all(isinstance(group, list) for group in groups):
            return None
        names = [*value] if isinstance(value, dict) else [*map(str, range(len(value)))]
        return cls(names, [], [*map(written_cells, groups)])

    def column(self, value: Any) -> dict[str, Any]:
        """About an item for each cage: by its label, in a square, or by its place in a list."""
        count, size = len(self.labels), len(self.rows)
        if isinstance(value, dict):
            return value if abs(len(value) - count) <= max(count // 3, 1) else {}
        rows = values.rows_of(value) if len(value) != count or count == size else None
        marks = values.flat(rows or [])
        has_blanks = any(mark in (*_NOTHING, "0") or not mark.isalnum() for mark in marks)
        if rows and len(rows) == size == len(rows[0]) and has_blanks:
            return self._in_square(rows)
        if abs(len(value) - count) > max(count // 3, 1):
            return {}
        named = dict(zip(map(_label_of, value), value, strict=True))
        if 2 * len(named.keys() & self.labels) > count:
            # A label that comes twice leaves a clue without one, which the reader refuses.
            return named if len(named) == len(value) else {"": value[0]} | named
        # With an item too many or too few, there is no telling which is whose.
        places = self.labels if len(value) == count else [f"item{n + 1}" for n in range(len(value))]
        return dict(zip(places, value, strict=True))

    def _in_square(self, rows: values.Rows) -> dict[str, Any]:
        marks = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row)}
        cages = cells_by_label(values.flat(self.rows), len(self.rows))
        held = {x: {marks.get(cell, "") for cell in cages[x]} - {*_NOTHING, "0"} for x in cages}
        return {label: ", ".join(sorted(own)) for label, own in held.items()}

    def blocks(self, clues: dict[str, str]) -> list[Block]:
        if self.rows:
            lines = [f"{label} {clue}" for label, clue in clues.items()]
            return [grid_block(self.rows), list_block(Shape.CLUES, lines)]
        cages = zip(self.labels, self.cells, strict=True)
        lines = [f"{clues[x]} {' '.join(cells)}" if x in clues else "" for x, cells in cages]
        return [list_block(Shape.CAGES, lines)]


def _label_of(clue: Any) -> str:
    named = clue.items() if isinstance(clue, dict) else ()
    labels = (x for key, x in named if _LABEL_KEY.fullmatch(plain_key(key)) and "size" not in key)
    return next((values.text_of(label) for label in labels if not values.is_nested(label)), "")


def _clues_among(columns: dict[str, dict[str, Any]]) -> tuple[dict[str, str], list[str]] | None:
    """From a column of clues, or from one of targets and one of operators; and their keys."""
    operators = next((key for key in columns if _are_operators(key, columns[key])), None)
    for key in sorted(columns, key=lambda key: not _TARGET_KEY.search(plain_key(key))):
        items = columns[key]
        clues = {label: clue for label, item in items.items() if (clue := _clue_in(item))}
        is_signed = any(clue.sign for clue in clues.values())
        is_named = operators or re.search("target|clue|cage", plain_key(key))
        if key == operators or 2 * len(clues) <= len(items) or not (is_signed or is_named):
            continue
        used = [key] if is_signed or not operators else [key, operators]
        signs = columns[used[-1]] if used[1:] else dict.fromkeys(items, "")
        written = {label: _written(clues.get(label), signs.get(label, "lost")) for label in items}
        return written, used
    return None


def _are_operators(key: str, column: dict[str, Any]) -> bool:
    signs = [values.text_of(x) for x in column.values() if not values.is_nested(x)]
    known = sum(bool(operator_of(sign)) for sign in signs)
    return 2 * known > len(column) or (known > 0 and bool(_OPERATOR_KEY.search(plain_key(key))))


def _written(clue: _Clue | None, sign: Any) -> str:
    """As `6 +`; or so that the reader refuses it."""
    if not clue:
        return ""
    written = clue.sign or _as_sign(" ".join(values.leaves(sign)))
    operator = operator_of(written)
    return f"{clue.target} {written if operator is None else operator or '='}"
