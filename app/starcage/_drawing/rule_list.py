"""A puzzle's added rules in words. Many that ask the same of different cells are told as one."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, groupby, islice, tee

from starcage._drawing.variants import capitalised
from starcage_common.messages import Series, say
from starcage_models.core import descriptions
from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.rules import Added, Sum, Table

FEW = 8
"""So many like rules still get a line each."""
SHORTEST_ENTRY = 200

Cells = tuple[Cell, ...]


def entries(puzzle: Puzzle, room: int) -> list[str]:
    """A paragraph for each rule or family, in about `room` characters, or else saying so."""
    families = sorted(_families(puzzle._added))
    told, measured = tee(_entry(puzzle, family) for family in families)
    if all(length <= room for length in accumulate(map(len, measured))):
        return list(told)
    count = min(len(families), room // SHORTEST_ENTRY)
    shortened = (_shortened(text, room // count) for text in islice(told, count))
    return [*shortened, say("book.rules_shortened")]


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rpartition(" ")[0] + " …"


def _families(rules: Sequence[Added]) -> Iterator[list[int]]:
    """The places of like rules that have one name, or that have none and follow each other."""
    families: dict[Hashable, list[int]] = {}
    runs = groupby(range(len(rules)), lambda place: (rules[place].name, _demand(rules[place])))
    for run, ((name, demand), places) in enumerate(runs):
        families.setdefault((name or run, demand), []).extend(places)
    for family in families.values():
        yield from [family] if len(family) > FEW else ([place] for place in family)


def _demand(rule: Added) -> Hashable:
    """What it asks, whatever its cells."""
    if isinstance(rule, Sum):
        return rule.weights, rule.at_least, rule.at_most
    return len(rule.cells), frozenset(rule.rows) if isinstance(rule, Table) else None


def _entry(puzzle: Puzzle, family: Sequence[int]) -> str:
    first, *others = rules = [puzzle._added[place] for place in family]
    unit = puzzle._added_units[family[0]]
    if others and not first.name:
        name = say("book.rule_numbers", first=family[0] + 1, last=family[-1] + 1)
    else:
        name = str(unit)
    said = say("book.rule", name=capitalised(name), rule=descriptions.in_full(puzzle, first))
    return " ".join([said, *_repetitions(puzzle, rules)]) if others else said


def _repetitions(puzzle: Puzzle, rules: Sequence[Added]) -> Iterator[str]:
    """Where else the first rule holds."""
    is_unordered = _is_unordered(rules[0])
    groups = [*dict.fromkeys(tuple(sorted(x.cells)) if is_unordered else x.cells for x in rules)]
    first = groups[0]
    if isinstance(puzzle, Board):
        if is_unordered and len(first) == 2 and (distances := _whole_distances(puzzle, groups)):
            apart = Series(map(_distance_said, distances), ", ", "book.or_else")
            yield say("book.same_at_distance", distances=apart)
            groups = [pair for pair in groups if _distance(pair) not in distances]
        if shapes := _whole_shapes(puzzle, groups):
            yield say("book.same_when_moved", groups=_groups_said(puzzle, shapes))
            groups = [cells for cells in groups if _shape(cells) not in shapes]
    if rest := [cells for cells in groups if cells != first]:
        yield say("book.same_for", groups=_groups_said(puzzle, rest))


def _is_unordered(rule: Added) -> bool:
    """Whether it is known that the order of its cells doesn't matter."""
    if isinstance(rule, Table):
        return len(rule.cells) == 2 and {*rule.rows} == {row[::-1] for row in rule.rows}
    return not isinstance(rule, Sum) or len({*rule.weights}) == 1


def _distance(pair: Cells) -> tuple[int, int]:
    (row, column), (other_row, other_column) = pair
    return abs(row - other_row), abs(column - other_column)


def _whole_distances(board: Board, pairs: Sequence[Cells]) -> list[tuple[int, int]]:
    """Those at which every pair of the board's cells is one of these."""
    return [
        (down, across)
        for (down, across), count in sorted(Counter(map(_distance, pairs)).items())
        if count == (board.height - down) * (board.width - across) * (2 if down and across else 1)
    ]


def _distance_said(distance: tuple[int, int]) -> str:
    down, across = distance
    way = "aslant" if down and across else "down" if down else "across"
    return say(f"book.distance_{way}", rows=down, columns=across)


def _shape(cells: Cells) -> Cells:
    """Moved to the top left."""
    top, left = map(min, zip(*cells, strict=True))
    return tuple((row - top, column - left) for row, column in cells)


def _whole_shapes(board: Board, groups: Sequence[Cells]) -> list[Cells]:
    """Those that the groups have in every place where they fit."""
    shapes = []
    for shape, count in Counter(map(_shape, groups)).items():
        bottom, right = map(max, zip(*shape, strict=True))
        if count == (board.height - bottom) * (board.width - right) > 1:
            shapes.append(shape)
    return shapes


def _groups_said(puzzle: Puzzle, groups: Sequence[Cells]) -> Series:
    return Series((descriptions.cells_said(puzzle, cells) for cells in groups), "; ")
